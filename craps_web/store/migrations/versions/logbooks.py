"""Create the tables for logbooks."""

from secrets import token_hex

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Text

revision, down_revision = "1", None


def _entry_key() -> list[Column[str] | Column[int]]:
    return [
        Column("logbook", Text, ForeignKey("logbooks.id", ondelete="CASCADE"), primary_key=True),
        Column("id", Text, primary_key=True),
        Column("part", BigInteger, primary_key=True),
    ]


def upgrade() -> None:
    site = op.create_table("site", Column("id", Text, primary_key=True))
    op.bulk_insert(site, [{"id": token_hex(6)}])
    op.create_table(
        "logbooks",
        Column("id", Text, primary_key=True),
        Column("key_hash", Text, nullable=False, unique=True),
        Column("version", BigInteger, nullable=False),
        Column("size", BigInteger, nullable=False),
        Column("is_shared", Boolean, nullable=False),
        Column("overview", Text),
    )
    texts = ("day", "kind", "dice", "label", "strategy")
    counts = ("number", "rolls", "sevens", "longest_hand", "size")
    op.create_table(
        "entries",
        *_entry_key(),
        *(Column(name, Text, nullable=False) for name in texts),
        *(Column(name, BigInteger, nullable=False) for name in counts),
        Column("is_open", Boolean, nullable=False),
        Column("net", BigInteger),
        Column("expected", BigInteger),
        Column("json", Text, nullable=False),
    )
    op.create_index("entries_in_order", "entries", ["logbook", "day", "number"])
    op.create_table("deleted", *_entry_key())
