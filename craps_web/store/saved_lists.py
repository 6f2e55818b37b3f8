"""Writing a scored list's entries to a logbook.

They are compared with the logbook before its lock is taken, because that may take seconds. They
are then written only if the logbook is still the same.
"""

from collections.abc import Iterable
from typing import NamedTuple

import sqlalchemy as sql
from sqlalchemy import Connection

from ..logbook.exchange import Packed
from .database import Database
from .logbooks import EntryKey, Logbooks
from .schema import deleted, logbooks


class LogbookSnapshot(NamedTuple):
    """A logbook at one version. A new logbook has version 0."""

    version: int = 0
    #: Each entry's JSON, the oldest first.
    entries: tuple[str, ...] = ()
    #: The games whose entries the player has deleted.
    deleted: frozenset[EntryKey] = frozenset()


class _VersionChanged(Exception):
    """It undoes the transaction."""


class SavedLists:
    def __init__(self, database: Database) -> None:
        self._database, self._logbooks = database, Logbooks(database)

    def snapshot(self, logbook_id: str) -> LogbookSnapshot:
        # The version is read first, so a change made while the rest is read makes it out of date.
        with self._database.reading() as connection:
            version = _version(connection, logbook_id)
            query = sql.select(deleted.c.id, deleted.c.part).where(deleted.c.logbook == logbook_id)
            names = frozenset((row.id, row.part) for row in connection.execute(query))
        return LogbookSnapshot(version, tuple(self._logbooks.all_json(logbook_id)), names)

    def write(self, logbook_id: str, version: int, entries: Iterable[Packed]) -> bool:
        """Write all the entries, or return False if the logbook is no longer at that version."""
        try:
            with (
                self._database.writing() as connection,
                self._logbooks.changing(connection, logbook_id) as change,
            ):
                # Taking the lock has raised the version by one.
                if _version(connection, logbook_id) != version + 1:
                    raise _VersionChanged
                for packed in entries:
                    change.put((packed.summary.id, packed.summary.part), packed)
        except _VersionChanged:
            return False
        return True


def _version(connection: Connection, logbook_id: str) -> int:
    return connection.scalar(sql.select(logbooks.c.version).where(logbooks.c.id == logbook_id)) or 0
