"""The shared tables that this process has lately read or written, already decoded."""

from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache

from ..friends.shared_table import SharedTable

#: The cache is limited by its number of players. Twelve of them take about half a megabyte.
_MAX_PLAYERS = 1200
#: A write is cached before it is committed. Until then readers need the revision before it, and a
#: slow reader may need the one before that.
_REVISIONS_KEPT = 3


class StoredTable(NamedTuple):
    shared: SharedTable
    #: A random token that every write replaces. Its column is named "mark".
    revision: str
    used_at: int
    #: Each player's stored JSON. If it is unchanged at the next read, the decoded player is reused.
    player_json: tuple[str, ...]


class TableCache:
    """Keeps the last few revisions of each table.

    Only the database says which revision is current. A revision is a random token, so one whose
    transaction was rolled back is never asked for.
    """

    def __init__(self) -> None:
        self._revisions: LRUCache[str, tuple[StoredTable, ...]] = LRUCache(
            _MAX_PLAYERS, getsizeof=lambda revisions: len(revisions[0].player_json)
        )
        self._lock = Lock()

    def get(self, code: str, revision: str | None) -> StoredTable | None:
        return next((table for table in self._recent(code) if table.revision == revision), None)

    def latest(self, code: str) -> StoredTable | None:
        """Return the revision that was added last, which may not be the current one."""
        return next(iter(self._recent(code)), None)

    def is_replaced(self, code: str, revision: str) -> bool:
        """Return whether the table is cached, and its latest revision is another one."""
        latest = self.latest(code)
        return latest is not None and latest.revision != revision

    def add(self, code: str, table: StoredTable) -> StoredTable:
        with self._lock:
            self._revisions[code] = (table, *self._revisions.get(code, ()))[:_REVISIONS_KEPT]
        return table

    def _recent(self, code: str) -> tuple[StoredTable, ...]:
        with self._lock:
            return self._revisions.get(code, ())
