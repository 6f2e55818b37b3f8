"""Actions that were made, but whose responses may not have reached the browser.

Without the script, a second tap cancels the browser's wait for the first tap's response, and so
for the new cookie. The second request then comes with the old cookie, and would silently replace
the first action. This record lets the server notice that.
"""

from collections.abc import Callable
from threading import Lock
from typing import NamedTuple, cast

from cachetools import LRUCache
from flask import current_app, request, session

from ...game.seat_state import StalePage
from ..action_form import SentTwice
from ..responses import is_from_script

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


class OverlapGuard:
    """Lets one request's store notice an action that was already made on the request's cookie."""

    def __init__(
        self, cookie_name: str, cookie: str, adopt: Callable[[PendingAction], None]
    ) -> None:
        """`adopt` is called with such an action, now or in `record`. It must take over its game."""
        self._pending = cast(PendingActions, current_app.extensions["pending_actions"])
        self._browser = f"{cookie_name} {session.get('csrf_token')}"
        self._cookie = hash(cookie)
        self._adopt = adopt
        #: An action that was made on this cookie, and whose response the browser has missed.
        self._missed: PendingAction | None = None
        # The script waits for each response before it sends the next action, and a GET shows the
        # player the game that their cookie holds. Only other requests can have missed a response.
        self._may_overlap = request.method == "POST" and not is_from_script()
        if not self._may_overlap:
            self._pending.forget(self._browser)
        elif missed := self._pending.made_on(self._browser, self._cookie):
            self._missed = missed
            adopt(missed)

    def record(self, fingerprint: str, stored_game: Callable[[], bytes]) -> None:
        """Record this request's action. Raises a Refusal if another one came first."""
        if not self._may_overlap:
            return
        action = PendingAction(self._cookie, fingerprint, stored_game())
        if first := self._pending.add(self._browser, action, self._missed):
            self._missed = first
            self._adopt(first)
            raise SentTwice if first.fingerprint == fingerprint else StalePage
