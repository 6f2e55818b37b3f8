"""Create the tables that hold shared craps tables and their seats."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Text

revision, down_revision = "2", "1"


def upgrade() -> None:
    op.create_table(
        "tables",
        Column("code", Text, primary_key=True),
        Column("version", BigInteger, nullable=False),
        Column("used_at", BigInteger, nullable=False, index=True),
        Column("mark", Text, nullable=False),
        Column("is_closed", Boolean, nullable=False),
        Column("json", Text, nullable=False),
    )
    op.create_table(
        "seats",
        Column("code", Text, ForeignKey("tables.code", ondelete="CASCADE"), primary_key=True),
        Column("number", BigInteger, primary_key=True),
        Column("holder", Text, nullable=False, index=True),
        Column("logbook", Text, ForeignKey("logbooks.id", ondelete="SET NULL"), index=True),
        Column("json", Text, nullable=False),
    )
