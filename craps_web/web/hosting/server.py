"""The Waitress server that `craps-web serve` runs, and its request log."""

import logging
import select
import socket
import time
from collections.abc import Callable, Iterable
from typing import Any
from urllib.parse import quote
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask

from .adapters import home_addresses
from .bodies import MAX_BODY
from .jobs import max_threads_held
from .network import ALL_INTERFACES

#: Threads in addition to those that jobs and costly pages may hold.
_SPARE_THREADS = 10
#: Each phone at a shared table keeps a connection open, and many systems allow a process only
#: 1,024 open files.
_MAX_CONNECTIONS = 800
_MAX_LOGGED_PATH = 200

log = logging.getLogger("craps_web.requests")


def listen(app: Flask, host: str, port: int) -> tuple[list[str], Callable[[], None]]:
    """Bind the port, and return the site's URLs and a function that serves until Ctrl-C.

    The first URL is the one that other devices are likeliest to reach.
    """
    from waitress.server import create_server

    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    logging.getLogger("alembic.runtime.plugins").setLevel(logging.WARNING)
    server: Any = create_server(
        with_request_log(app),
        **_where_to_listen(host, port),
        threads=max_threads_held(app) + _SPARE_THREADS,
        # Windows has no poll(), and its select() handles at most 512 sockets.
        connection_limit=_MAX_CONNECTIONS if hasattr(select, "poll") else _MAX_CONNECTIONS // 2,
        asyncore_use_poll=True,
        # This is above the app's own limit, so that users get the app's error page.
        max_request_body_size=4 * MAX_BODY,
        # This lets a running job notice that its client has disconnected.
        channel_request_lookahead=1,
        # The app decides whether to trust X-Forwarded-*, in the same way under every server.
        clear_untrusted_proxy_headers=False,
    )
    # If the host name has several addresses, Waitress returns a server with no effective_port.
    port = getattr(server, "effective_port", None) or server.effective_listen[0][1]
    app.config["LISTENS_ON"] = host
    addresses = (home_addresses() or ["127.0.0.1"]) if host in ALL_INTERFACES else [host]
    prefix = app.config["APPLICATION_ROOT"]
    return [_site_url(address, port, prefix) for address in addresses], server.run


def _where_to_listen(host: str, port: int) -> dict[str, Any]:
    """Return the arguments that tell Waitress where to listen."""
    if host == "::":
        # Waitress's own IPv6 sockets refuse IPv4, which is what phones on a home network use.
        both = socket.create_server((host, port), family=socket.AF_INET6, dualstack_ipv6=True)
        return {"sockets": [both]}
    return {"host": host, "port": port}


def _site_url(host: str, port: int, prefix: str) -> str:
    if ":" in host:
        # A URL puts an IPv6 address in brackets.
        host = f"[{host}]"
    return f"http://{host}:{port}{prefix.rstrip('/')}/"


def with_request_log(app: WSGIApplication) -> WSGIApplication:
    """Wrap `app` to log each request's method, path, status and duration, and nothing else.

    Queries, headers and bodies are never logged, because they can hold private data.
    """

    def wsgi(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started = time.perf_counter()
        path = quote(environ.get("PATH_INFO", "")[:_MAX_LOGGED_PATH], encoding="latin-1")

        def log_and_start(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
            milliseconds = (time.perf_counter() - started) * 1000
            status_code = int(status[:3])
            # Each phone at a shared table polls once a second, which would flood the log.
            is_successful_poll = path.endswith("/news") and status_code < 400
            if not is_successful_poll:
                method = environ["REQUEST_METHOD"]
                log.info("%s %s %s %.0f ms", method, path, status_code, milliseconds)
            return start_response(status, headers, *error)

        return app(environ, log_and_start)

    return wsgi
