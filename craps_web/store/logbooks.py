"""Reading and writing logbooks in the database.

A browser holds its logbook's secret key, of which the database stores only a hash. `find` and
`create` turn a key into the logbook's id, and the other methods take that id.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import date
from hashlib import sha256
from itertools import starmap
from secrets import token_hex
from typing import Any

import msgspec
import sqlalchemy as sql
from msgspec.structs import fields, replace
from sqlalchemy import Connection
from sqlalchemy.dialects import postgresql, sqlite

from ..errors import Refusal
from ..logbook.daily import DailyResult, entry_id_for
from ..logbook.entry import Entry
from ..logbook.exchange import MAX_BYTES, MAX_ENTRIES, EncodedEntry, decode_entry
from ..logbook.labels import label_key
from ..logbook.overview import EntrySummary, Overview
from .database import Database
from .errors import DatabaseUnavailable, StorageFull
from .schema import deleted, entries, logbooks, seats

#: An entry's id and part, which identify it within a logbook.
EntryKey = tuple[str, int]
#: This is told how many bytes a change is about to add, and may raise a Refusal to stop it.
GrowthCheck = Callable[[int], None]

#: The stored name of each field of a summary is the name of its column.
_SELECT_SUMMARIES = sql.select(*(entries.c[field.encode_name] for field in fields(EntrySummary)))
_NEWEST_FIRST = entries.c.day.desc(), entries.c.number.desc()


def _matches_primary_key(table: sql.Table) -> sql.ColumnElement[bool]:
    """Return a condition that selects one row, given the parameters from `_key_parameters`."""
    return sql.and_(*(column == sql.bindparam(f"of_{column.name}") for column in table.primary_key))


_MATCHES_ENTRY = _matches_primary_key(entries)
_MATCHES_DELETED = _matches_primary_key(deleted)


class _DailyPart(msgspec.Struct):
    """One field of an `Entry`. Skipping the other fields makes a year of entries quick to read."""

    daily: DailyResult | None = msgspec.field(name="today", default=None)


_DAILY_DECODER = msgspec.json.Decoder(_DailyPart)


class LogbookGone(Refusal):
    def __init__(self) -> None:
        super().__init__("That logbook has just been deleted.")


class Logbooks:
    """The logbooks of one database. Every method raises DatabaseUnavailable if it fails."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def find(self, keys: Iterable[str]) -> tuple[str, dict[str, str]]:
        """Return the database's id, and the logbook id for each key that opens a logbook."""
        keys_by_hash = {_hash(key): key for key in keys}
        query = sql.select(logbooks.c.key_hash, logbooks.c.id)
        with self._database.reading() as connection:
            rows = connection.execute(query.where(logbooks.c.key_hash.in_(keys_by_hash)))
            return connection.info["site"], {keys_by_hash[row.key_hash]: row.id for row in rows}

    def create(self, key: str) -> str:
        """Create the key's logbook unless it exists, and return its id.

        Two simultaneous requests with the same key get the same logbook.
        """
        dialect = sqlite if self._database.is_sqlite else postgresql
        insert = dialect.insert(logbooks).on_conflict_do_nothing()
        row = {"id": token_hex(16), "version": 0, "size": 0, "is_shared": False}
        with self._database.writing() as connection:
            connection.execute(insert, row | {"key_hash": _hash(key)})
            query = sql.select(logbooks.c.id).where(logbooks.c.key_hash == _hash(key))
            return str(connection.execute(query).scalar_one())

    def replace_key(self, logbook_id: str, key: str) -> None:
        with self._database.writing() as connection:
            _lock_and_update(connection, logbook_id, key_hash=_hash(key), is_shared=False)

    def delete(self, logbook_id: str) -> None:
        with self._database.deleting() as connection:
            connection.execute(logbooks.delete().where(logbooks.c.id == logbook_id))

    def open_on_device(
        self, logbook_id: str, previous_id: str | None, check_copy: GrowthCheck | None = None
    ) -> int:
        """Mark a logbook as shared, and merge into it the device's previous logbook, if any.

        The previous logbook is deleted, unless it is shared with yet another device. Returns the
        number of entries that were added. `check_copy` is told the previous logbook's size.
        """
        with self._database.writing() as connection:
            # The locks are taken in a fixed order, or two devices that swap links could deadlock.
            ids_to_lock = sorted({logbook_id, previous_id or logbook_id})
            rows = {each: _lock_and_update(connection, each) for each in ids_to_lock}
            _lock_and_update(connection, logbook_id, is_shared=True)
            if not previous_id or previous_id == logbook_id:
                return 0
            if check_copy:
                check_copy(rows[previous_id].size)
            previous_entries = [
                EncodedEntry(EntrySummary(*columns), json)
                for *columns, json in _rows_oldest_first(connection, previous_id)
            ]
            if not rows[previous_id].is_shared:
                move_seats = seats.update().where(seats.c.logbook == previous_id)
                connection.execute(move_seats, {"logbook": logbook_id})
                connection.execute(logbooks.delete().where(logbooks.c.id == previous_id))
            with self.updating(connection, logbook_id) as update:
                return sum(update.add(packed, note_differences=True) for packed in previous_entries)

    def overview(self, logbook_id: str, label: str | None = None) -> Overview:
        """Return the overview of the whole logbook, or of only the entries with this label."""
        with self._database.reading() as connection:
            if label:
                query = _summaries_with_label_query(connection, logbook_id, label)
                return Overview.of(_fetch_summaries(connection, query))
            query = sql.select(logbooks.c.overview, logbooks.c.version)
            stored = connection.execute(query.where(logbooks.c.id == logbook_id)).first()
            if stored and stored.overview:
                return msgspec.json.decode(stored.overview, type=Overview)
            overview = Overview.of(_fetch_summaries(connection, _summaries_query(logbook_id)))
        if stored and overview.entries:
            self._store_overview(logbook_id, stored.version, overview)
        return overview

    def _store_overview(self, logbook_id: str, version: int, overview: Overview) -> None:
        """Store an overview that an upgrade cleared, unless the logbook has changed meanwhile."""
        update = logbooks.update().where(logbooks.c.id == logbook_id, logbooks.c.version == version)
        with suppress(DatabaseUnavailable), self._database.writing() as connection:
            connection.execute(update.values(overview=msgspec.json.encode(overview).decode()))

    def summaries(
        self, logbook_id: str, label: str | None, offset: int, limit: int
    ) -> list[EntrySummary]:
        """Return one page of summaries, newest first. A `label` selects only its entries."""
        with self._database.reading() as connection:
            if label:
                query = _summaries_with_label_query(connection, logbook_id, label)
            else:
                query = _summaries_query(logbook_id)
            query = query.order_by(*_NEWEST_FIRST).offset(offset).limit(limit)
            return _fetch_summaries(connection, query)

    def parts(self, logbook_id: str, entry_id: str) -> list[EntrySummary]:
        """Return the summaries of all the parts of one game, in order."""
        query = _summaries_query(logbook_id).where(entries.c.id == entry_id)
        with self._database.reading() as connection:
            return _fetch_summaries(connection, query.order_by(entries.c.part))

    def daily_results(self, logbook_id: str) -> list[DailyResult]:
        """Return the result of each day that was played at today's table."""
        is_daily = entries.c.id.between(entry_id_for(date.min), entry_id_for(date.max))
        query = sql.select(entries.c.json).where(entries.c.logbook == logbook_id, is_daily)
        with self._database.reading() as connection:
            found = map(_DAILY_DECODER.decode, connection.scalars(query))
            return [entry.daily for entry in found if entry.daily]

    def is_deleted(self, logbook_id: str, entry_key: EntryKey) -> bool:
        with self._database.reading() as connection:
            return _is_deleted(connection, logbook_id, entry_key)

    def entry(self, logbook_id: str, entry_key: EntryKey) -> Entry | None:
        with self._database.reading() as connection:
            return _fetch_entry(connection, logbook_id, entry_key)

    def all_json(self, logbook_id: str) -> list[str]:
        """Return the JSON of every entry, oldest first."""
        with self._database.reading() as connection:
            return [row.json for row in _rows_oldest_first(connection, logbook_id)]

    def save_game(
        self,
        logbook_id: str,
        entry: Entry,
        may_add: bool = True,
        check_growth: GrowthCheck | None = None,
    ) -> Overview | None:
        """Save a game's entry, and return the logbook's new overview.

        Returns None and saves nothing if the player has deleted the entry, or if the entry is new
        and `may_add` is false.
        """
        with (
            self._database.writing() as connection,
            self.updating(connection, logbook_id, check_growth) as update,
        ):
            may_save = may_add or (entry.id, entry.part) in update.summaries
            is_saved = may_save and update.save_game(entry)
        return update.overview if is_saved else None

    def add(self, logbook_id: str, packed: Iterable[EncodedEntry]) -> int:
        """Add or merge all the entries in one transaction, and return how many were new."""
        with (
            self._database.writing() as connection,
            self.updating(connection, logbook_id) as update,
        ):
            return sum(map(update.add, packed))

    def edit(
        self,
        logbook_id: str,
        entry_key: EntryKey,
        apply_edit: Callable[[Entry], Entry | None],
        check_growth: GrowthCheck | None = None,
    ) -> None:
        """Replace an entry with what `apply_edit` returns for it, or delete it if that is None.

        Nothing happens if the entry does not exist.
        """
        with (
            self._database.deleting() as connection,
            self.updating(connection, logbook_id, check_growth) as update,
        ):
            entry = _fetch_entry(connection, logbook_id, entry_key)
            if not entry:
                return
            edited = apply_edit(entry)
            update.put(entry_key, EncodedEntry.of(edited) if edited else None)
            # Games are saved automatically, so a deleted one must be remembered. Lists are not.
            if not edited and entry.kind != "list":
                connection.execute(deleted.insert().values((logbook_id, *entry_key)))

    @contextmanager
    def updating(
        self, connection: Connection, logbook_id: str, check_growth: GrowthCheck | None = None
    ) -> Iterator["LogbookUpdate"]:
        """Lock a logbook, and yield an update that is written when the block ends.

        Raises LogbookGone if the logbook does not exist, and StorageFull if it would grow past a
        limit. In both cases no entry has been written.
        """
        size_before = _lock_and_update(connection, logbook_id).size
        update = LogbookUpdate(connection, logbook_id)
        yield update
        growth = update.size - size_before
        if growth > 0:
            if update.size > MAX_BYTES or len(update.summaries) > MAX_ENTRIES:
                raise StorageFull(
                    f"A logbook holds {MAX_ENTRIES:,} entries or {MAX_BYTES >> 20} MB, and this "
                    "would go over the limit. Export your logbook, then delete some entries."
                )
            size_of_all = connection.scalar(sql.select(sql.func.sum(logbooks.c.size))) or 0
            if size_of_all + growth > self._database.max_bytes:
                raise StorageFull(
                    "This server's logbooks have reached the size that its host allows."
                )
            if check_growth:
                check_growth(growth)
        update.write()


class LogbookUpdate:
    """Changes to a locked logbook, which are collected in memory until `write` is called."""

    #: This is set by `write`.
    overview: Overview

    def __init__(self, connection: Connection, logbook_id: str) -> None:
        self._connection = connection
        self._logbook_id = logbook_id
        stored = _fetch_summaries(connection, _summaries_query(logbook_id))
        #: The logbook's summaries, including the changes so far.
        self.summaries = {(summary.id, summary.part): summary for summary in stored}
        self._last_number = max((summary.number for summary in stored), default=0)
        #: The new JSON of each changed entry, or None for an entry to remove.
        self._pending: dict[EntryKey, str | None] = {}

    @property
    def size(self) -> int:
        return sum(summary.size for summary in self.summaries.values())

    def save_game(self, entry: Entry) -> bool:
        """Save a game's entry, and return False if the player has deleted it.

        An entry whose rolls were all taken back is removed, unless the player has edited its
        date, label or note.
        """
        entry_key = entry.id, entry.part
        if _is_deleted(self._connection, self._logbook_id, entry_key):
            return False
        old = self._current_entry(entry_key)
        unedited = self._with_details_of_previous_part(entry)
        new = entry.saved_over(old) if old else unedited
        if new is not old:
            is_edited = (new.day, new.label, new.note) != (unedited.day, unedited.label, "")
            self.put(entry_key, None if new.is_empty and not is_edited else EncodedEntry.of(new))
        return True

    def withdraw_game(self, entry: Entry) -> None:
        """Remove the earlier copy of a game that is now being saved in another logbook.

        If the player has labeled that copy or written in it, it stays, and is finished as `entry`.
        """
        entry_key = entry.id, entry.part
        if old := self._current_entry(entry_key):
            if old.note or old.label != entry.label or old.original_rolls is not None:
                self.save_game(replace(entry, is_open=False))
            else:
                self.put(entry_key, None)

    def _with_details_of_previous_part(self, entry: Entry) -> Entry:
        """Give a later part of a game the date and the label of the part before it."""
        earlier_parts = [
            part for entry_id, part in self.summaries if entry_id == entry.id and part < entry.part
        ]
        if not earlier_parts:
            return entry
        previous = self.summaries[entry.id, max(earlier_parts)]
        return replace(entry, day=date.fromisoformat(previous.day), label=previous.label)

    def add(self, packed: EncodedEntry, note_differences: bool = False) -> bool:
        """Add an entry, or merge it with the logbook's copy, and return whether it was new.

        The player has asked for this entry, so it is added even if they deleted it earlier.
        """
        entry_key = packed.summary.id, packed.summary.part
        old = self._current_entry(entry_key)
        if not old:
            self.put(entry_key, packed)
            return True
        merged = old.merged_with(decode_entry(packed.json), note_differences)
        if merged != old:
            self.put(entry_key, EncodedEntry.of(merged))
        return False

    def put(self, entry_key: EntryKey, packed: EncodedEntry | None) -> None:
        """Add or replace an entry, or remove it if `packed` is None."""
        old = self.summaries.pop(entry_key, None)
        if packed is None:
            self._pending[entry_key] = None
            return
        if old:
            number = old.number
        else:
            self._last_number += 1
            number = self._last_number
        self._pending[entry_key] = packed.json
        self.summaries[entry_key] = replace(packed.summary, number=number)

    def _current_entry(self, entry_key: EntryKey) -> Entry | None:
        if entry_key not in self.summaries:
            return None
        if pending := self._pending.get(entry_key):
            return decode_entry(pending)
        return _fetch_entry(self._connection, self._logbook_id, entry_key)

    def write(self) -> None:
        """Write the changed entries, and the logbook's new size and overview."""
        connection, logbook_id = self._connection, self._logbook_id
        if self._pending:
            changed_keys = [_key_parameters(logbook_id, key) for key in self._pending]
            connection.execute(entries.delete().where(_MATCHES_ENTRY), changed_keys)
        to_insert = {key: json for key, json in self._pending.items() if json}
        if to_insert:
            rows = [
                msgspec.to_builtins(self.summaries[key]) | {"logbook": logbook_id, "json": json}
                for key, json in to_insert.items()
            ]
            connection.execute(entries.insert(), rows)
            # An entry that the player has restored no longer counts as deleted.
            inserted_keys = [_key_parameters(logbook_id, key) for key in to_insert]
            connection.execute(deleted.delete().where(_MATCHES_DELETED), inserted_keys)
        self.overview = Overview.of(self.summaries.values())
        overview_json = msgspec.json.encode(self.overview).decode()
        _lock_and_update(connection, logbook_id, size=self.size, overview=overview_json)


def _hash(key: str) -> str:
    return sha256(key.encode()).hexdigest()


def _key_parameters(logbook_id: str, entry_key: EntryKey) -> dict[str, object]:
    entry_id, part = entry_key
    return {"of_logbook": logbook_id, "of_id": entry_id, "of_part": part}


def _lock_and_update(connection: Connection, logbook_id: str, **values: object) -> Any:
    """Lock a logbook's row by raising its version, and set any columns that are given.

    Returns a row with its `size` and `is_shared`. Raises LogbookGone if there is no such logbook.
    """
    update = logbooks.update().where(logbooks.c.id == logbook_id)
    update = update.values(version=logbooks.c.version + 1, **values)
    if not connection.execute(update).rowcount:
        raise LogbookGone
    query = sql.select(logbooks.c.size, logbooks.c.is_shared).where(logbooks.c.id == logbook_id)
    return connection.execute(query).one()


def _summaries_query(logbook_id: str) -> Any:
    return _SELECT_SUMMARIES.where(entries.c.logbook == logbook_id)


def _summaries_with_label_query(connection: Connection, logbook_id: str, label: str) -> Any:
    """Return a query for the summaries that have any of the label's stored spellings."""
    stored = sql.select(entries.c.label).where(entries.c.logbook == logbook_id).distinct()
    key = label_key(label)
    spellings = [each for each in connection.scalars(stored) if label_key(each) == key]
    return _summaries_query(logbook_id).where(entries.c.label.in_(spellings))


def _fetch_summaries(connection: Connection, query: Any) -> list[EntrySummary]:
    return list(starmap(EntrySummary, connection.execute(query)))


def _is_deleted(connection: Connection, logbook_id: str, entry_key: EntryKey) -> bool:
    query = sql.select(deleted).where(_MATCHES_DELETED)
    return connection.execute(query, _key_parameters(logbook_id, entry_key)).first() is not None


def _rows_oldest_first(connection: Connection, logbook_id: str) -> Any:
    """Return a row for each entry, with the columns of its summary and then its JSON."""
    query = _summaries_query(logbook_id).add_columns(entries.c.json)
    return connection.execute(query.order_by(entries.c.day, entries.c.number))


def _fetch_entry(connection: Connection, logbook_id: str, entry_key: EntryKey) -> Entry | None:
    query = sql.select(entries.c.json).where(_MATCHES_ENTRY)
    json = connection.scalar(query, _key_parameters(logbook_id, entry_key))
    return decode_entry(json) if json else None
