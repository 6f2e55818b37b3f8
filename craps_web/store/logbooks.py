"""Logbooks in the database. A logbook is named by its id, which only its key can find."""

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
from ..logbook.entry import Entry
from ..logbook.exchange import MAX_BYTES, MAX_ENTRIES, Packed, decode_entry
from ..logbook.labels import label_key
from ..logbook.overview import EntrySummary, Overview
from .database import Database
from .errors import Full, Unavailable
from .schema import deleted, entries, logbooks, seats

#: An entry's id and part.
EntryKey = tuple[str, int]

#: Each field's stored name is the name of its column.
_LINES = sql.select(*(entries.c[field.encode_name] for field in fields(EntrySummary)))
_NEWEST_FIRST = entries.c.day.desc(), entries.c.number.desc()
_IS_NAMED = {
    table: sql.and_(*(column == sql.bindparam(f"of_{column.name}") for column in table.primary_key))
    for table in (entries, deleted)
}


class LogbookGone(Refusal):
    def __init__(self) -> None:
        super().__init__("That logbook has just been deleted.")


class Logbooks:
    def __init__(self, database: Database) -> None:
        self._database = database

    def find(self, keys: Iterable[str]) -> tuple[str, dict[str, str]]:
        """The database's id, and the logbook of each of these keys that has one."""
        by_hash = {_hash(key): key for key in keys}
        query = sql.select(logbooks.c.key_hash, logbooks.c.id)
        with self._database.reading() as connection:
            rows = connection.execute(query.where(logbooks.c.key_hash.in_(by_hash)))
            return connection.info["site"], {
                by_hash[hashed]: logbook_id for hashed, logbook_id in rows
            }

    def create(self, key: str) -> str:
        """Two requests that come together with one key get one logbook."""
        insert = (sqlite if self._database.is_sqlite else postgresql).insert(logbooks)
        row = {"id": token_hex(16), "version": 0, "size": 0, "is_shared": False}
        with self._database.writing() as connection:
            connection.execute(insert.on_conflict_do_nothing(), row | {"key_hash": _hash(key)})
            query = sql.select(logbooks.c.id).where(logbooks.c.key_hash == _hash(key))
            return str(connection.execute(query).scalar_one())

    def replace_key(self, logbook_id: str, key: str) -> None:
        with self._database.writing() as connection:
            _update(connection, logbook_id, key_hash=_hash(key), is_shared=False)

    def delete(self, logbook_id: str) -> None:
        with self._database.writing() as connection:
            connection.execute(logbooks.delete().where(logbooks.c.id == logbook_id))

    def open_on_device(self, logbook_id: str, own: str | None) -> int:
        """Bring along the device's `own` logbook, which goes unless a third device has it."""
        with self._database.writing() as connection:
            # Always in one order, or two devices that swap links would wait for each other.
            rows = {
                each: _update(connection, each) for each in sorted({logbook_id, own or logbook_id})
            }
            _update(connection, logbook_id, is_shared=True)
            if not own or own == logbook_id:
                return 0
            brought = [Packed(EntrySummary(*row[:-1]), row[-1]) for row in _whole(connection, own)]
            if not rows[own].is_shared:
                connection.execute(
                    seats.update().where(seats.c.logbook == own), {"logbook": logbook_id}
                )
                connection.execute(logbooks.delete().where(logbooks.c.id == own))
            with self.changing(connection, logbook_id) as change:
                return sum(change.add(packed, keeps_both=True) for packed in brought)

    def overview(self, logbook_id: str, label: str | None = None) -> Overview:
        with self._database.reading() as connection:
            if label:
                rows = connection.execute(_lines_with_label(connection, logbook_id, label))
                return Overview.of(starmap(EntrySummary, rows))
            query = sql.select(logbooks.c.overview, logbooks.c.version)
            stored = connection.execute(query.where(logbooks.c.id == logbook_id)).first()
            if stored and stored.overview:
                return msgspec.json.decode(stored.overview, type=Overview)
            overview = Overview.of(starmap(EntrySummary, connection.execute(_lines(logbook_id))))
        if stored and overview.entries:
            self._store_overview(logbook_id, stored.version, overview)
        return overview

    def _store_overview(self, logbook_id: str, version: int, overview: Overview) -> None:
        """Store an overview that an upgrade cleared, unless the logbook has changed meanwhile."""
        update = logbooks.update().where(logbooks.c.id == logbook_id, logbooks.c.version == version)
        with suppress(Unavailable), self._database.writing() as connection:
            connection.execute(update.values(overview=msgspec.json.encode(overview).decode()))

    def summaries(
        self, logbook_id: str, label: str | None, skipped: int, most: int
    ) -> list[EntrySummary]:
        """The newest first."""
        with self._database.reading() as connection:
            query = (
                _lines_with_label(connection, logbook_id, label) if label else _lines(logbook_id)
            )
            query = query.order_by(*_NEWEST_FIRST).offset(skipped).limit(most)
            return list(starmap(EntrySummary, connection.execute(query)))

    def parts(self, logbook_id: str, entry_id: str) -> list[EntrySummary]:
        """Return the lines of all the parts of one game, in order."""
        query = _lines(logbook_id).where(entries.c.id == entry_id).order_by(entries.c.part)
        with self._database.reading() as connection:
            return list(starmap(EntrySummary, connection.execute(query)))

    def is_deleted(self, logbook_id: str, name: EntryKey) -> bool:
        with self._database.reading() as connection:
            return _is_deleted(connection, logbook_id, name)

    def entry(self, logbook_id: str, name: EntryKey) -> Entry | None:
        with self._database.reading() as connection:
            return _entry(connection, logbook_id, name)

    def all_json(self, logbook_id: str) -> list[str]:
        """The oldest first."""
        with self._database.reading() as connection:
            return [row.json for row in _whole(connection, logbook_id)]

    def file(self, logbook_id: str, entry: Entry, may_add: bool = True) -> Overview | None:
        """Return None if the player has deleted the entry, or if it is new and may not be added."""
        with (
            self._database.writing() as connection,
            self.changing(connection, logbook_id) as change,
        ):
            is_filed = (may_add or (entry.id, entry.part) in change.lines) and change.file(entry)
        return change.overview if is_filed else None

    def add(self, logbook_id: str, packed: Iterable[Packed]) -> int:
        """All or none. Gives how many it did not have."""
        with (
            self._database.writing() as connection,
            self.changing(connection, logbook_id) as change,
        ):
            return sum(map(change.add, packed))

    def edit(
        self, logbook_id: str, name: EntryKey, edited: Callable[[Entry], Entry | None]
    ) -> None:
        """None deletes it."""
        with (
            self._database.writing() as connection,
            self.changing(connection, logbook_id) as change,
        ):
            if entry := _entry(connection, logbook_id, name):
                now = edited(entry)
                change.put(name, Packed.of(now) if now else None)
                if not now and entry.kind != "list":
                    connection.execute(deleted.insert().values((logbook_id, *name)))

    @contextmanager
    def changing(self, connection: Connection, logbook_id: str) -> Iterator["LogbookUpdate"]:
        """Raises Full or Gone before it has written any entry."""
        size = _update(connection, logbook_id).size
        yield (change := LogbookUpdate(connection, logbook_id))
        if (grown := change.size - size) > 0:
            used = connection.scalar(sql.select(sql.func.sum(logbooks.c.size))) or 0
            if change.size > MAX_BYTES or len(change.lines) > MAX_ENTRIES:
                raise Full(
                    f"A logbook holds {MAX_ENTRIES:,} entries or {MAX_BYTES >> 20} MB, and this "
                    "would pass that. Export it, then delete some entries."
                )
            if used + grown > self._database.max_bytes:
                raise Full("This server's logbooks have reached the size that its host allows.")
        change.write()


class LogbookUpdate:
    """A logbook under its lock, and what is to be written to it."""

    overview: Overview

    def __init__(self, connection: Connection, logbook_id: str) -> None:
        self._connection, self._book = connection, logbook_id
        rows = starmap(EntrySummary, connection.execute(_lines(logbook_id)))
        self.lines = {(line.id, line.part): line for line in rows}
        self._count = max((line.number for line in self.lines.values()), default=0)
        self._json: dict[EntryKey, str | None] = {}

    @property
    def size(self) -> int:
        return sum(line.size for line in self.lines.values())

    def file(self, entry: Entry) -> bool:
        """Save a game's entry, and return False if the player has deleted it.

        An entry whose rolls were all taken back is removed, unless the player has edited its
        date, label or note.
        """
        name = entry.id, entry.part
        if _is_deleted(self._connection, self._book, name):
            return False
        old, unedited = self._entry(name), self._following_earlier_part(entry)
        if (new := entry.filed_over(old) if old else unedited) is not old:
            is_edited = (new.day, new.label, new.note) != (unedited.day, unedited.label, "")
            self.put(name, None if new.is_empty and not is_edited else Packed.of(new))
        return True

    def _following_earlier_part(self, entry: Entry) -> Entry:
        """Give a later part of a game the date and the label of the part before it."""
        earlier = [name for name in self.lines if name[0] == entry.id and name[1] < entry.part]
        if not earlier:
            return entry
        previous = self.lines[max(earlier)]
        return replace(entry, day=date.fromisoformat(previous.day), label=previous.label)

    def add(self, packed: Packed, keeps_both: bool = False) -> bool:
        """As the player asks for it, even one that they had deleted. Gives whether it is new."""
        name = packed.summary.id, packed.summary.part
        if not (old := self._entry(name)):
            self.put(name, packed)
        elif (new := old.merged_with(decode_entry(packed.json), keeps_both)) != old:
            self.put(name, Packed.of(new))
        return not old

    def put(self, name: EntryKey, packed: Packed | None) -> None:
        self._json[name] = packed and packed.json
        was = self.lines.pop(name, None)
        if packed:
            self._count += not was
            self.lines[name] = replace(packed.summary, number=was.number if was else self._count)

    def _entry(self, name: EntryKey) -> Entry | None:
        if pending := self._json.get(name):
            return decode_entry(pending)
        return _entry(self._connection, self._book, name) if name in self.lines else None

    def write(self) -> None:
        connection, logbook_id = self._connection, self._book
        self.overview = Overview.of(self.lines.values())
        names = [_named(logbook_id, name) for name in self._json]
        kept = {name: json for name, json in self._json.items() if json}
        if names:
            connection.execute(entries.delete().where(_IS_NAMED[entries]), names)
        if kept:
            rows = [
                msgspec.to_builtins(self.lines[n]) | {"logbook": logbook_id, "json": kept[n]}
                for n in kept
            ]
            connection.execute(entries.insert(), rows)
            named = [_named(logbook_id, name) for name in kept]
            connection.execute(deleted.delete().where(_IS_NAMED[deleted]), named)
        overview = msgspec.json.encode(self.overview).decode()
        _update(connection, logbook_id, size=self.size, overview=overview)


def _hash(key: str) -> str:
    return sha256(key.encode()).hexdigest()


def _named(logbook_id: str, name: EntryKey) -> dict[str, object]:
    return {"of_logbook": logbook_id, "of_id": name[0], "of_part": name[1]}


def _update(connection: Connection, logbook_id: str, **values: object) -> Any:
    """Takes the logbook's lock, and gives its row."""
    update = logbooks.update().where(logbooks.c.id == logbook_id)
    update = update.values(version=logbooks.c.version + 1, **values)
    if not connection.execute(update).rowcount:
        raise LogbookGone
    query = sql.select(logbooks.c.size, logbooks.c.is_shared).where(logbooks.c.id == logbook_id)
    return connection.execute(query).one()


def _lines(logbook_id: str) -> Any:
    return _LINES.where(entries.c.logbook == logbook_id)


def _lines_with_label(connection: Connection, logbook_id: str, label: str) -> Any:
    """Return a query for the lines that have any of the label's stored spellings."""
    stored = sql.select(entries.c.label).where(entries.c.logbook == logbook_id).distinct()
    key = label_key(label)
    spellings = [each for each in connection.scalars(stored) if label_key(each) == key]
    return _lines(logbook_id).where(entries.c.label.in_(spellings))


def _is_deleted(connection: Connection, logbook_id: str, name: EntryKey) -> bool:
    query = sql.select(deleted).where(_IS_NAMED[deleted])
    return connection.execute(query, _named(logbook_id, name)).first() is not None


def _whole(connection: Connection, logbook_id: str) -> Any:
    query = _lines(logbook_id).add_columns(entries.c.json).order_by(entries.c.day, entries.c.number)
    return connection.execute(query)


def _entry(connection: Connection, logbook_id: str, name: EntryKey) -> Entry | None:
    query = sql.select(entries.c.json).where(_IS_NAMED[entries])
    json = connection.scalar(query, _named(logbook_id, name))
    return decode_entry(json) if json else None
