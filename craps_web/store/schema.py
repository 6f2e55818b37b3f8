"""The database's tables in the current schema.

Every change needs a revision in migrations/. A test checks that the revisions produce this schema.
"""

import sqlalchemy as sql
from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Index, Text

#: The number of the latest revision in migrations/.
VERSION = 3

metadata = sql.MetaData()


def _columns(kind: type[sql.types.TypeEngine], names: str) -> list[Column]:  # type: ignore[type-arg]
    """Return a NOT NULL column of this type for each of the space-separated names."""
    return [Column(name, kind, nullable=False) for name in names.split()]


#: This table has one row, whose random id distinguishes this database from any other.
site = sql.Table("site", metadata, Column("id", Text, primary_key=True))

logbooks = sql.Table(
    "logbooks",
    metadata,
    Column("id", Text, primary_key=True),
    Column("key_hash", Text, nullable=False, unique=True),
    *_columns(BigInteger, "version size"),
    # Whether the logbook's private link has been opened on another device.
    *_columns(Boolean, "is_shared"),
    # The `Overview` as JSON. It is updated at each change, so a large logbook's page is as fast
    # as a small one's. If it is NULL, it is recalculated when it is next read.
    Column("overview", Text),
)

#: An entry's JSON, with a column for each field of `EntrySummary`.
entries = sql.Table(
    "entries",
    metadata,
    Column("logbook", Text, ForeignKey("logbooks.id", ondelete="CASCADE"), primary_key=True),
    Column("id", Text, primary_key=True),
    Column("part", BigInteger, primary_key=True),
    *_columns(Text, "day kind dice label strategy"),
    *_columns(BigInteger, "number rolls sevens longest_hand size"),
    *_columns(Boolean, "is_open"),
    Column("net", BigInteger),
    Column("expected", BigInteger),
    *_columns(Text, "json"),
    Index("entries_in_order", "logbook", "day", "number"),
)

#: The games that the player has deleted, so that a later automatic save does not restore them.
deleted = sql.Table(
    "deleted",
    metadata,
    Column("logbook", Text, ForeignKey("logbooks.id", ondelete="CASCADE"), primary_key=True),
    Column("id", Text, primary_key=True),
    Column("part", BigInteger, primary_key=True),
)

tables = sql.Table(
    "tables",
    metadata,
    Column("code", Text, primary_key=True),
    *_columns(BigInteger, "version"),
    Column("used_at", BigInteger, nullable=False, index=True),
    # A random value that is replaced at each change. Unlike the version, it cannot repeat after a
    # backup is restored.
    *_columns(Text, "mark"),
    *_columns(Boolean, "is_closed"),
    *_columns(Text, "json"),
)

seats = sql.Table(
    "seats",
    metadata,
    Column("code", Text, ForeignKey("tables.code", ondelete="CASCADE"), primary_key=True),
    Column("number", BigInteger, primary_key=True),
    Column("holder", Text, nullable=False, index=True),
    # The logbook that gets the seat's entry, even if the player is away when the table closes.
    Column("logbook", Text, ForeignKey("logbooks.id", ondelete="SET NULL"), index=True),
    *_columns(Text, "json"),
)
