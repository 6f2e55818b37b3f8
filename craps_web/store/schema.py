"""The tables as they are now. Each change needs a revision in migrations/, and a test compares."""

import sqlalchemy as sql
from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Index, Text

#: The latest revision.
VERSION = 3

metadata = sql.MetaData()


def _columns(kind: type[sql.types.TypeEngine], names: str) -> list[Column]:  # type: ignore[type-arg]
    return [Column(name, kind, nullable=False) for name in names.split()]


#: One row, whose random id tells this database from any other.
site = sql.Table("site", metadata, Column("id", Text, primary_key=True))

logbooks = sql.Table(
    "logbooks",
    metadata,
    Column("id", Text, primary_key=True),
    Column("key_hash", Text, nullable=False, unique=True),
    *_columns(BigInteger, "version size"),
    # Its link has been opened on another device.
    *_columns(Boolean, "is_shared"),
    # Worked out at each change, so that its page takes the same time at any size.
    Column("overview", Text),
)

#: The columns of `EntrySummary`, and the entry itself.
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

#: Entries that a later filing must not bring back.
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
    # Drawn at each change. Unlike the version, it cannot come again after a restored backup.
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
    # Where the seat is filed, even if its player is not there when the table closes.
    Column("logbook", Text, ForeignKey("logbooks.id", ondelete="SET NULL"), index=True),
    *_columns(Text, "json"),
)
