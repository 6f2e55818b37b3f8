"""The `Backend` for PostgreSQL.

It works behind a pooler such as PgBouncer, which may run each transaction on another connection:
it prepares no statement, and no setting outlives a transaction.

It also keeps a host that has gone silent from holding up the rest of the site. Only a few threads
may wait for the host, and every wait has a time limit. Once the host has missed a limit, requests
are refused at once while a background thread waits for it to answer again.
"""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from threading import BoundedSemaphore, Event, Lock, Thread
from time import monotonic
from typing import Any
from urllib.parse import unquote, urlsplit

import psycopg
import sqlalchemy as sql
from sqlalchemy import Connection
from sqlalchemy.exc import DisconnectionError, SQLAlchemyError

from .errors import DatabaseUnavailable
from .failures import SILENT, TOO_BUSY
from .watchdog import Watchdog

#: How many of a process's threads may use the database at once.
_MAX_THREADS = 6
#: Further threads wait for a turn, unless no turn has begun for this long.
_STALLED_SECONDS = 0.5
#: A host that takes this long to answer a ping, or to fail a connection, counts as silent.
_SILENT_SECONDS = 1
_TRANSACTION_SECONDS = 20
#: The id of the lock that is held while the schema changes. It is "craps" in ASCII.
_SCHEMA_LOCK_ID = 0x6372617073

#: The address may override these options of libpq.
_DEFAULT_OPTIONS: dict[str, Any] = {
    # This is the shortest time that libpq allows. It applies to each host in turn.
    "connect_timeout": 2,
    # Firewalls silently drop a connection that is idle for a few minutes.
    "keepalives_idle": 60,
}
_REQUIRED_OPTIONS: dict[str, Any] = {"prepare_threshold": None, "client_encoding": "UTF8"}
#: The hosts in an address such as postgresql://user@one:5432,two:5433/craps.
_SEVERAL_HOSTS = re.compile(
    r"""
    (?: (?<=@) | (?<=://) )    # They follow the password, or else the scheme.
    [^@/?]+ , [^@/?]+
    (?= [/?][^@]*$ | $ )       # A later @ would mean that the comma is in the password.
    """,
    re.VERBOSE,
)

log = logging.getLogger(__name__)


class PostgreSQL:
    first_statement = sql.text(
        "SELECT version_num, id, set_config('lock_timeout', '5s', true) FROM alembic_version, site"
    )

    def __init__(self, address: str) -> None:
        url, options = _parse(address)
        # Hiding the parameters keeps players' names and notes out of the log.
        self.engine = sql.create_engine(
            url, hide_parameters=True, pool_size=_MAX_THREADS, max_overflow=1, connect_args=options
        )
        sql.event.listen(self.engine, "do_connect", self._connect)
        sql.event.listen(self.engine, "checkout", self._ping)
        self._watchdog = Watchdog()
        sql.event.listen(self.engine, "checkin", lambda _, record: self._watchdog.release(record))
        self._turns = BoundedSemaphore(_MAX_THREADS)
        self._last_turn_at = 0.0
        #: The background thread holds this lock for as long as the host is silent.
        self._silence = Lock()
        self._closed = Event()

    def exists(self) -> bool:
        return True

    @contextmanager
    def turn(self, is_writing: bool) -> Iterator[None]:
        if self._silence.locked():
            raise DatabaseUnavailable(SILENT)
        while not self._turns.acquire(timeout=max(self._seconds_until_stalled(), 0)):
            if self._seconds_until_stalled() <= 0:
                raise DatabaseUnavailable(TOO_BUSY)
        self._last_turn_at = monotonic()
        try:
            yield
        finally:
            self._turns.release()

    @contextmanager
    def without_transaction(self, raw: Any) -> Iterator[None]:
        raw.autocommit = True
        try:
            yield
        finally:
            # The driver closes a connection that has failed, and the pool then discards it.
            if not raw.closed:
                raw.autocommit = False

    def begin_snapshot(self, connection: Connection) -> None:
        self._lift_time_limit(connection)
        connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")

    def begin_schema_change(self, connection: Connection) -> None:
        connection.execute(sql.select(sql.func.pg_advisory_xact_lock(_SCHEMA_LOCK_ID)))
        self._lift_time_limit(connection)

    def erase_deleted(self) -> None:
        """PostgreSQL reuses the space of deleted rows in its own time, and has no way to hurry."""

    def close(self) -> None:
        self._closed.set()
        self.engine.dispose()

    def _seconds_until_stalled(self) -> float:
        return self._last_turn_at + _STALLED_SECONDS - monotonic()

    def _lift_time_limit(self, connection: Connection) -> None:
        self._watchdog.release(connection.info["pool_record"])

    def _connect(self, _: object, __: object, arguments: Any, options: Any) -> Any:
        started = monotonic()
        try:
            return psycopg.connect(*arguments, **options)
        except psycopg.OperationalError:
            if monotonic() - started > _SILENT_SECONDS:
                raise self._note_silence() from None
            raise

    def _ping(self, raw: Any, record: Any, _: object) -> None:
        """Check a connection that is leaving the pool, and start its transaction's time limit."""
        self._watchdog.watch(record, raw.fileno(), _SILENT_SECONDS)
        try:
            self.engine.dialect.do_ping(raw)
        except psycopg.Error as error:
            if not self._watchdog.release(record):
                raise self._note_silence() from None
            # The host was restarted, so the pool opens a new connection.
            raise DisconnectionError from error
        self._watchdog.release(record)
        self._watchdog.watch(record, raw.fileno(), _TRANSACTION_SECONDS)
        record.info["pool_record"] = record

    def _note_silence(self) -> DatabaseUnavailable:
        if self._silence.acquire(blocking=False):
            log.error("The database does not answer.")
            Thread(target=self._wait_for_answer, daemon=True).start()
        return DatabaseUnavailable(SILENT)

    def _wait_for_answer(self) -> None:
        """Try new connections until one works or fails quickly. Neither would hold up a page."""
        try:
            while not self._closed.is_set():
                self.engine.dispose()
                if not self._is_still_silent():
                    return
        finally:
            self._silence.release()

    def _is_still_silent(self) -> bool:
        try:
            self.engine.connect().close()
        except DatabaseUnavailable:
            # Only `_note_silence` makes this error.
            return True
        except SQLAlchemyError:
            return False
        return False


def _parse(address: str) -> tuple[sql.URL, dict[str, Any]]:
    """Return SQLAlchemy's URL and the driver's options. SQLAlchemy cannot read several hosts."""
    defaults = _DEFAULT_OPTIONS
    if several := _SEVERAL_HOSTS.search(address):
        address = address[: several.start()] + address[several.end() :]
        hosts = [urlsplit(f"//{host}") for host in several[0].split(",")]
        defaults = defaults | {
            "host": ",".join(unquote(host.hostname or "") for host in hosts),
            "port": ",".join(str(host.port or "") for host in hosts),
            # Otherwise the first host is used even if it is a read-only standby.
            "target_session_attrs": "read-write",
        }
    url = sql.make_url(address)
    options = {name: value for name, value in defaults.items() if name not in url.query}
    return url, options | _REQUIRED_OPTIONS
