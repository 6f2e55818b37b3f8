"""Worker processes, which run one function at a time and can be killed at any moment.

The server sends pickled jobs to a worker's standard input, and reads pickled messages from its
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
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from threading import Event, Thread
from time import process_time
from typing import IO, Any, NamedTuple

from ...errors import Refusal

#: The most memory that a worker may allocate. Only Linux enforces it.
MAX_MEGABYTES = 450
#: A worker that has used this much memory is not reused, because it may never give it back.
_MAX_REUSED_MEGABYTES = 250
#: The exit status of a worker that was refused memory. Python gives it no meaning of its own.
_OUT_OF_MEMORY_STATUS = 77
_WORKER_PROGRAM = f"import craps_web.web.app, {__name__} as workers; workers.serve()"
#: Added to a worker's nice value, so that pages are served ahead of jobs.
_NICENESS = 10
#: How often a worker reports the processor time that its job has used.
_PROGRESS_SECONDS = 0.1


class JobMessage(NamedTuple):
    """What the server sends to start a job."""

    #: A function that takes no arguments.
    pickled_work: bytes
    #: The worker ends itself when the job has used this much processor time, except on Windows.
    cpu_seconds: float
    #: The server stops the job after this long. If the server has died, the worker ends itself.
    wall_seconds: float


class JobProgress(NamedTuple):
    #: The processor time that the job has used so far, in all of its threads.
    cpu_seconds: float


class JobReply(NamedTuple):
    #: The result of a job that failed is the exception to raise.
    pickled_result: bytes
    cpu_seconds: float
    is_reusable: bool


class WorkerExit(NamedTuple):
    #: The process's exit status, or minus the number of the signal that killed it.
    status: int

    @property
    def is_out_of_memory(self) -> bool:
        return self.status == _OUT_OF_MEMORY_STATUS

    @property
    def is_out_of_time(self) -> bool:
        return sys.platform != "win32" and self.status == -signal.SIGPROF

    @property
    def description(self) -> str:
        if self.status >= 0:
            return f"exited with status {self.status}"
        return f"was ended by signal {-self.status} ({signal.strsignal(-self.status)})"


WorkerMessage = JobProgress | JobReply | WorkerExit


class Worker:
    """The server's handle on one worker process.

    The queue `messages` first receives a JobProgress of 0, once the worker has imported the app.
    For each job it receives any number of JobProgress and then a JobReply. WorkerExit comes last.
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
        self.messages: SimpleQueue[WorkerMessage] = SimpleQueue()
        self.is_ready = False
        Thread(target=self._collect_messages, daemon=True).start()

    def _collect_messages(self) -> None:
        assert self._process.stdout
        _read_messages(self._process.stdout, self.messages.put)
        self.messages.put(WorkerExit(self._process.wait()))

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def send(self, job: JobMessage) -> None:
        assert self._process.stdin
        # If the worker has died, the caller finds a WorkerExit in `messages`. Writing to its pipe
        # then raises BrokenPipeError, or on Windows an OSError with EINVAL.
        with suppress(OSError):
            _write_message(self._process.stdin, job)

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


def take_worker() -> Worker:
    """Return an idle worker that is still alive, or else a new one."""
    while True:
        try:
            worker = idle_workers.pop()
        except IndexError:
            return Worker()
        if worker.is_alive:
            return worker
        worker.kill()


@atexit.register
def _kill_idle_workers() -> None:
    for worker in idle_workers:
        worker.kill()


def _write_message(pipe: IO[bytes], message: JobMessage | WorkerMessage) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def _read_messages(pipe: IO[bytes], on_message: Callable[[Any], None]) -> None:
    """Unpickle messages from `pipe` until it closes."""
    with pipe, suppress(EOFError, pickle.UnpicklingError):
        while True:
            on_message(pickle.load(pipe))


def serve() -> None:
    """Run jobs forever. This is the main function of a worker process.

    The worker exits when the server's pipe closes, so it never outlives the server, even if the
    server is killed.
    """
    from_server, to_server = _take_over_standard_streams()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    jobs: SimpleQueue[JobMessage] = SimpleQueue()
    Thread(target=_receive_jobs, args=(from_server, jobs), daemon=True).start()
    _apply_limits()
    _write_message(to_server, JobProgress(0))
    while True:
        _write_message(to_server, _run_job(jobs.get(), to_server))


def _take_over_standard_streams() -> tuple[IO[bytes], IO[bytes]]:
    """Return private copies of the pipes from and to the server.

    Standard input then reads the null device, because on Windows loading NumPy can hang while
    another thread is blocked reading standard input. Whatever a job prints goes to standard error.
    """
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    null_device = os.open(os.devnull, os.O_RDONLY)
    os.dup2(null_device, 0)
    os.close(null_device)
    os.dup2(2, 1)
    return pipes


def _receive_jobs(from_server: IO[bytes], jobs: SimpleQueue[JobMessage]) -> None:
    try:
        _read_messages(from_server, jobs.put)
    except MemoryError:
        os._exit(_OUT_OF_MEMORY_STATUS)
    finally:
        os._exit(0)


def _run_job(job: JobMessage, to_server: IO[bytes]) -> JobReply:
    started = process_time()
    has_failed = False
    with _time_limits(job), _progress_reports(to_server, started):
        try:
            pickled_result = pickle.dumps(_result_or_refusal(job))
        except MemoryError:
            os._exit(_OUT_OF_MEMORY_STATUS)
        except Exception:
            pickled_result = pickle.dumps(RuntimeError(traceback.format_exc()))
            has_failed = True
    is_reusable = not has_failed and _peak_megabytes() < _MAX_REUSED_MEGABYTES
    return JobReply(pickled_result, process_time() - started, is_reusable)


def _result_or_refusal(job: JobMessage) -> object:
    try:
        return pickle.loads(job.pickled_work)()
    except Refusal as refusal:
        return refusal


@contextmanager
def _time_limits(job: JobMessage) -> Iterator[None]:
    """End this process if the block passes the job's limits.

    No Python thread can run during a long call into C code, but these timers still work then.
    """
    faulthandler.dump_traceback_later(max(job.wall_seconds, 0) + 1, exit=True)
    if sys.platform != "win32":
        # This timer counts the processor time of all threads, and then sends SIGPROF.
        signal.signal(signal.SIGPROF, signal.SIG_DFL)
        signal.setitimer(signal.ITIMER_PROF, job.cpu_seconds)
    yield
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, 0)
    faulthandler.cancel_dump_traceback_later()


@contextmanager
def _progress_reports(to_server: IO[bytes], started: float) -> Iterator[None]:
    """Keep telling the server how much processor time has been used, until the block ends."""
    is_done = Event()

    def report() -> None:
        while not is_done.wait(_PROGRESS_SECONDS):
            _write_message(to_server, JobProgress(process_time() - started))

    reporter = Thread(target=report, daemon=True)
    reporter.start()
    yield
    is_done.set()
    reporter.join()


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
