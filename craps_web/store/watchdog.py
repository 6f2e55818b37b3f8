"""Time limits for network connections whose driver has none."""

import socket
import time
from contextlib import suppress
from threading import Lock, Thread

_CHECK_SECONDS = 0.1


class Watchdog:
    """Shuts down each socket that is still watched at its deadline.

    The thread that waits on that socket then wakes up with an error.
    """

    def __init__(self) -> None:
        self._watched: dict[object, tuple[socket.socket, float]] = {}
        self._lock = Lock()
        self._is_running = False

    def watch(self, key: object, descriptor: int, seconds: float) -> None:
        # The copy stays valid even if the driver closes its descriptor and the number is reused.
        copy = socket.socket(fileno=socket.dup(descriptor))
        with self._lock:
            self._watched[key] = copy, time.monotonic() + seconds
            if not self._is_running:
                self._is_running = True
                Thread(target=self._run, daemon=True).start()

    def release(self, key: object) -> bool:
        """Stop watching a socket, and return whether it was still within its time."""
        with self._lock:
            watched = self._watched.pop(key, None)
        if watched:
            watched[0].close()
        return watched is not None

    def _run(self) -> None:
        while True:
            time.sleep(_CHECK_SECONDS)
            with self._lock:
                for key, (copy, deadline) in list(self._watched.items()):
                    if time.monotonic() > deadline:
                        del self._watched[key]
                        with copy, suppress(OSError):
                            copy.shutdown(socket.SHUT_RDWR)
                if not self._watched:
                    self._is_running = False
                    return
