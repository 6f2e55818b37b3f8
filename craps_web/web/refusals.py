"""The status of a page that says no."""

from ..errors import Refusal
from ..store.errors import Unavailable
from .hosting.bodies import TooLarge
from .hosting.jobs import Busy


class StaleForm(Refusal):
    """A form drawn for an earlier turn. `again` is the very press that ended that turn."""

    def __init__(self, again: bool) -> None:
        super().__init__(
            "That press came twice and was made once: the second was out of date."
            if again
            else "That page was out of date. Your earlier presses stand, but this one was not made."
        )


def status_of(refusal: Refusal | None) -> int:
    if refusal is None:
        return 200
    return {StaleForm: 409, TooLarge: 413, Busy: 503, Unavailable: 503}.get(type(refusal), 422)
