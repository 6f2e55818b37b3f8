"""The `Backend` for a SQLite file."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from pathlib import Path
from threading import Lock
from typing import Any

import sqlalchemy as sql
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from .errors import DatabaseUnavailable
from .failures import TOO_BUSY, error_code

#: How long to wait for a connection, or for a lock that another transaction holds.
_WAIT_SECONDS = 5
#: How long to wait for readers before emptying the write-ahead log. Writers wait meanwhile.
_ERASE_WAIT_SECONDS = 0.25
_WRITE_AHEAD_ATTEMPTS = 100
#: Once opened, all of them stay open. Opening one takes much longer than the query of a poll.
_CONNECTIONS = 15


class SQLite:
    first_statement = sql.text("SELECT version_num, id FROM alembic_version, site")

    def __init__(self, address: str) -> None:
        url = sql.make_url(address)
        #: This is None if the address has options, which may make it a URI instead of a path.
        self.file = None if url.query else Path(url.database or "")
        # Hiding the parameters keeps players' names and notes out of the log.
        self.engine = sql.create_engine(
            url,
            hide_parameters=True,
            pool_size=_CONNECTIONS,
            max_overflow=0,
            pool_timeout=_WAIT_SECONDS,
            connect_args={"timeout": _WAIT_SECONDS},
        )
        sql.event.listen(self.engine, "do_connect", self._make_private_file)
        sql.event.listen(self.engine, "connect", _set_up_connection)
        # SQLite waits for its lock by sleeping and retrying, which can starve a writer. So the
        # writers of one process wait for this lock first.
        self._write_lock = Lock()
        self._log_has_deleted_text = False

    def exists(self) -> bool:
        return self.file is None or self.file.exists()

    @contextmanager
    def turn(self, is_writing: bool) -> Iterator[None]:
        if not is_writing:
            yield
            return
        if not self._write_lock.acquire(timeout=_WAIT_SECONDS):
            raise DatabaseUnavailable(TOO_BUSY)
        try:
            yield
            if self._log_has_deleted_text:
                self.erase_deleted()
        finally:
            self._write_lock.release()

    def without_transaction(self, raw: Any) -> AbstractContextManager[None]:
        # SQLite's driver begins a transaction only before a write.
        return nullcontext()

    def begin_snapshot(self, connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN")

    def begin_schema_change(self, connection: Connection) -> None:
        _enable_write_ahead_log(connection)
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    def erase_deleted(self) -> None:
        """Copy the write-ahead log into the main file, and empty the log.

        `secure_delete` overwrites deleted text, but the log still has the earlier pages. If a long
        reader such as a backup is in the way, each later write tries again.
        """
        if not (self.file and self.file.exists()):
            return
        self._log_has_deleted_text = True
        with (
            suppress(sqlite3.Error),
            closing(sqlite3.connect(self.file, timeout=_ERASE_WAIT_SECONDS)) as connection,
        ):
            was_blocked = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
            self._log_has_deleted_text = bool(was_blocked)

    def close(self) -> None:
        # SQLite merges its log when the last connection closes. But several processes that close
        # together may each take another for the last one.
        self.erase_deleted()
        self.engine.dispose()

    def set_aside(self) -> Path:
        """Move a damaged database out of the way, and return its new path."""
        assert self.file
        self.engine.dispose()
        new_name = f"{self.file}.damaged-{time.strftime('%Y%m%d-%H%M%S')}"
        for suffix in ("", "-wal", "-shm"):
            with suppress(FileNotFoundError):
                Path(f"{self.file}{suffix}").rename(new_name + suffix)
        return Path(new_name)

    def _make_private_file(self, *_: object) -> None:
        """Create the database's file so that only its owner can read it, unless it exists.

        SQLite gives its journal files the same permissions.
        """
        # Closing a file that this process has open already would drop SQLite's locks on it.
        if self.file and not self.file.exists():
            self.file.parent.mkdir(parents=True, exist_ok=True)
            os.close(os.open(self.file, os.O_CREAT | os.O_WRONLY, 0o600))


def _set_up_connection(raw: Any, _: object) -> None:
    raw.executescript("PRAGMA foreign_keys=ON; PRAGMA secure_delete=ON;")


def _enable_write_ahead_log(connection: Connection) -> None:
    """Switch SQLite to write-ahead logging, in which readers never wait for a writer.

    The switch fails at once if the database is locked, so it is retried.
    """
    for attempt in range(1, _WRITE_AHEAD_ATTEMPTS + 1):
        try:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            return
        except DBAPIError as error:
            is_locked = error_code(error).startswith("SQLITE_BUSY")
            if not is_locked or attempt == _WRITE_AHEAD_ATTEMPTS:
                raise
            time.sleep(_WAIT_SECONDS / _WRITE_AHEAD_ATTEMPTS)
