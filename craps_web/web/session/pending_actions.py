"""Actions that were made, but whose responses may not have reached the browser.

Without the script, a second tap cancels the browser's wait for the first tap's response, and so
for the new cookie. The second request then comes with the old cookie, and would silently replace
the first action. This record lets the server notice that.
"""

from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache

#: A stored game takes a few kilobytes, and the fullest one a few tens.
MAX_BROWSERS = 500


class PendingAction(NamedTuple):
    #: A hash of the cookie that the action came with.
    old_cookie: int
    fingerprint: str
    #: The game after the action, in its stored form.
    game: bytes


class PendingActions:
    """The latest action of each of the most recent browsers, in this process only."""

    def __init__(self) -> None:
        self._latest: LRUCache[str, PendingAction] = LRUCache(MAX_BROWSERS)
        self._lock = Lock()

    def made_on(self, browser: str, cookie: int) -> PendingAction | None:
        """Return an action that was already made on this very cookie, if there is one."""
        with self._lock:
            return self._made_on(browser, cookie)

    def add(
        self, browser: str, action: PendingAction, known: PendingAction | None
    ) -> PendingAction | None:
        """Record the action, unless another thread has recorded one since `known` was read.

        Returns that other action, which then stands in place of this one.
        """
        with self._lock:
            other = self._made_on(browser, action.old_cookie)
            if other and other is not known:
                return other
            self._latest[browser] = action
        return None

    def forget(self, browser: str) -> None:
        with self._lock:
            self._latest.pop(browser, None)

    def _made_on(self, browser: str, cookie: int) -> PendingAction | None:
        action = self._latest.get(browser)
        return action if action and action.old_cookie == cookie else None
