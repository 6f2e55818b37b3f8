"""Presses whose answers may not have arrived.

Without the script, a second press cancels the wait for the first one's answer, and so for its
cookie. It comes with the cookie from before, and would replace the first press unnoticed.
"""

from collections import OrderedDict
from threading import Lock
from typing import NamedTuple

#: A game's text takes a few kilobytes, and the fullest a few tens.
MOST_BROWSERS = 500


class PendingAction(NamedTuple):
    #: A checksum of the cookie that the press came with, and one of the press.
    cookie: int
    press: int
    #: The game after it, in its stored form as JSON.
    game: str


class PendingActions:
    """The latest press of each of the latest browsers, in this process."""

    def __init__(self) -> None:
        self._made: OrderedDict[str, PendingAction] = OrderedDict()
        self._lock = Lock()

    def missed_by(self, browser: str, cookie: int) -> PendingAction | None:
        """A press that was made on this very cookie."""
        made = self._made.get(browser)
        return made if made and made.cookie == cookie else None

    def note(
        self, browser: str, made: PendingAction, seen: PendingAction | None
    ) -> PendingAction | None:
        """Keep `made`, unless another thread got in since `seen`. Then give that one's press."""
        with self._lock:
            if (other := self.missed_by(browser, made.cookie)) and other is not seen:
                return other
            self._made[browser] = made
            self._made.move_to_end(browser)
            if len(self._made) > MOST_BROWSERS:
                self._made.popitem(last=False)
        return None

    def forget(self, browser: str) -> None:
        with self._lock:
            self._made.pop(browser, None)
