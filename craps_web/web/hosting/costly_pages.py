"""Paces the pages that can take the server process itself much longer than a roll does.

Python runs one thread at a time, so such a page slows every other request while it is being made,
even if its heaviest work is a job. An address therefore has one costly page made at a time. While
other addresses are using the site, it also rests after each, so that most rolls meet no such page.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from math import inf
from threading import Timer
from time import monotonic, thread_time
from typing import NamedTuple

from flask import Flask, current_app, render_template, request
from flask.typing import ResponseReturnValue

from . import bodies
from .turns import Places, Turn
from .visitors import visitor_address
from .waiting import ServerBusy, turns, wait_for_turn

PAGE_PLACES = Places(count=4, per_address=1)
#: An address rests for this many times the processor time that its page took, up to the limit.
_REST_FACTOR = 4
_MAX_REST_SECONDS = 5
#: An address counts as using the site for this long after its latest request.
_ACTIVE_SECONDS = 60
#: The blueprints and the endpoints that always take a turn. Other views may call `take_turn`.
_COSTLY = frozenset(
    {"score", "lab", "simulate", "maths.ruin", "fairness", "strategy"}
    | {"logbook", "entry", "manage", "table_pages.keep", "table_pages.rolls", "table_pages.receipt"}
)
#: A request with a larger query and body takes a turn on any page. A bet is far smaller.
_MAX_CHEAP_REQUEST_BYTES = 8 * 1024
_TURN_KEY = "craps.page_turn"


class _PageTurn(NamedTuple):
    turn: Turn
    #: The processor time of the request's thread when the turn started.
    thread_time: float


class _RecentAddresses:
    """Remembers just enough to tell whether more than one address is using the site."""

    def __init__(self) -> None:
        self._latest_address: str | None = None
        self._latest_time = -inf
        #: The time of the latest request from any address but the latest one.
        self._other_time = -inf

    def note_request(self) -> None:
        address = visitor_address()
        if address != self._latest_address:
            self._latest_address, self._other_time = address, self._latest_time
        self._latest_time = monotonic()

    @property
    def are_several(self) -> bool:
        return monotonic() - self._other_time < _ACTIVE_SECONDS


def init_app(app: Flask) -> None:
    """Call this before anything that reads a form, because reading a large one is costly too."""
    app.extensions["recent_addresses"] = recent = _RecentAddresses()
    app.before_request(recent.note_request)
    app.before_request(_take_turn_if_costly)
    app.register_error_handler(ServerBusy, _busy_page)
    app.teardown_request(lambda _: _end_turn())


def take_turn() -> None:
    """Wait for this address's turn, and hold it until the request ends. Raises ServerBusy."""
    if _TURN_KEY not in request.environ:
        request.environ[_TURN_KEY] = _PageTurn(wait_for_turn(PAGE_PLACES), thread_time())


@contextmanager
def turn_given_up() -> Iterator[None]:
    """Let the address's other pages be made while this request only waits, as it does for a job."""
    had_turn = _TURN_KEY in request.environ
    _end_turn()
    try:
        yield
    finally:
        if had_turn:
            # A page that has come this far is finished even if it gets no turn.
            with suppress(ServerBusy):
                take_turn()


def _take_turn_if_costly() -> ResponseReturnValue | None:
    try:
        if request.blueprint in _COSTLY or request.endpoint in _COSTLY or _is_costly_to_read():
            take_turn()
    except ServerBusy as busy:
        # A blueprint's own error handler would render its costly page.
        return _busy_page(busy)
    return None


def _is_costly_to_read() -> bool:
    size = len(request.query_string) + (request.content_length or 0)
    # A body that is sent in chunks may have any size.
    return size > _MAX_CHEAP_REQUEST_BYTES or "HTTP_TRANSFER_ENCODING" in request.environ


def _busy_page(busy: ServerBusy) -> ResponseReturnValue:
    message = str(busy)
    if request.method == "POST":
        message += " Nothing was changed. Reload this page to send your form again."
    return render_template(
        "error.html", title="The server is busy", message=message, typed=bodies.typed_texts()
    ), 503


def _end_turn() -> None:
    page_turn: _PageTurn | None = request.environ.pop(_TURN_KEY, None)
    if page_turn is None:
        return
    if not current_app.extensions["recent_addresses"].are_several:
        turns().end(page_turn.turn)
        return
    # The address rests by keeping its place. This request's own response is not delayed.
    seconds = min(_REST_FACTOR * (thread_time() - page_turn.thread_time), _MAX_REST_SECONDS)
    rest = Timer(seconds, turns().end, [page_turn.turn])
    rest.daemon = True
    rest.start()
