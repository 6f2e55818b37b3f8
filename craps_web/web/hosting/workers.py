"""Worker processes, which run one function at a time and can be killed at any moment.

The server sends pickled jobs to a worker's standard input, and reads pickled replies from its
standard output. The pools of `multiprocessing` would not do: they either fork a server that has
threads, or run the main script of the hosting program again.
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

#: The most memory that a worker may allocate. Only Linux enforces it.
MAX_MEGABYTES = 450
#: A worker that has used this much memory is not reused, because it may never give it back.
_MAX_REUSED_MEGABYTES = 250
#: A worker's first reply, sent once it has imported the app.
READY = "ready"
#: Put after a worker's last reply, once its process has ended.
EXITED = "exited"
_WORKER_PROGRAM = f"import craps_web.web.app, {__name__} as workers; workers.serve()"
#: Added to a worker's nice value, so that pages are served ahead of jobs.
_NICENESS = 10


class Worker:
    """The server's handle on one worker process.

    The queue `replies` receives READY, then a pair `(result, is_reusable)` for each job, and
    finally EXITED. The result of a job that failed is the exception to raise.
    """

    def __init__(self) -> None:
        # By default NumPy starts a thread for each core, and their memory counts toward the limit.
        env = {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _WORKER_PROGRAM],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | env,
        )
        self.replies: SimpleQueue[Any] = SimpleQueue()
        self.is_ready = False
        Thread(
            target=_read_messages,
            args=(self._process.stdout, self.replies.put, lambda: self.replies.put(EXITED)),
            daemon=True,
        ).start()

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def send(self, work: Callable[[], object], seconds: float) -> None:
        """Start a job. The worker exits by itself if the job runs a second past `seconds`."""
        assert self._process.stdin
        # If the worker has died, the caller finds EXITED in `replies`.
        with suppress(BrokenPipeError):
            pickle.dump((work, seconds), self._process.stdin)
            self._process.stdin.flush()

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            assert self._process.stdin
            self._process.stdin.close()


idle_workers: list[Worker] = []
if sys.platform != "win32":
    # A forked server process must not share its parent's workers.
    os.register_at_fork(after_in_child=idle_workers.clear)


@atexit.register
def _kill_idle_workers() -> None:
    for worker in idle_workers:
        worker.kill()


def _read_messages(
    pipe: IO[bytes], on_message: Callable[[Any], None], on_close: Callable[[], object]
) -> None:
    """Unpickle messages from `pipe` until it closes."""
    try:
        with pipe, suppress(EOFError, pickle.UnpicklingError):
            while True:
                on_message(pickle.load(pipe))
    finally:
        on_close()


def serve() -> None:
    """Run jobs forever. This is the main function of a worker process.

    The worker exits when its standard input closes, so it never outlives the server, even if the
    server is killed.
    """
    jobs: SimpleQueue[Any] = SimpleQueue()
    # Replies use a copy of standard output. Whatever a job prints goes to standard error.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_read_messages, args=(sys.stdin.buffer, jobs.put, lambda: os._exit(0))).start()
    _apply_limits()
    reply = pickle.dumps(READY)
    while True:
        replies.write(reply)
        replies.flush()
        work, seconds = jobs.get()
        # The reading thread cannot run during a long call into C code, so it could not end an
        # orphaned worker then. The timer of faulthandler can.
        faulthandler.dump_traceback_later(seconds + 1, exit=True)
        reply = _run_job(work)
        faulthandler.cancel_dump_traceback_later()
        # Free the job's arguments while the worker is idle.
        del work


def _run_job(work: Callable[[], object]) -> bytes:
    """Call `work`, and return the pickled pair `(result, is_reusable)`."""
    try:
        return pickle.dumps((work(), _peak_megabytes() < _MAX_REUSED_MEGABYTES))
    except Refusal as refusal:
        return pickle.dumps((refusal, _peak_megabytes() < _MAX_REUSED_MEGABYTES))
    except MemoryError:
        # The server reports a worker that exits during a job as out of memory.
        os._exit(1)
    except Exception:
        return pickle.dumps((RuntimeError(traceback.format_exc()), False))


def _apply_limits() -> None:
    """Lower this process's priority and limit its memory. Windows supports neither call."""
    if sys.platform != "win32":
        import resource

        os.nice(_NICENESS)
        max_bytes = MAX_MEGABYTES * 1024 * 1024
        # This fails if the system already has a lower limit, or does not support this one.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (max_bytes, max_bytes))


def _peak_megabytes() -> int:
    """Return the most memory that this process has used, or 0 on a system other than Linux."""
    with suppress(OSError), open("/proc/self/status") as status:  # noqa: PTH123
        # The line looks like "VmHWM:    51200 kB".
        return next(int(line.split()[1]) // 1024 for line in status if line.startswith("VmHWM"))
    return 0
