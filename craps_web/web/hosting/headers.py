"""Security and caching headers."""

from flask import Flask, Response, current_app, request

from . import assets
from .waiting import RETRY_SECONDS

_SECURITY_HEADERS = (
    (
        "Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    ),
    ("X-Content-Type-Options", "nosniff"),
    ("X-Frame-Options", "DENY"),
    # "no-referrer" would leave the CSRF check on HTTPS with nothing to compare.
    ("Referrer-Policy", "same-origin"),
)


def init_app(app: Flask) -> None:
    app.after_request(_add_headers)


def _add_headers(response: Response) -> Response:
    headers = response.headers
    for name, value in _SECURITY_HEADERS:
        headers.add(name, value)
    if current_app.config["HSTS"] and request.is_secure:
        headers["Strict-Transport-Security"] = "max-age=31536000"
    if response.status_code == 503:
        headers["Retry-After"] = str(RETRY_SECONDS)
    if request.method == "POST":
        # This lets Back show the response again. With no-store, the browser shows its error page.
        headers["Cache-Control"] = "private, no-cache"
    elif not assets.is_asset() or response.status_code >= 400:
        headers["Cache-Control"] = "no-store"
    elif assets.is_current():
        headers["Cache-Control"] = "public, max-age=31536000, immutable"
    return response
