"""How a request waits for its turn at a job or a costly page, and for how long."""

from dataclasses import dataclass, field
from time import monotonic
from typing import cast

from flask import Flask, current_app, request

from ...errors import Refusal
from .turns import Places, Turn, Turns
from .visitors import visitor_address

#: The Retry-After header of a response that says the server is busy.
RETRY_SECONDS = 5
#: How many requests may wait at once. Each holds a thread. This is enough for a class of 100.
WAITING_ROOM = 100
#: A request also counts as one more for each this many bytes that it holds while it waits.
_BYTES_PER_WAITER = 1 << 20
#: The longest wait for one turn. It outlasts a job that runs to the default limit of 25 seconds.
_MAX_WAIT_SECONDS = 35
#: A request stops waiting and running jobs after this long. Proxies usually give up at a minute.
_MAX_REQUEST_SECONDS = 55
#: How often a waiting request checks whether its client is still connected.
_POLL_SECONDS = 1


class JobStopped(Refusal):
    """The work was not finished because of a limit, and not because of a mistake in its input."""


class ServerBusy(JobStopped):
    """The server had no room or no time for the work. The same request may succeed later."""

    def __init__(self) -> None:
        super().__init__("The server is busy with other requests. Try again in a few seconds.")


@dataclass
class RequestTime:
    """The time that one request has used."""

    arrived: float = field(default_factory=monotonic)
    #: The processor time of its finished jobs.
    job_seconds: float = 0

    @property
    def seconds_left(self) -> float:
        """The time on the clock until the request must give up, however busy the server is."""
        job_limit: float = current_app.config["JOB_SECONDS"]
        # A host who allows longer jobs than a proxy would wait for must also have time for them.
        allowed = _MAX_REQUEST_SECONDS if job_limit < _MAX_REQUEST_SECONDS else 2 * job_limit
        return self.arrived + allowed - monotonic()


def init_app(app: Flask) -> None:
    app.extensions["turns"] = Turns(WAITING_ROOM)


def turns() -> Turns:
    return cast(Turns, current_app.extensions["turns"])


def request_time() -> RequestTime:
    """Return this request's time. The first call starts its clock."""
    return cast(RequestTime, request.environ.setdefault("craps.time", RequestTime()))


def is_disconnected() -> bool:
    """Return whether the client has gone. Only Waitress reports that."""
    return bool(request.environ.get("waitress.client_disconnected", lambda: False)())


def wait_for_turn(
    places: Places, bytes_held: int = 0, max_seconds: float = _MAX_WAIT_SECONDS
) -> Turn:
    """Return a turn that has started, which the caller must end. Raises ServerBusy if none does."""
    time = request_time()
    turn = Turn(visitor_address(), places, time.arrived, 1 + bytes_held // _BYTES_PER_WAITER)
    deadline = monotonic() + min(max_seconds, time.seconds_left)
    turns().ask(turn)
    while not turn.wait_is_over.wait(min(_POLL_SECONDS, deadline - monotonic())):
        if monotonic() >= deadline or is_disconnected():
            break
    if turn.has_started:
        return turn
    turns().end(turn)
    raise ServerBusy
