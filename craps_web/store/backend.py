"""What `Database` needs from each kind of database."""

from contextlib import AbstractContextManager
from typing import Any, Protocol

from sqlalchemy import Connection, Engine, TextClause


class Backend(Protocol):
    engine: Engine
    #: The first statement of every transaction. Its first two columns are the schema's version
    #: and the database's id.
    first_statement: TextClause

    def exists(self) -> bool:
        """Return False if connecting would create the database."""

    def turn(self, is_writing: bool) -> AbstractContextManager[None]:
        """Wait until this thread may use the database, or raise DatabaseUnavailable."""

    def without_transaction(self, raw: Any) -> AbstractContextManager[None]:
        """Let the driver's connection run a query with no BEGIN before it and no ROLLBACK after."""

    def begin_snapshot(self, connection: Connection) -> None:
        """Begin a transaction that sees one moment's data, however long it lasts."""

    def begin_schema_change(self, connection: Connection) -> None:
        """Begin a transaction of any length, during which no other process changes the schema."""

    def erase_deleted(self) -> None:
        """Remove from the disk, as far as is possible, what committed transactions deleted."""

    def close(self) -> None:
        """Close the idle connections. A later transaction opens a new one."""
