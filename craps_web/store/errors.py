"""The store's errors. They have a module of their own so that they load without SQLAlchemy."""

from ..errors import Refusal


class DatabaseUnavailable(Refusal):
    """The database is down, full, read-only or too new. The transaction was rolled back."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"The server cannot load or save anything right now: {cause}.")
        #: A clause such as "its disk is full".
        self.cause = cause


class StorageFull(Refusal):
    """A logbook or the server has reached one of its limits on size."""


class NoEntry(Refusal):
    def __init__(self) -> None:
        super().__init__("That entry is not in your logbook. It may have been deleted.")


class NoTable(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "There is no table with that code here. Check the code: the table may also have "
            "closed long ago. "
            "If this site has several servers, they may not share one database."
        )
