"""Clear the stored overviews, whose format has changed. Each is recalculated when next read."""

from alembic import op

revision, down_revision = "3", "2"


def upgrade() -> None:
    op.execute("UPDATE logbooks SET overview = NULL")
