"""Shared tables in the database. Each action is one transaction."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from secrets import choice, token_hex

import sqlalchemy as sql
from sqlalchemy import Connection, bindparam

from ..errors import Refusal
from ..friends import dealing, stored
from ..friends.shared_table import SharedTable
from .database import Database
from .errors import NoTable, StorageFull
from .logbooks import Logbooks
from .schema import seats, site, tables
from .table_cache import StoredTable, TableCache
from .table_queues import TableQueues

#: A code has no characters that are easily confused: no 0 or O, no 1, I or L, and no 2, 5, 6, 8, Z,
#: S, G or B. It has no vowels, so it cannot spell a word.
CODE_LETTERS = "3479CDFHJKMNPRTVWXY"
CODE_LENGTH = 8
_CODE = re.compile(f"[{CODE_LETTERS}]{{{CODE_LENGTH}}}")
MAX_TABLES = 10_000
MAX_TABLES_FOR_A_DEVICE = 20
_DAY = 24 * 60 * 60
#: An open table closes after it has been unused for this long.
IDLE_SECONDS = 30 * _DAY
#: A closed table is deleted after this long.
RETENTION_SECONDS = 90 * _DAY
#: If every place is taken by an open table, one that has been unused for this long is closed.
_IDLE_SECONDS_WHEN_FULL = _DAY
_MAX_CLOSED_AT_ONCE = 5

_IS_TABLE = tables.c.code == bindparam("of")
_IS_SEAT = sql.and_(seats.c.code == bindparam("of"), seats.c.number == bindparam("of_number"))
_LOCK = tables.update().where(_IS_TABLE).values(version=tables.c.version + 1)
_LOCK_AND_READ_REVISION = _LOCK.returning(tables.c.mark)
#: Opening a table locks the one row of `site`, so that two requests cannot take the same place.
_LOCK_ALL_PLACES = site.update().values(id=site.c.id)
_COUNT = sql.select(sql.func.count()).select_from(tables)
#: Tables make room in this order: those that never had a roll, and then the oldest.
_LEAST_WANTED = (
    sql.select(tables.c.code)
    .order_by(~tables.c.json.contains(stored.EMPTY_LOG_JSON), tables.c.used_at)
    .limit(1)
)
_READ_REVISION = sql.select(tables.c.mark).where(_IS_TABLE)
_WRITE_TABLE = tables.update().where(_IS_TABLE)
_WRITE_SEAT = seats.update().where(_IS_SEAT)
#: One statement reads the table, as row 0, and its seats, so that no write can come between them.
_READ_TABLE_AND_SEATS = sql.union_all(
    sql.select(sql.literal(0), tables.c.json, tables.c.mark, tables.c.used_at).where(_IS_TABLE),
    sql.select(seats.c.number, seats.c.json, sql.literal(""), sql.literal(0)).where(
        seats.c.code == bindparam("of")
    ),
)


class LockedTable:
    """A table while its lock is held."""

    def __init__(
        self, stored: StoredTable, write: Callable[[StoredTable, SharedTable], StoredTable]
    ) -> None:
        self.stored, self._write = stored, write

    def save(self, shared: SharedTable) -> StoredTable:
        """Write the table if it has changed, with the logbook entries that this makes due."""
        if shared is not self.stored.shared:
            self.stored = self._write(self.stored, shared)
        return self.stored


def new_code() -> str:
    return "".join(choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def _check_code(code: str) -> None:
    if not _CODE.fullmatch(code):
        raise NoTable


def _closed(shared: SharedTable, now: float) -> SharedTable:
    return shared if shared.is_closed else dealing.close(shared, now)


def _lock_row(connection: Connection, code: str) -> str | None:
    """Take the table's lock, and return its revision."""
    # SQLite has had RETURNING only since 3.35.
    if connection.dialect.update_returning:
        query: sql.Executable = _LOCK_AND_READ_REVISION
    else:
        connection.execute(_LOCK, {"of": code})
        query = _READ_REVISION
    revision: str | None = connection.scalar(query, {"of": code})
    return revision


def _make_room(connection: Connection, now: float) -> None:
    """Delete the expired tables, and one more closed table if there is still no place free."""
    delete_closed = tables.delete().where(tables.c.is_closed)
    connection.execute(delete_closed.where(tables.c.used_at < now - RETENTION_SECONDS))
    if (connection.scalar(_COUNT) or 0) < MAX_TABLES:
        return
    code = connection.scalar(_LEAST_WANTED.where(tables.c.is_closed))
    if not code:
        raise StorageFull(f"This server has {MAX_TABLES:,} tables in use, and no room for more.")
    connection.execute(delete_closed.where(tables.c.code == code))


class Tables:
    """Reads and writes shared tables.

    Recent tables are cached. A cached table is used only if the database has the same revision.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._logbooks = Logbooks(database)
        self._cache = TableCache()
        self._queues = TableQueues()

    def revision(self, code: str) -> str | None:
        query = partial(self._database.fetch_scalar, _READ_REVISION, of=code)
        return self._queues.read_revision(code, query)

    def is_unchanged(self, code: str, revision: str) -> bool:
        """Return True only if the table still has this revision.

        At a busy table this process has usually cached another revision, and the answer is then
        False without a query. The caller goes on to `find`, which does ask the database.
        """
        return not self._cache.is_replaced(code, revision) and self.revision(code) == revision

    def find(self, code: str, now: float) -> StoredTable:
        """Return the table, after closing it if it has been idle too long. Raises NoTable."""
        _check_code(code)
        table = self._cache.get(code, self.revision(code))
        if not table:
            with self._database.reading() as connection:
                table = self._cache.add(code, self._read(connection, code))
        if table.shared.is_closed or now < table.used_at + IDLE_SECONDS:
            return table
        return self.change(code, now, lambda shared: shared)

    def codes_for_device(self, device_hash: str) -> list[str]:
        """Return the codes of this device's tables: open ones first, then the most recent."""
        query = sql.select(tables.c.code).order_by(tables.c.is_closed, tables.c.used_at.desc())
        with_seat = sql.select(seats.c.code).where(seats.c.holder == device_hash)
        with self._database.reading() as connection:
            return list(
                connection.scalars(
                    query.where(tables.c.code.in_(with_seat)).limit(MAX_TABLES_FOR_A_DEVICE)
                )
            )

    def with_unsaved_seat(self, logbook_id: str, now: float) -> list[str]:
        """Return the codes of the open tables at which this logbook's player is still playing."""
        query = sql.select(tables.c.code, seats.c.number).join(seats)
        query = query.where(seats.c.logbook == logbook_id, ~tables.c.is_closed)
        query = query.order_by(tables.c.used_at.desc())
        with self._database.reading() as connection:
            rows = connection.execute(query.limit(MAX_TABLES_FOR_A_DEVICE)).all()
        codes = []
        for code, number in rows:
            shared = self.find(code, now).shared
            player = shared.player(number)
            if player.receives_rolls and player.seat.has_rolled and not shared.is_closed:
                codes.append(code)
        return list(dict.fromkeys(codes))

    def open(self, shared: SharedTable, logbook_id: str | None, now: float) -> str:
        """Store a new table and return its code. `logbook_id` is the host's logbook."""
        self.close_idle(now)
        self._close_one_if_all_are_open(now)
        code = new_code()
        device_hash = shared.players[0].device_hash
        count_for_device = _COUNT.join(seats).where(
            seats.c.holder == device_hash, ~tables.c.is_closed
        )
        with self._database.writing() as connection:
            connection.execute(_LOCK_ALL_PLACES)
            _make_room(connection, now)
            if (connection.scalar(count_for_device) or 0) >= MAX_TABLES_FOR_A_DEVICE:
                raise StorageFull(
                    f"You are at {MAX_TABLES_FOR_A_DEVICE} open tables, the limit. Close one first."
                )
            row = {"version": 0, "used_at": 0, "mark": "", "is_closed": False, "json": ""}
            connection.execute(tables.insert(), row | {"code": code})
            empty = StoredTable(shared._replace(players=()), "", 0, ())
            self._write(connection, code, empty, shared.with_roll_time(now), logbook_id, now)
        return code

    def _close_one_if_all_are_open(self, now: float) -> None:
        """Close an unused table, which saves its seats to their logbooks, so that it can go."""
        is_unused = tables.c.used_at <= now - _IDLE_SECONDS_WHEN_FULL
        with self._database.reading() as connection:
            if (connection.scalar(_COUNT.where(~tables.c.is_closed)) or 0) < MAX_TABLES:
                return
            code = connection.scalar(_LEAST_WANTED.where(is_unused))
        if code:
            # Another request may have chosen the same table, and deleted it already.
            with suppress(NoTable):
                self.change(code, now, lambda shared: _closed(shared, now))

    def close_idle(self, now: float, logbook_id: str | None = None) -> None:
        """Close a few idle tables. With `logbook_id`, close only tables at which its player sat."""
        query = sql.select(tables.c.code).limit(_MAX_CLOSED_AT_ONCE)
        query = query.where(~tables.c.is_closed, tables.c.used_at <= now - IDLE_SECONDS)
        if logbook_id:
            query = query.join(seats).where(seats.c.logbook == logbook_id)
        with self._database.reading() as connection:
            codes = connection.scalars(query).all()
        for code in codes:
            self.find(code, now)

    def change(
        self,
        code: str,
        now: float,
        step: Callable[[SharedTable], SharedTable],
        logbook_id: str | None = None,
    ) -> StoredTable:
        """Apply `step` under the table's lock. Any seat that it adds or moves gets `logbook_id`."""
        with self.lock(code, now, logbook_id) as locked:
            return locked.save(step(locked.stored.shared))

    @contextmanager
    def lock(self, code: str, now: float, logbook_id: str | None = None) -> Iterator[LockedTable]:
        """Hold the table's lock in one transaction, which an exception rolls back."""
        _check_code(code)
        with self._queues.writing(code), self._database.writing() as connection:
            current = self._cache.get(code, _lock_row(connection, code))
            if not current:
                current = self._cache.add(code, self._read(connection, code))

            def write(before: StoredTable, shared: SharedTable) -> StoredTable:
                after = self._write(
                    connection, code, before, shared.with_roll_time(now), logbook_id, now
                )
                self._save_entries(connection, code, before.shared, after.shared)
                return self._cache.add(code, after)

            locked = LockedTable(current, write)
            if now >= current.used_at + IDLE_SECONDS:
                locked.save(_closed(current.shared, now))
            yield locked

    def _read(self, connection: Connection, code: str) -> StoredTable:
        rows = sorted(connection.execute(_READ_TABLE_AND_SEATS, {"of": code}))
        if not rows:
            raise NoTable
        table_row, *seat_rows = rows
        _, table_json, revision, used_at = table_row
        player_json = tuple(row[1] for row in seat_rows)
        cached = self._cache.latest(code)
        decoded = (
            dict(zip(cached.player_json, cached.shared.players, strict=True)) if cached else {}
        )
        players = tuple(decoded.get(text) or stored.decode_player(text) for text in player_json)
        return StoredTable(stored.decode_table(table_json, players), revision, used_at, player_json)

    def _write(
        self,
        connection: Connection,
        code: str,
        before: StoredTable,
        shared: SharedTable,
        logbook_id: str | None,
        now: float,
    ) -> StoredTable:
        """Write the parts of `shared` that differ from `before`, under a new revision."""
        player_json = self._write_players(connection, code, before, shared, logbook_id)
        after = StoredTable(shared, token_hex(8), int(now), player_json)
        row = {"of": code, "mark": after.revision, "used_at": after.used_at}
        # Most actions change only one seat, and the table's own JSON then stays as it is.
        is_new = not before.revision
        if is_new or shared._replace(players=()) != before.shared._replace(players=()):
            row |= {"json": stored.encode_table(shared), "is_closed": shared.is_closed}
        connection.execute(_WRITE_TABLE, row)
        return after

    def _write_players(
        self,
        connection: Connection,
        code: str,
        before: StoredTable,
        shared: SharedTable,
        logbook_id: str | None,
    ) -> tuple[str, ...]:
        """Write the players who are new or have changed, and return every player's JSON."""
        old_players = before.shared.players
        player_json = []
        updates = []
        for index, player in enumerate(shared.players):
            old = old_players[index] if index < len(old_players) else None
            if player is old:
                player_json.append(before.player_json[index])
                continue
            text = stored.encode_player(player)
            player_json.append(text)
            key = {"of": code, "of_number": player.number}
            row = {"json": text, "holder": player.device_hash}
            if old is None:
                new_seat = {"code": code, "number": player.number, "logbook": logbook_id}
                connection.execute(seats.insert(), row | new_seat)
            elif player.device_hash and player.device_hash != old.device_hash:
                # The seat has moved to another device, so it is saved to that device's logbook.
                former_id = connection.scalar(sql.select(seats.c.logbook).where(_IS_SEAT), key)
                if former_id not in (None, logbook_id) and player.seat.has_rolled:
                    with suppress(Refusal), self._logbooks.updating(connection, former_id) as log:
                        log.withdraw_game(stored.entry_of(shared, player))
                connection.execute(_WRITE_SEAT, key | row | {"logbook": logbook_id})
            else:
                updates.append(key | row)
        if updates:
            connection.execute(_WRITE_SEAT, updates)
        return tuple(player_json)

    def _save_entries(
        self, connection: Connection, code: str, before: SharedTable, after: SharedTable
    ) -> None:
        """Write the logbook entries that the change from `before` to `after` makes due."""
        due = {player.number: player for player in stored.players_to_save(before, after)}
        if not due:
            return
        query = sql.select(seats.c.logbook, seats.c.number).order_by(seats.c.logbook)
        query = query.where(seats.c.code == code, seats.c.logbook.is_not(None))
        for logbook_id, number in connection.execute(query).all():
            if number in due:
                # One full logbook must not stop the table. Its player can save from the recap.
                with suppress(Refusal), self._logbooks.updating(connection, logbook_id) as change:
                    change.save_game(stored.entry_of(after, due[number]))
