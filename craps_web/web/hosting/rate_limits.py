"""Limits on what one address may add to the database. Each server process counts for itself.

A class of 100 behind one address stays far below them. Bets, rolls, joins and polls have none.
"""

from math import ceil
from threading import Lock
from time import time
from typing import TYPE_CHECKING, NamedTuple, cast

from flask import Response, after_this_request, current_app

from ...errors import Refusal
from .visitors import visitor_address

if TYPE_CHECKING:
    from limits.strategies import MovingWindowRateLimiter

_KB = 1024
_HOUR = 60 * 60


class Allowance(NamedTuple):
    amount: int
    hours: int
    #: This completes "Your network has reached this site's limit of ...".
    description: str


TABLES = Allowance(120, 1, "120 new tables an hour")
#: The next two count kilobytes. They are separate so that a neighbor's large import never stops
#: a game from being saved.
UPLOADS = Allowance(100 * _KB, 24, "100 MB a day of imported logbooks and saved lists")
SAVED_GAMES = Allowance(50 * _KB, 24, "50 MB a day of new logbooks, saved games and notes")

_create_lock = Lock()


class RateLimited(Refusal):
    def __init__(self, allowance: Allowance, seconds: int) -> None:
        super().__init__(
            f"Your network has reached this site's limit of {allowance.description}. "
            f"Try again in {_duration(seconds)}."
        )


def spend(allowance: Allowance, amount: int = 1) -> None:
    """Count `amount` against the visitor's allowance, or raise RateLimited and count nothing."""
    # The library is slow to load, and most visits never need it.
    from limits import RateLimitItemPerHour

    limit = RateLimitItemPerHour(allowance.amount, allowance.hours)
    key = allowance.description, visitor_address()
    if _limiter().hit(limit, *key, cost=amount):
        return
    seconds = max(ceil(_limiter().get_window_stats(limit, *key).reset_time - time()), 1)

    @after_this_request
    def add_retry_after(response: Response) -> Response:
        # The request may succeed after all, as when a roll is made but its game is not saved.
        if response.status_code == 429:
            response.headers["Retry-After"] = str(seconds)
        return response

    raise RateLimited(allowance, seconds)


def spend_on_upload(size: int) -> None:
    spend(UPLOADS, ceil(size / _KB))


def spend_on_saved_game(size: int) -> None:
    spend(SAVED_GAMES, ceil(size / _KB))


def _limiter() -> "MovingWindowRateLimiter":
    from limits.storage import MemoryStorage
    from limits.strategies import MovingWindowRateLimiter

    with _create_lock:
        if "rate_limiter" not in current_app.extensions:
            current_app.extensions["rate_limiter"] = MovingWindowRateLimiter(MemoryStorage())
    return cast("MovingWindowRateLimiter", current_app.extensions["rate_limiter"])


def _duration(seconds: int) -> str:
    if seconds > _HOUR:
        return f"{ceil(seconds / _HOUR)} hours"
    return f"{ceil(seconds / 60)} minutes" if seconds > 60 else "a minute"
