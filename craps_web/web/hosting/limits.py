"""How much a request may ask for, so that the table keeps answering."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import BoundedSemaphore

from flask import Flask, current_app, request

MAX_TEXT = 8 * 1024 * 1024
#: A form can hold one full text and the upload that replaces it, and a browser doubles line ends.
MAX_BODY = 2 * MAX_TEXT + 2 * 1024 * 1024
_MAX_GAME_FORM = 256 * 1024
_TAKE_TEXTS = ("score", "lab", "fairness")

RETRY_SECONDS = 5
LONG_LIST_ADVICE = "The command craps-web score takes a list of any length."


class Busy(ValueError):
    def __init__(self) -> None:
        super().__init__("The server is busy with other large jobs. Try again in a few seconds.")


class TooLarge(ValueError):
    status = 413

    def __init__(self) -> None:
        super().__init__(
            f"That is more than {MAX_TEXT >> 20} MB, the limit of this page. {LONG_LIST_ADVICE}"
        )


def init_app(app: Flask) -> None:
    app.extensions["large_jobs"] = BoundedSemaphore(app.config["LARGE_JOBS"])
    app.before_request(_limit_body)


def _limit_body() -> None:
    if request.method != "POST":
        return
    if request.blueprint not in _TAKE_TEXTS:
        request.max_content_length = _MAX_GAME_FORM
    if request.content_length is None and request.form:
        # Some servers cut a chunked body off at the limit. Reading past it raises the 413.
        request.stream.read(1)


@contextmanager
def large_job(is_large: bool = True) -> Iterator[None]:
    """Take one of the few places for slow work, or raise Busy at once."""
    places: BoundedSemaphore = current_app.extensions["large_jobs"]
    if is_large and not places.acquire(blocking=False):
        raise Busy
    try:
        yield
    finally:
        if is_large:
            places.release()
