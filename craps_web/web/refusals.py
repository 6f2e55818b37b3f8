"""The status of a page that says no."""

from ..errors import Refusal
from ..friends.shared_table import NotYours
from ..store.errors import NoEntry, NoTable, Unavailable
from .hosting.bodies import TooLarge
from .hosting.jobs import Busy


class Stale(Refusal):
    """A press that something else has got ahead of."""


class StaleForm(Stale):
    """A form drawn for an earlier turn. `again` is the very press that ended that turn."""

    def __init__(self, again: bool) -> None:
        super().__init__(
            "That press came twice and was made once: the second was out of date."
            if again
            else "That page was out of date. Your earlier presses stand, but this one was not made."
        )


_STATUSES = {NotYours: 403, NoEntry: 404, NoTable: 404, Stale: 409, StaleForm: 409}
_STATUSES |= {TooLarge: 413, Busy: 503, Unavailable: 503}


def status_of(refusal: Refusal | None) -> int:
    if refusal is None:
        return 200
    return _STATUSES.get(type(refusal), 422)
