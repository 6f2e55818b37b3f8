"""Writing a scored list's entries to a logbook.

Comparing the entries with the logbook may take seconds, so it is done on a snapshot, without the
logbook's lock. The entries are then written only if the logbook has not changed since.
"""

from collections.abc import Iterable
from typing import NamedTuple

import sqlalchemy as sql
from sqlalchemy import Connection

from ..logbook.exchange import EncodedEntry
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
    """This is raised to roll back the transaction when the snapshot is out of date."""


class SavedLists:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._logbooks = Logbooks(database)

    def snapshot(self, logbook_id: str) -> LogbookSnapshot:
        # The version is read first. If the logbook changes during the other reads, `write` refuses.
        with self._database.reading() as connection:
            version = _version(connection, logbook_id)
            query = sql.select(deleted.c.id, deleted.c.part).where(deleted.c.logbook == logbook_id)
            deleted_keys = frozenset((row.id, row.part) for row in connection.execute(query))
        return LogbookSnapshot(version, tuple(self._logbooks.all_json(logbook_id)), deleted_keys)

    def write(self, logbook_id: str, version: int, entries: Iterable[EncodedEntry]) -> bool:
        """Write all the entries, or return False if the logbook is no longer at that version."""
        try:
            with (
                self._database.deleting() as connection,
                self._logbooks.updating(connection, logbook_id) as update,
            ):
                # Taking the lock has raised the version by one.
                if _version(connection, logbook_id) != version + 1:
                    raise _VersionChanged
                for packed in entries:
                    update.put((packed.summary.id, packed.summary.part), packed)
        except _VersionChanged:
            return False
        return True


def _version(connection: Connection, logbook_id: str) -> int:
    return connection.scalar(sql.select(logbooks.c.version).where(logbooks.c.id == logbook_id)) or 0
