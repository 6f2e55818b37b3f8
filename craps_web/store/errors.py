"""Why the store did not do it. These need no SQLAlchemy, which is slow to load."""

from ..errors import Refusal


class Unavailable(Refusal):
    """The database is down, full, read-only or too new. The transaction was undone."""


class Full(Refusal):
    """A stated limit is reached."""
