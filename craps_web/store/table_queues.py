"""Queues that keep the many requests of one large table from crowding the database.

They only save work. The database's own lock is what keeps a table correct, so a request that finds
a queue stalled goes on without waiting for it.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from threading import Lock
from time import monotonic
from weakref import WeakValueDictionary

#: A queue is stalled if no turn has begun for this long.
_STALLED_SECONDS = 0.25


class _Queue:
    def __init__(self) -> None:
        self._lock = Lock()
        self._last_turn_at = monotonic()

    @contextmanager
    def turn(self) -> Iterator[None]:
        while not (has_lock := self._lock.acquire(timeout=_STALLED_SECONDS)):
            if monotonic() - self._last_turn_at >= _STALLED_SECONDS:
                break
        if not has_lock:
            yield
            return
        self._last_turn_at = monotonic()
        try:
            yield
        finally:
            self._lock.release()


class _TableState:
    def __init__(self) -> None:
        self.writers, self.readers = _Queue(), _Queue()
        #: The ticket that was drawn just before the latest query, and the revision that it read.
        self.last_read: tuple[int, str | None] = (-1, None)


class TableQueues:
    def __init__(self) -> None:
        #: A table is in here only while a request uses it.
        self._tables: WeakValueDictionary[str, _TableState] = WeakValueDictionary()
        self._lock = Lock()
        self._tickets = count()

    @contextmanager
    def writing(self, code: str) -> Iterator[None]:
        """Wait for this process's other writers of the table.

        A writer that waited in the database would hold one of the few connections meanwhile.
        """
        table = self._table(code)
        with table.writers.turn():
            yield

    def read_revision(self, code: str, query: Callable[[], str | None]) -> str | None:
        """Return the result of `query`, which runs once for all the requests that wait together.

        A request shares only a query that began after its own arrival, so no answer is out of date.
        """
        table, arrival = self._table(code), next(self._tickets)
        with table.readers.turn():
            began, revision = table.last_read
            if began < arrival:
                began = next(self._tickets)
                revision = query()
                table.last_read = began, revision
            return revision

    def _table(self, code: str) -> _TableState:
        with self._lock:
            return self._tables.get(code) or self._tables.setdefault(code, _TableState())
