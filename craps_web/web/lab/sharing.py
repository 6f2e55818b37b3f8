"""A strategy as a file to download, and links to the lab."""

import io
import unicodedata
from typing import Any

from flask import Response, send_file, url_for

from ...strategy import files
from ...strategy.model import Strategy
from ..hosting.network import full_url

#: Gunicorn refuses a longer URL.
_MAX_LINK_LENGTH = 4_000


def as_file(strategy: Strategy) -> Response:
    # The file name keeps only letters, combining marks and digits, in any script.
    letters = "".join(
        char if unicodedata.category(char)[0] in "LMN" else " " for char in strategy.name
    )
    name = "-".join(["craps", *(letters.split() or ["strategy"])])
    file = io.BytesIO(files.to_text(strategy).encode())
    return send_file(file, "text/plain", as_attachment=True, download_name=f"{name}.txt")


def link_to(**query: Any) -> str | None:
    """Return a full URL for the lab, or None if it would be too long for the server."""
    link = full_url(url_for("lab.page", **query))
    return link if len(f"{link}&format=json") < _MAX_LINK_LENGTH else None
