"""The HTTP status of a page that shows a refusal."""

from ..errors import Refusal
from ..friends.shared_table import NotYours
from ..game.seat_state import StalePage
from ..store.errors import NoEntry, NoTable, Unavailable
from .action_form import SentTwice
from .hosting.bodies import TooLarge
from .hosting.jobs import Busy

_STATUSES: dict[type[Refusal], int] = {
    NotYours: 403,
    NoEntry: 404,
    NoTable: 404,
    StalePage: 409,
    SentTwice: 409,
    TooLarge: 413,
    Busy: 503,
    Unavailable: 503,
}


def status_of(refusal: Refusal | None) -> int:
    if refusal is None:
        return 200
    return _STATUSES.get(type(refusal), 422)
