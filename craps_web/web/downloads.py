"""Responses that the browser saves as a file."""

import re

from flask import Response


def download(text: str, name: str, mimetype: str = "text/plain") -> Response:
    name = re.sub(r"[^A-Za-z0-9.]+", "-", name).strip("-")
    disposition = f'attachment; filename="{name}"'
    return Response(text, mimetype=mimetype, headers={"Content-Disposition": disposition})
