"""Connections and transactions, on SQLite or PostgreSQL, and the schema's upgrade."""

import logging
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any

import sqlalchemy as sql
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from . import schema
from .errors import DatabaseUnavailable

#: How long to wait for a connection, or for a lock that another transaction holds.
_WAIT_SECONDS = 5
#: The id of the PostgreSQL lock that is held during an upgrade. It is "craps" in ASCII.
_SCHEMA_LOCK_ID = 0x6372617073
_VERSION_AND_SITE_ID = sql.text("SELECT version_num, id FROM alembic_version, site")
_WRITE_AHEAD_ATTEMPTS = 100
_UNAVAILABLE = "The server cannot load or save anything right now"
#: What to tell the player for each of SQLite's error names and PostgreSQL's error codes.
_CAUSES = {
    "its disk is full": ("SQLITE_FULL", "53100"),
    "its disk is full or failing": ("SQLITE_IOERR",),
    "its database is read-only": ("SQLITE_READONLY", "25006"),
    "its database is too busy": ("SQLITE_BUSY", "55P03", "40P01"),
    "its database is damaged": ("SQLITE_CORRUPT", "SQLITE_NOTADB"),
}

log = logging.getLogger(__name__)


class Database:
    """A pool of connections to one database.

    It connects and upgrades the schema at the first transaction, and again after any failure.
    `max_bytes` is the most that the entries of all logbooks may take together.
    """

    def __init__(self, url: str, max_bytes: int) -> None:
        self.max_bytes = max_bytes
        self._url = sql.make_url(url)
        self._is_ready = False
        self._setup_lock = Lock()
        self.is_sqlite = self._url.get_backend_name() == "sqlite"
        options: dict[str, Any] = (
            {"connect_args": {"timeout": _WAIT_SECONDS}}
            if self.is_sqlite
            else {"connect_args": {"connect_timeout": _WAIT_SECONDS}, "pool_pre_ping": True}
        )
        # Hiding the parameters keeps players' names and notes out of the log.
        self.engine = sql.create_engine(
            self._url, hide_parameters=True, pool_timeout=_WAIT_SECONDS, **options
        )
        sql.event.listen(self.engine, "connect", self._on_connect)
        self._compiled = cache(lambda query: str(query.compile(self.engine)))
        # SQLite waits for its lock by sleeping and retrying, which can starve a writer. So the
        # writers of one process wait for this lock first.
        self._write_lock = Lock() if self.is_sqlite else None

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Open a transaction, in which `connection.info["site"]` is the database's id.

        Raises DatabaseUnavailable if the database fails, or if a newer release has upgraded it.
        """
        try:
            if not self._is_ready:
                self._set_up()
            with self.engine.begin() as connection:
                # The version is checked every time, because another server may have upgraded it.
                version, connection.info["site"] = connection.execute(_VERSION_AND_SITE_ID).one()
                _refuse_newer_schema(version)
                yield connection
        except (SQLAlchemyError, sqlite3.Error, OSError) as error:
            self._is_ready = False
            raise _unavailable(error) from None

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """Open a transaction that will write. It raises DatabaseUnavailable as `reading` does.

        To read a row and then change it, first UPDATE that row. The UPDATE takes the lock on both
        SQLite and PostgreSQL. Without it, two writers can silently overwrite each other.
        """
        if self._write_lock and not self._write_lock.acquire(timeout=_WAIT_SECONDS):
            raise DatabaseUnavailable(f"{_UNAVAILABLE}: it is too busy.")
        try:
            with self.reading() as connection:
                yield connection
        finally:
            if self._write_lock:
                self._write_lock.release()

    def fetch_scalar(self, query: sql.Select[Any], **parameters: str) -> Any:
        """Return the first value that the query selects, or None.

        This is for frequent polls. It calls the driver directly, which is much faster than a
        transaction. Give the parameters in the order in which the query uses them.
        """
        if not self._is_ready:
            with self.reading() as connection:
                return connection.scalar(query, parameters)
        try:
            with closing(self.engine.raw_connection()) as raw, closing(raw.cursor()) as cursor:
                cursor.execute(
                    self._compiled(query), [*parameters.values()] if self.is_sqlite else parameters
                )
                return next((row[0] for row in cursor.fetchall()), None)
        except (SQLAlchemyError, self.engine.dialect.loaded_dbapi.Error) as error:
            self._is_ready = False
            raise _unavailable(error) from None

    def _on_connect(self, raw: Any, _: object) -> None:
        if self.is_sqlite:
            raw.executescript("PRAGMA foreign_keys=ON; PRAGMA secure_delete=ON;")
        else:
            raw.execute(f"SET lock_timeout = '{_WAIT_SECONDS}s'")
            raw.commit()

    def _set_up(self) -> None:
        with self._setup_lock:
            if self.is_sqlite and not self._url.query:
                _make_private_file(Path(self._url.database or ""))
            with self.engine.connect() as connection:
                if _needs_upgrade(connection):
                    self._upgrade(connection)
            self._is_ready = True

    def _upgrade(self, connection: Connection) -> None:
        # Alembic is slow to load, and is seldom needed.
        from alembic import command, config

        if self.is_sqlite:
            _enable_write_ahead_log(connection)
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.execute(sql.select(sql.func.pg_advisory_xact_lock(_SCHEMA_LOCK_ID)))
        # Another process may have upgraded the schema while this one waited for the lock.
        if _needs_upgrade(connection):
            settings = config.Config(attributes={"connection": connection})
            folder = str(Path(__file__).with_name("migrations")).replace("%", "%%")
            settings.set_main_option("script_location", folder)
            command.upgrade(settings, "head")
        connection.commit()


def _make_private_file(file: Path) -> None:
    """Create the database's file so that only its owner can read it, unless it exists.

    SQLite gives its journal files the same permissions.
    """
    # Closing a file that this process has open already would drop SQLite's locks on it.
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        os.close(os.open(file, os.O_CREAT | os.O_WRONLY, 0o600))


def _enable_write_ahead_log(connection: Connection) -> None:
    """Switch SQLite to write-ahead logging, in which readers never wait for a writer.

    The switch fails at once if the database is locked, so it is retried.
    """
    for attempt in range(1, _WRITE_AHEAD_ATTEMPTS + 1):
        try:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            return
        except DBAPIError as error:
            is_locked = _error_code(error).startswith("SQLITE_BUSY")
            if not is_locked or attempt == _WRITE_AHEAD_ATTEMPTS:
                raise
            time.sleep(_WAIT_SECONDS / _WRITE_AHEAD_ATTEMPTS)


def _needs_upgrade(connection: Connection) -> bool:
    if not sql.inspect(connection).has_table("alembic_version"):
        return True
    version = connection.execute(_VERSION_AND_SITE_ID).one()[0]
    _refuse_newer_schema(version)
    return int(version) < schema.VERSION


def _refuse_newer_schema(version: str) -> None:
    if not version.isdecimal() or int(version) > schema.VERSION:
        raise DatabaseUnavailable(
            f"{_UNAVAILABLE}: its database was upgraded by a newer release of this site, so this "
            "release will not touch it."
        )


def _error_code(error: BaseException) -> str:
    cause = getattr(error, "orig", error)
    return getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None) or ""


def _unavailable(error: BaseException) -> DatabaseUnavailable:
    """Log a database error, and return the error to show to the player."""
    # Only the first line is logged, because PostgreSQL's later lines quote the player's data.
    log.error("The database failed: %s", str(getattr(error, "orig", error)).partition("\n")[0])
    causes = (cause for cause, codes in _CAUSES.items() if _error_code(error).startswith(codes))
    cause = next(causes, "its database cannot be reached")
    return DatabaseUnavailable(f"{_UNAVAILABLE}: {cause}.")
