"""Around the app: Waitress, the request log and a path prefix."""

import logging
import select
import time
from collections.abc import Callable, Iterable
from typing import Any
from urllib.parse import quote
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask

from .bodies import MAX_BODY
from .network import ALL_INTERFACES, home_address

_SPARE_THREADS = 6
#: Each phone at a shared table keeps one open. Many systems allow a process 1,024 files.
_MAX_CONNECTIONS = 800

log = logging.getLogger("craps_web.requests")


def listen(app: Flask, host: str, port: int) -> tuple[str, Callable[[], None]]:
    """Bind the port. Returns the site's address and the function that serves until Ctrl-C."""
    from waitress.server import create_server

    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server: Any = create_server(
        with_request_log(app),
        host=host,
        port=port,
        threads=app.config["LARGE_JOBS"] + _SPARE_THREADS,
        connection_limit=_MAX_CONNECTIONS if hasattr(select, "poll") else _MAX_CONNECTIONS // 2,
        asyncore_use_poll=True,
        # Above the app's own limit, so that the refusal is the app's page.
        max_request_body_size=4 * MAX_BODY,
        # Lets a large job see that its client has left.
        channel_request_lookahead=1,
        # The app decides whether to trust these, the same way under every server.
        clear_untrusted_proxy_headers=False,
    )
    # A name with several addresses gives a server of another kind.
    port = getattr(server, "effective_port", None) or server.effective_listen[0][1]
    app.config["LISTENS_ON"] = host
    host = (home_address() or "127.0.0.1") if host in ALL_INTERFACES else host
    shown = f"[{host}]" if ":" in host else host
    return f"http://{shown}:{port}{app.config['APPLICATION_ROOT'].rstrip('/')}/", server.run


def with_request_log(app: WSGIApplication) -> WSGIApplication:
    """Log method, path, status and time: never a query, a header or a body."""

    def wsgi(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started = time.perf_counter()
        path = quote(environ.get("PATH_INFO", "")[:200], encoding="latin-1")

        def start(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
            taken = (time.perf_counter() - started) * 1000
            # Each phone polls once a second.
            if not (path.endswith("/news") and status < "400"):
                log.info("%s %s %s %.0f ms", environ["REQUEST_METHOD"], path, status[:3], taken)
            return start_response(status, headers, *error)

        return app(environ, start)

    return wsgi
