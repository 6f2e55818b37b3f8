"""Jobs: function calls that run in a worker process, under limits of time and memory.

Any work whose cost depends on what a user sends is run as a job. A running job holds a slot.
There are a few slots for large jobs and a few for quick ones, so that large jobs cannot block
quick ones.
"""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from queue import Empty
from threading import BoundedSemaphore
from time import monotonic
from typing import Any, TypeVar

from flask import Flask, current_app, g, request

from ...errors import Refusal
from .bodies import LONG_TEXT_PAGES
from .workers import EXITED, MAX_MEGABYTES, Worker, idle_workers

#: The Retry-After header of a response that says the server is busy.
RETRY_SECONDS = 5
#: How many quick jobs may run at once, in addition to the large jobs.
_MAX_QUICK_JOBS = 2
#: A quick job that runs for longer than this needs a large job's slot to continue.
_MAX_QUICK_SECONDS = 2
#: How long a quick job waits for a free slot. A large job does not wait.
_QUICK_SLOT_WAIT_SECONDS = 1
#: How often a waiting request checks its deadline, and whether its client is still connected.
_POLL_SECONDS = 0.1
#: For each blueprint that runs jobs, the command that does the same work with no limit.
_COMMAND_FOR_PAGE = {"score": "score", "lab": "lab", "fairness": "verify", "simulate": "simulate"}

_Result = TypeVar("_Result")


class JobStopped(Refusal):
    """A job was not finished because of a limit, and not because of a mistake in its input."""


class ServerBusy(JobStopped):
    """No slot was free for the job."""

    def __init__(self) -> None:
        super().__init__("The server is busy with other large jobs. Try again in a few seconds.")


def init_app(app: Flask) -> None:
    app.extensions["large_jobs"] = BoundedSemaphore(app.config["LARGE_JOBS"])
    app.extensions["quick_jobs"] = BoundedSemaphore(_MAX_QUICK_JOBS)
    app.extensions["needs_first_worker"] = True
    app.before_request(_start_first_worker)


def _start_first_worker() -> None:
    """Start a worker on the first visit to a form that will need one, to save a wait later."""
    if request.blueprint not in LONG_TEXT_PAGES:
        return
    if current_app.extensions.pop("needs_first_worker", False):
        idle_workers.append(_take_worker())


def run(work: Callable[..., _Result], *arguments: Any, is_large: bool = False) -> _Result:
    """Call `work(*arguments)` in a worker process and return its result.

    The function, its arguments and its result must all be picklable. All the jobs of one request
    share the time that the `job_seconds` setting allows.

    Raises JobStopped if the job passes a limit or its client disconnects, and ServerBusy if no
    slot is free. A Refusal from `work` is raised again here. Any other exception becomes a
    RuntimeError that holds the worker's traceback.
    """
    deadline = _request_deadline()
    if monotonic() >= deadline:
        raise _out_of_time()
    with ExitStack() as slot:
        acquire_slot(slot, is_large)
        worker = _take_worker()
        is_reusable = False
        try:
            _wait_until_ready(worker, deadline)
            worker.send(partial(work, *arguments), deadline - monotonic())
            slot_expires = deadline if is_large else monotonic() + _MAX_QUICK_SECONDS
            reply = _wait_for_reply(worker, slot_expires, deadline)
            if reply is None:
                # The job was not quick after all, so it exchanges its slot for a large one.
                slot.close()
                acquire_slot(slot, is_large=True)
                reply = _wait_for_reply(worker, deadline, deadline)
            if reply == EXITED:
                raise _over_limit(f"{MAX_MEGABYTES} MB of memory")
            result, is_reusable = reply
        finally:
            if is_reusable:
                idle_workers.append(worker)
            else:
                worker.kill()
    if isinstance(result, Exception):
        raise result
    return result  # type: ignore[no-any-return]


def acquire_slot(stack: ExitStack, is_large: bool) -> None:
    """Hold a slot until `stack` is closed. Raises ServerBusy if none is free."""
    slots: BoundedSemaphore = current_app.extensions["large_jobs" if is_large else "quick_jobs"]
    if not slots.acquire(timeout=0 if is_large else _QUICK_SLOT_WAIT_SECONDS):
        raise ServerBusy
    stack.callback(slots.release)


def _request_deadline() -> float:
    """Return the time by which this request's jobs must end. Its first job starts the clock."""
    deadline: float = g.setdefault("deadline", monotonic() + current_app.config["JOB_SECONDS"])
    return deadline


def _take_worker() -> Worker:
    """Return an idle worker that is still alive, or else a new one."""
    while True:
        try:
            worker = idle_workers.pop()
        except IndexError:
            return Worker()
        if worker.is_alive:
            return worker
        worker.kill()


def _wait_until_ready(worker: Worker, deadline: float) -> None:
    if not worker.is_ready and _wait_for_reply(worker, deadline, deadline) == EXITED:
        raise RuntimeError("A worker process could not start.")
    worker.is_ready = True


def _wait_for_reply(worker: Worker, until: float, deadline: float) -> Any:
    """Return the worker's next reply, or None if `until` passes first.

    Raises JobStopped once `deadline` has passed or the client has disconnected.
    """
    is_disconnected = request.environ.get("waitress.client_disconnected", lambda: False)
    while monotonic() < deadline and not is_disconnected():
        with suppress(Empty):
            return worker.replies.get(timeout=_POLL_SECONDS)
        if until < monotonic() < deadline:
            return None
    raise _out_of_time()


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
