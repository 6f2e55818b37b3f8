"""Why the store did not do it. These need no SQLAlchemy, which is slow to load."""

from ..errors import Refusal


class Unavailable(Refusal):
    """The database is down, full, read-only or too new. The transaction was undone."""


class Full(Refusal):
    """A stated limit is reached."""


class NoEntry(Refusal):
    def __init__(self) -> None:
        super().__init__("That entry is not in your logbook. It may have been deleted.")


class NoTable(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "There is no table with that code here. It may be mistyped, or have closed long ago. "
            "If this site has several servers, they may not share one database."
        )
