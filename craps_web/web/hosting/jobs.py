"""Work whose cost a user decides runs in a worker, which has limits of time and memory."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from queue import Empty
from threading import BoundedSemaphore
from time import monotonic
from typing import Any, TypeVar

from flask import Flask, current_app, g, request

from ...errors import Refusal
from .bodies import PAGES_WITH_TEXTS
from .workers import EXITED, MAX_MEGABYTES, Worker, idle_workers

RETRY_SECONDS = 5
#: So many quick jobs may run beside the large ones. One that takes longer has become large.
_MAX_QUICK_JOBS, _MAX_QUICK_SECONDS = 2, 2
#: For each page with jobs, the command that does the same work with no limit.
_COMMAND_FOR_PAGE = {"score": "score", "lab": "lab", "fairness": "verify", "simulate": "simulate"}

_Result = TypeVar("_Result")


class Stopped(Refusal):
    """A job that was not finished, through no mistake in what was sent."""


class Busy(Stopped):
    def __init__(self) -> None:
        super().__init__("The server is busy with other large jobs. Try again in a few seconds.")


def _over_limit(limit: str) -> Stopped:
    command = (
        "plan" if request.endpoint == "lab.plan" else _COMMAND_FOR_PAGE.get(request.blueprint or "")
    )
    advice = f" The command craps-web {command} takes as much as it needs." if command else ""
    return Stopped(f"That takes more than {limit}, the limit of this page.{advice}")


def init_app(app: Flask) -> None:
    app.extensions["large_jobs"] = BoundedSemaphore(app.config["LARGE_JOBS"])
    app.extensions["quick_jobs"] = BoundedSemaphore(_MAX_QUICK_JOBS)
    app.extensions["is_cold"] = True
    app.before_request(_warm_up)


def _warm_up() -> None:
    """A worker starts while the visitor fills in the form."""
    if request.blueprint in PAGES_WITH_TEXTS and current_app.extensions.pop("is_cold", False):
        idle_workers.append(_take_worker())


def run(work: Callable[..., _Result], *given: Any, is_large: bool = False) -> _Result:
    """`work(*given)`, or its Refusal, or Stopped. A request's jobs share `job_seconds`."""
    seconds = current_app.config["JOB_SECONDS"]
    deadline = g.setdefault("deadline", monotonic() + seconds)
    too_slow = _over_limit(f"{seconds} second{'s' * (seconds != 1)}")
    has_left = request.environ.get("waitress.client_disconnected", lambda: False)

    def wait(worker: Worker, until: float) -> Any:
        while monotonic() < deadline and not has_left():
            with suppress(Empty):
                return worker.answers.get(timeout=0.1)
            if until < monotonic() < deadline:
                return None
        raise too_slow

    if monotonic() >= deadline:
        raise too_slow
    with ExitStack() as place:
        acquire_slot(place, is_large)
        worker, may_stay = _take_worker(), False
        try:
            if not worker.is_ready and wait(worker, deadline) == EXITED:
                raise RuntimeError("A worker process could not start.")
            worker.is_ready = True
            worker.send(partial(work, *given), deadline - monotonic())
            answer = wait(worker, deadline if is_large else monotonic() + _MAX_QUICK_SECONDS)
            if answer is None:
                place.close()
                acquire_slot(place, is_large=True)
                answer = wait(worker, deadline)
            if answer == EXITED:
                raise _over_limit(f"{MAX_MEGABYTES} MB of memory")
            made, may_stay = answer
        finally:
            (idle_workers.append if may_stay else Worker.end)(worker)
    if isinstance(made, Exception):
        raise made
    return made  # type: ignore[no-any-return]


def acquire_slot(place: ExitStack, is_large: bool) -> None:
    places: BoundedSemaphore = current_app.extensions["large_jobs" if is_large else "quick_jobs"]
    if not places.acquire(timeout=0 if is_large else 1):
        raise Busy
    place.callback(places.release)


def _take_worker() -> Worker:
    with suppress(IndexError):
        while not (worker := idle_workers.pop()).is_alive:
            worker.end()
        return worker
    return Worker()
