"""Processes that run one function at a time, and can be ended at any moment.

multiprocessing's pools would fork a threaded server, or run the host's script again.
"""

import atexit
import faulthandler
import os
import pickle
import signal
import subprocess
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import IO, Any

from ...errors import Refusal

MAX_MEGABYTES = 450
#: What a worker says when it has started, and what is heard once it has gone.
READY, EXITED = "ready", "gone"
#: One that has grown past this is not kept, as it may never give the memory back.
_MAX_REUSED_MEGABYTES = 250
_WORKER_PROGRAM = f"import craps_web.web.app, {__name__} as workers; workers.serve()"


class Worker:
    """Its `answers` are READY, then for each job its outcome and whether it may be kept."""

    def __init__(self) -> None:
        # A thread of NumPy's for each core would reserve memory that counts against the limit.
        env = {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _WORKER_PROGRAM],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | env,
        )
        self.answers: SimpleQueue[Any] = SimpleQueue()
        self.is_ready = False
        listening = self._process.stdout, self.answers.put, lambda: self.answers.put(EXITED)
        Thread(target=_read_messages, args=listening, daemon=True).start()

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def send(self, work: Callable[[], object], seconds: float) -> None:
        assert self._process.stdin
        with suppress(BrokenPipeError):
            pickle.dump((work, seconds), self._process.stdin)
            self._process.stdin.flush()

    def end(self) -> None:
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            assert self._process.stdin
            self._process.stdin.close()


idle_workers: list[Worker] = []
if sys.platform != "win32":
    os.register_at_fork(after_in_child=idle_workers.clear)


@atexit.register
def _kill_idle_workers() -> None:
    for worker in idle_workers:
        worker.end()


def _read_messages(
    pipe: IO[bytes], hear: Callable[[Any], None], at_end: Callable[[], object]
) -> None:
    try:
        with pipe, suppress(EOFError, pickle.UnpicklingError):
            while True:
                hear(pickle.load(pipe))
    finally:
        at_end()


def serve() -> None:
    """The worker's side. It ends with its input, so it outlives no server, however that dies."""
    jobs: SimpleQueue[Any] = SimpleQueue()
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_read_messages, args=(sys.stdin.buffer, jobs.put, lambda: os._exit(0))).start()
    _apply_limits()
    answer = pickle.dumps(READY)
    while True:
        answers.write(answer)
        answers.flush()
        work, seconds = jobs.get()
        # That thread cannot end a long call into C, and this timer can.
        faulthandler.dump_traceback_later(seconds + 1, exit=True)
        answer = _run_job(work)
        faulthandler.cancel_dump_traceback_later()
        del work


def _run_job(work: Callable[[], object]) -> bytes:
    try:
        return pickle.dumps((work(), _peak_megabytes() < _MAX_REUSED_MEGABYTES))
    except Refusal as refusal:
        return pickle.dumps((refusal, _peak_megabytes() < _MAX_REUSED_MEGABYTES))
    except MemoryError:
        os._exit(1)
    except Exception:
        return pickle.dumps((RuntimeError(traceback.format_exc()), False))


def _apply_limits() -> None:
    if sys.platform != "win32":
        import resource

        os.nice(10)
        # The system may have a lower limit already, or none to set.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEGABYTES << 20, MAX_MEGABYTES << 20))


def _peak_megabytes() -> int:
    """Where Linux tells it."""
    with suppress(OSError), open("/proc/self/status") as status:  # noqa: PTH123
        return next(int(line.split()[1]) >> 10 for line in status if line.startswith("VmHWM"))
    return 0
