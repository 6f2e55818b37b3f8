"""Static files at addresses that hold a hash of their content, so that browsers may keep them."""

import hashlib
import mimetypes
from functools import cache
from typing import Any

from flask import Flask, Response, current_app, request

from .hosting.settings import HOME

_STATIC = HOME / "static"
#: The game's scripts.
MODULES = sorted(file.name for file in (_STATIC / "js").glob("*.js"))


@cache
def version(path: str) -> str:
    """Of a file, or of all the files in a folder."""
    found = _STATIC / path
    files = sorted(found.glob("*.*")) if found.is_dir() else [found]
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:10]


def init_app(app: Flask) -> None:
    # Modules import each other by name alone, so their version is in the folder that they share.
    app.add_url_rule("/static/js-<v>/<name>", "module", _module)
    app.url_defaults(_add_version)
    # Windows looks these up in its registry, where .js may be plain text, which nosniff blocks.
    for suffix, kind in {
        "js": "text/javascript",
        "css": "text/css",
        "svg": "image/svg+xml",
    }.items():
        mimetypes.add_type(kind, f".{suffix}")


def _module(v: str, name: str) -> Response:
    return current_app.send_static_file(f"js/{name}")


def _add_version(endpoint: str, values: dict[str, Any]) -> None:
    if endpoint in ("static", "module"):
        values["v"] = version(values.get("filename", "js"))


def is_asset() -> bool:
    return request.endpoint in ("static", "module")


def is_current() -> bool:
    """Whether the asset was asked for by its present hash. An upgrade asks for another."""
    asked = request.view_args or {}
    return asked.get("v", request.args.get("v")) == version(asked.get("filename", "js"))
