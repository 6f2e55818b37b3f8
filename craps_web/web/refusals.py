"""The HTTP status of a page that shows a refusal."""

from ..errors import Refusal
from ..friends.shared_table import NotPermitted
from ..game.seat_state import StalePage
from ..store.errors import DatabaseUnavailable, NoEntry, NoTable
from .action_form import SentTwice
from .hosting.bodies import TooLarge
from .hosting.jobs import WorkerLost
from .hosting.rate_limits import RateLimited
from .hosting.waiting import ServerBusy

_STATUSES: dict[type[Refusal], int] = {
    NotPermitted: 403,
    NoEntry: 404,
    NoTable: 404,
    StalePage: 409,
    SentTwice: 409,
    TooLarge: 413,
    RateLimited: 429,
    ServerBusy: 503,
    WorkerLost: 503,
    DatabaseUnavailable: 503,
}


def status_of(refusal: Refusal | None) -> int:
    if refusal is None:
        return 200
    return _STATUSES.get(type(refusal), 422)
