"""Middleware that recovers the address that the browser used, behind proxies or a path prefix."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import request
from flask_wtf.csrf import CSRFError, same_origin
from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.utils import redirect


class ForeignForm(CSRFError):  # type: ignore[misc]
    """A form was submitted from a page on another site."""


def check_referrer() -> None:
    """Raise ForeignForm if a POST over HTTPS has a Referer header from another site.

    This replaces Flask-WTF's check, which also refuses a request with no Referer. Some browsers
    send none, and the CSRF token is enough to protect them.
    """
    if request.method != "POST" or not request.is_secure:
        return
    if request.referrer and not same_origin(request.referrer, request.host_url):
        raise ForeignForm


def behind_proxies(app: WSGIApplication, proxies: int) -> WSGIApplication:
    """Wrap `app` so that it trusts the X-Forwarded-* headers of `proxies` proxies.

    Every proxy appends a value to X-Forwarded-For, but most pass the scheme and the host on
    unchanged. Those two headers may therefore have fewer values than there are proxies.
    """

    def trusted_values(header: str) -> int:
        return min(proxies, header.count(",") + 1)

    def wsgi(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        fixed_app = ProxyFix(
            app,
            x_for=proxies,
            x_proto=trusted_values(environ.get("HTTP_X_FORWARDED_PROTO", "")),
            x_host=trusted_values(environ.get("HTTP_X_FORWARDED_HOST", "")),
        )
        return fixed_app(environ, start_response)

    return wsgi


def with_lower_case_host(app: WSGIApplication) -> WSGIApplication:
    """Wrap `app` so that the Host header matches the trusted hosts in any letter case."""

    def wsgi(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if "HTTP_HOST" in environ:
            environ["HTTP_HOST"] = environ["HTTP_HOST"].lower()
        return app(environ, start_response)

    return wsgi


def under_prefix(app: WSGIApplication, prefix: str) -> WSGIApplication:
    """Wrap `app` to serve under `prefix`, whether or not a proxy has removed it from the path."""

    def wsgi(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ.get("SCRIPT_NAME", "") + environ.get("PATH_INFO", "")
        if path == prefix:
            return redirect(f"{prefix}/")(environ, start_response)
        if path.startswith(f"{prefix}/"):
            path = path.removeprefix(prefix)
        environ.update(SCRIPT_NAME=prefix, PATH_INFO=path)
        return app(environ, start_response)

    return wsgi
