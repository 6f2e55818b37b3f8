"""Jobs: function calls that run in a worker process, under limits of time and memory.

Any work whose cost depends on what a user sends is run as a job. A running job holds a place.
There are a few places for large jobs and a few for quick ones, so that large jobs cannot block
quick ones.
"""

import logging
import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import Empty
from time import monotonic
from typing import Any, TypeVar

from flask import Flask, current_app, request

from . import costly_pages, waiting
from .bodies import LONG_TEXT_PAGES
from .turns import Places
from .waiting import JobStopped, ServerBusy, request_time, turns, wait_for_turn
from .workers import (
    MAX_MEGABYTES,
    JobMessage,
    JobProgress,
    JobReply,
    Worker,
    WorkerExit,
    WorkerMessage,
    idle_workers,
    take_worker,
)

#: The places for quick jobs, which are in addition to those for large jobs.
_QUICK_PLACES = Places(count=2, per_address=2)
#: A quick job that uses more processor time than this needs a large job's place to continue.
_MAX_QUICK_SECONDS = 2
#: A job has this long to finish before it gives way to another address, and most jobs do.
_GRACE_SECONDS = 1
#: How often a request checks on its running job.
_POLL_SECONDS = 0.1
#: For each blueprint that runs jobs, the command that does the same work with no limit.
_COMMAND_FOR_PAGE = {"score": "score", "lab": "lab", "fairness": "verify", "simulate": "simulate"}

_Result = TypeVar("_Result")

log = logging.getLogger("craps_web.jobs")


class WorkerLost(JobStopped):
    """A job's worker ended for a reason other than the job's limits."""

    def __init__(self) -> None:
        super().__init__(
            "The process that was doing this work on the server stopped unexpectedly. Try again."
        )


class _LostPlace(Exception):
    """The job must stop, wait for a place again, and then start from the beginning."""


def init_app(app: Flask) -> None:
    waiting.init_app(app)
    costly_pages.init_app(app)
    count = app.config["LARGE_JOBS"]
    app.extensions["large_places"] = Places(count, per_address=count)
    app.extensions["needs_first_worker"] = True
    app.before_request(_start_first_worker)


def max_threads_held(app: Flask) -> int:
    """Return how many of a server's threads can be holding a place or waiting for one."""
    places = (app.extensions["large_places"], _QUICK_PLACES, costly_pages.PAGE_PLACES)
    return waiting.WAITING_ROOM + sum(int(each.count) for each in places)


def _start_first_worker() -> None:
    """Start a worker on the first visit to a form that will need one, to save a wait later."""
    if request.blueprint not in LONG_TEXT_PAGES:
        return
    if current_app.extensions.pop("needs_first_worker", False):
        idle_workers.append(take_worker())


def run(work: Callable[..., _Result], *arguments: Any, is_large: bool = False) -> _Result:
    """Wait for a turn, call `work(*arguments)` in a worker process, and return its result.

    The function, its arguments and its result must all be picklable. The function may be stopped
    and called again, so it must change nothing outside its process. All the jobs of one request
    share the processor time that the `job_seconds` setting allows.

    Raises JobStopped if the job passes a limit, and its subclass ServerBusy if the job does not get
    its turn or its processor time soon enough. A Refusal from `work` is raised again here. Any
    other exception becomes a RuntimeError that holds the worker's traceback.
    """
    job = _Job(pickle.dumps(partial(work, *arguments)), is_large)
    with costly_pages.turn_given_up():
        reply = job.run()
    result = pickle.loads(reply.pickled_result)
    if isinstance(result, Exception):
        raise result
    return result  # type: ignore[no-any-return]


class _Job:
    """The server's side of one job."""

    def __init__(self, pickled_work: bytes, is_large: bool) -> None:
        self._pickled_work = pickled_work
        self._large_places: Places = current_app.extensions["large_places"]
        self._places = self._large_places if is_large else _QUICK_PLACES
        self._time = request_time()
        self._seconds_allowed = current_app.config["JOB_SECONDS"] - self._time.job_seconds

    def run(self) -> JobReply:
        if self._seconds_allowed <= 0:
            raise _out_of_time()
        bytes_held = max(len(self._pickled_work), request.content_length or 0)
        while True:
            self._turn = wait_for_turn(self._places, bytes_held)
            try:
                with suppress(_LostPlace):
                    return self._run_in_worker()
            finally:
                turns().end(self._turn)

    def _run_in_worker(self) -> JobReply:
        self._grace_ends = monotonic() + _GRACE_SECONDS
        worker = take_worker()
        is_reusable = False
        try:
            if not worker.is_ready and isinstance(self._next_message(worker), WorkerExit):
                raise RuntimeError("A worker process could not start.")
            worker.is_ready = True
            worker.send(
                JobMessage(self._pickled_work, self._seconds_allowed, self._time.seconds_left)
            )
            reply = self._wait_for_reply(worker)
            is_reusable = reply.is_reusable
        finally:
            if is_reusable:
                idle_workers.append(worker)
            else:
                worker.kill()
        self._time.job_seconds += reply.cpu_seconds
        return reply

    def _wait_for_reply(self, worker: Worker) -> JobReply:
        while True:
            match self._next_message(worker):
                case JobReply() as reply:
                    return reply
                case WorkerExit() as ending:
                    raise _error_for(ending)
                case JobProgress(cpu_seconds) if cpu_seconds > self._seconds_allowed:
                    raise _out_of_time()
                case JobProgress(cpu_seconds) if cpu_seconds > _MAX_QUICK_SECONDS:
                    self._move_to_large_place()

    def _next_message(self, worker: Worker) -> WorkerMessage:
        """Return the worker's next message, unless the job has to stop first."""
        while True:
            if self._time.seconds_left <= 0 or waiting.is_disconnected():
                raise ServerBusy
            if monotonic() >= self._grace_ends and turns().should_give_way(self._turn):
                raise _LostPlace
            with suppress(Empty):
                return worker.messages.get(timeout=_POLL_SECONDS)

    def _move_to_large_place(self) -> None:
        """Exchange a quick job's place for a large one. Raises _LostPlace if none is free now."""
        if self._places is self._large_places:
            return
        self._places = self._large_places
        turns().end(self._turn)
        try:
            self._turn = wait_for_turn(self._large_places, max_seconds=0)
        except ServerBusy:
            raise _LostPlace from None


def _error_for(ending: WorkerExit) -> JobStopped:
    """Return the error for a job whose worker ended before it replied."""
    if ending.is_out_of_memory:
        return _over_limit(f"{MAX_MEGABYTES} MB of memory")
    if ending.is_out_of_time:
        return _out_of_time()
    log.error("A job worker for %s %s.", request.endpoint, ending.description)
    return WorkerLost()


def _out_of_time() -> JobStopped:
    seconds = current_app.config["JOB_SECONDS"]
    return _over_limit("1 second" if seconds == 1 else f"{seconds} seconds")


def _over_limit(limit: str) -> JobStopped:
    """Return the error for a job that passed `limit`, which is text such as "25 seconds"."""
    message = f"That needs more than this page's limit of {limit}."
    if request.endpoint == "lab.plan":
        command: str | None = "plan"
    else:
        command = _COMMAND_FOR_PAGE.get(request.blueprint or "")
    if command:
        message += f" The command craps-web {command} has no such limit."
    return JobStopped(message)
