"""Slow work gets one of a few places and a budget of time, so that the table keeps answering."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from threading import BoundedSemaphore
from time import monotonic
from typing import NamedTuple, TypeVar

from flask import Flask, current_app, request

from ...errors import Refusal

RETRY_SECONDS = 5

_Item = TypeVar("_Item")


class Busy(Refusal):
    def __init__(self) -> None:
        super().__init__("The server is busy with other large jobs. Try again in a few seconds.")


class Job(NamedTuple):
    #: The command that does the same work with no limit.
    command: str
    seconds: float
    started: float
    client_has_left: Callable[[], bool]

    def check(self) -> None:
        if monotonic() - self.started > self.seconds or self.client_has_left():
            raise Refusal(
                f"That takes more than {self.seconds} seconds, the limit of this page. "
                f"The command craps-web {self.command} takes as long as it needs."
            )

    def paced(self, items: Iterable[_Item]) -> Iterator[_Item]:
        """The items, for as long as there is time."""
        for item in items:
            self.check()
            yield item


def init_app(app: Flask) -> None:
    app.extensions["large_jobs"] = BoundedSemaphore(app.config["LARGE_JOBS"])


@contextmanager
def job(command: str, is_large: bool = True) -> Iterator[Job]:
    """A large job takes one of the places, or raises Busy at once."""
    places: BoundedSemaphore = current_app.extensions["large_jobs"]
    if is_large and not places.acquire(blocking=False):
        raise Busy
    has_left = request.environ.get("waitress.client_disconnected", lambda: False)
    try:
        yield Job(command, current_app.config["JOB_SECONDS"], monotonic(), has_left)
    finally:
        if is_large:
            places.release()
