"""Transactions, on SQLite or PostgreSQL."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from functools import cache
from threading import Lock
from typing import Any

import sqlalchemy as sql
from sqlalchemy import Connection
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

from . import failures, schema, upgrades
from .backend import Backend
from .errors import DatabaseUnavailable
from .sqlite import SQLite


class Database:
    """A pool of connections to one database.

    It connects and upgrades the schema at the first transaction, and again after any failure.
    `max_bytes` is the most that the entries of all logbooks may take together. Creating it, and
    every method but `close`, raises DatabaseUnavailable if the database fails.
    """

    def __init__(self, url: str, max_bytes: int) -> None:
        self.max_bytes = max_bytes
        self.is_sqlite = url.startswith("sqlite")
        try:
            self.backend = _backend(url, self.is_sqlite)
        except (ArgumentError, ValueError):
            # The error's own message is not logged, because it may quote the password.
            raise DatabaseUnavailable(failures.BAD_ADDRESS) from None
        self.engine = self.backend.engine
        self._is_ready = False
        self._setup_lock = Lock()
        self._compiled = cache(lambda query: str(query.compile(self.engine)))

    def reading(self) -> AbstractContextManager[Connection]:
        """Open a transaction, in which `connection.info["site"]` is the database's id."""
        return self._transaction(is_writing=False)

    def writing(self) -> AbstractContextManager[Connection]:
        """Open a transaction that will write.

        To read a row and then change it, first UPDATE that row. The UPDATE takes the lock on both
        SQLite and PostgreSQL. Without it, two writers can silently overwrite each other.
        """
        return self._transaction(is_writing=True)

    @contextmanager
    def deleting(self) -> Iterator[Connection]:
        """Like `writing`, and afterwards erase from the disk what was deleted or replaced."""
        with self.writing() as connection:
            yield connection
        self.backend.erase_deleted()

    @contextmanager
    def connection(self) -> Iterator[Connection]:
        """Connect without looking at the schema. The caller begins and commits a transaction."""
        with self._turn(is_writing=False), self.engine.connect() as connection:
            yield connection

    def fetch_scalar(self, query: sql.Select[Any], **parameters: str) -> Any:
        """Return the first value that the query selects, or None.

        This is for frequent polls. It calls the driver directly, which is much faster than a
        transaction. Give the parameters in the order in which the query uses them.
        """
        if not self._is_ready:
            with self.reading() as connection:
                return connection.scalar(query, parameters)
        with (
            self._turn(is_writing=False),
            closing(self.engine.raw_connection()) as raw,
            self.backend.without_transaction(raw.driver_connection),
            closing(raw.cursor()) as cursor,
        ):
            cursor.execute(
                self._compiled(query), [*parameters.values()] if self.is_sqlite else parameters
            )
            return next((row[0] for row in cursor.fetchall()), None)

    def close(self) -> None:
        """Close the connections. A SQLite database is then whole in its one file."""
        self.backend.close()

    @contextmanager
    def _transaction(self, is_writing: bool) -> Iterator[Connection]:
        with self._turn(is_writing), self.engine.connect() as connection:
            if not self._is_ready:
                self._set_up(connection)
            with connection.begin():
                # The version is checked every time, because another server may have upgraded it.
                version, site_id, *_ = connection.execute(self.backend.first_statement).one()
                upgrades.checked_version(version)
                connection.info["site"] = site_id
                yield connection

    @contextmanager
    def _turn(self, is_writing: bool) -> Iterator[None]:
        """Wait for this thread's turn, and turn the database's errors into DatabaseUnavailable."""
        try:
            with self.backend.turn(is_writing):
                yield
        except (SQLAlchemyError, self.engine.dialect.loaded_dbapi.Error, OSError) as error:
            self._is_ready = False
            raise failures.unavailable(error) from None

    def _set_up(self, connection: Connection) -> None:
        with self._setup_lock:
            if upgrades.schema_version(connection) < schema.VERSION:
                self.backend.begin_schema_change(connection)
                upgrades.upgrade(connection)
            connection.commit()
            self._is_ready = True


def _backend(url: str, is_sqlite: bool) -> Backend:
    if is_sqlite:
        return SQLite(url)
    # PostgreSQL's driver is an optional dependency.
    from .postgresql import PostgreSQL

    return PostgreSQL(url)
