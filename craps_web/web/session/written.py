"""The cookies that this process wrote last, with their games, as most come straight back.

It only saves time: a cookie that is not here is read, and gives the same game.
"""

from collections import OrderedDict
from threading import Lock
from typing import Any, NamedTuple

from ...game.solo import Game

#: A game and its stored form take a few tens of kilobytes.
MOST_COOKIES = 100


class Held(NamedTuple):
    """What a cookie holds. Neither part is ever changed."""

    session: dict[str, Any]
    game: Game


class Written:
    def __init__(self) -> None:
        self._held: OrderedDict[str, Held] = OrderedDict()
        self._lock = Lock()

    def find(self, cookie: str) -> Held | None:
        """By its whole text, signature and all."""
        return self._held.get(cookie)

    def note(self, cookie: str, held: Held, instead_of: str) -> None:
        with self._lock:
            self._held.pop(instead_of, None)
            self._held[cookie] = held
            if len(self._held) > MOST_COOKIES:
                self._held.popitem(last=False)
