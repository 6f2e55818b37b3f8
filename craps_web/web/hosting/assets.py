"""Puts a hash of each static file's content in its URL, so that browsers can cache it for long."""

import hashlib
import mimetypes
from functools import cache
from typing import Any

from flask import Flask, Response, current_app, request

from .settings import RESOURCE_ROOT

_STATIC = RESOURCE_ROOT / "static"
#: The file names of the game's JavaScript modules.
MODULES = sorted(file.name for file in (_STATIC / "js").glob("*.js"))
_MIME_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


@cache
def version(path: str) -> str:
    """Return a short hash of a file in static/, or of all the files in a folder there."""
    location = _STATIC / path
    files = sorted(location.glob("*.*")) if location.is_dir() else [location]
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:10]


def init_app(app: Flask) -> None:
    # Modules import each other by relative paths, which drop a query string. Their hash therefore
    # goes in the name of their folder.
    app.add_url_rule("/static/js-<v>/<name>", "module", _serve_module)
    app.url_defaults(_add_version)
    # Windows reads MIME types from its registry, which may call .js plain text. Browsers would
    # then refuse to run the scripts, because of the nosniff header.
    for suffix, mime_type in _MIME_TYPES.items():
        mimetypes.add_type(mime_type, suffix)


def _serve_module(v: str, name: str) -> Response:
    """Serve a JavaScript module. The hash `v` affects only the caching headers."""
    return current_app.send_static_file(f"js/{name}")


def _add_version(endpoint: str, values: dict[str, Any]) -> None:
    if endpoint in ("static", "module"):
        values["v"] = version(values.get("filename", "js"))


def is_asset() -> bool:
    """Return whether the request is for a static file."""
    return request.endpoint in ("static", "module")


def is_current() -> bool:
    """Return whether the request names the current hash of the static file that it asks for."""
    url_values = request.view_args or {}
    requested_version = url_values.get("v", request.args.get("v"))
    return requested_version == version(url_values.get("filename", "js"))
