"""An overview keeps its results by kind of dice, so the stored ones are worked out again."""

from alembic import op

revision, down_revision = "3", "2"


def upgrade() -> None:
    op.execute("UPDATE logbooks SET overview = NULL")
