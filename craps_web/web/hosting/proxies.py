"""The address that the browser used, when proxies or a path prefix stand in between."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import request
from flask_wtf.csrf import CSRFError, same_origin
from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.utils import redirect


class ForeignForm(CSRFError):  # type: ignore[misc]
    """A form that was sent from a page at another address."""


def check_referrer() -> None:
    """Flask-WTF's check on HTTPS, but for a browser that names no page: its token vouches."""
    page = request.referrer if request.method == "POST" and request.is_secure else None
    if page and not same_origin(page, request.host_url):
        raise ForeignForm


def behind_proxies(app: WSGIApplication, proxies: int) -> WSGIApplication:
    """Each proxy adds to X-Forwarded-For, but most pass the scheme and the host on as they are."""

    def wsgi(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        proto, host = (
            min(proxies, environ.get(f"HTTP_X_FORWARDED_{name}", "").count(",") + 1)
            for name in ("PROTO", "HOST")
        )
        return ProxyFix(app, x_for=proxies, x_proto=proto, x_host=host)(environ, start_response)

    return wsgi


def with_lower_case_host(app: WSGIApplication) -> WSGIApplication:
    def wsgi(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if "HTTP_HOST" in environ:
            environ["HTTP_HOST"] = environ["HTTP_HOST"].lower()
        return app(environ, start_response)

    return wsgi


def under_prefix(app: WSGIApplication, prefix: str) -> WSGIApplication:
    """Serve at `prefix`, whether or not a proxy has already cut it off the path."""

    def wsgi(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ.get("SCRIPT_NAME", "") + environ.get("PATH_INFO", "")
        if path == prefix:
            return redirect(f"{prefix}/")(environ, start_response)
        if path.startswith(f"{prefix}/"):
            path = path.removeprefix(prefix)
        environ.update(SCRIPT_NAME=prefix, PATH_INFO=path)
        return app(environ, start_response)

    return wsgi
