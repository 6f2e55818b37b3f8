"""The status of a page that says no."""

from ..errors import Refusal
from .hosting.bodies import TooLarge
from .hosting.jobs import Busy


class StaleForm(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "That page was out of date, so nothing was changed. This is your game as it stands."
        )


def status_of(refusal: Refusal | None) -> int:
    if refusal is None:
        return 200
    return {StaleForm: 409, TooLarge: 413, Busy: 503}.get(type(refusal), 422)
