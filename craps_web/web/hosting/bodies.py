"""Limits on the size of a request's body. They apply before any view sees the request."""

import re
from binascii import a2b_qp
from collections.abc import Iterator
from typing import IO, Any

from flask import Flask, Request, request
from werkzeug.datastructures import FileStorage, ImmutableMultiDict, MultiDict
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.formparser import FormDataParser

from ...errors import Refusal
from ...strategy.model import MAX_CHARACTERS

_KB = 1024
_MB = 1024 * _KB

#: The most bytes in one long text, such as a roll list or a receipt.
MAX_TEXT = 8 * _MB
#: The most bytes in any request. A form can hold a full text and also the upload that replaces
#: it. The rest is a margin, because a browser sends each line ending as two bytes.
MAX_BODY = 2 * MAX_TEXT + 2 * _MB
#: The most bytes in a form that takes no long text or upload.
_MAX_SMALL_FORM = 256 * _KB

LONG_LIST_ADVICE = "The command craps-web score can read a list of any length."
#: The blueprints whose forms take a long text, each with advice for a text that is too large.
LONG_TEXT_PAGES = {
    "score": LONG_LIST_ADVICE,
    "lab": "The command craps-web lab --dice can read a larger list.",
    "fairness": "The command craps-web verify can read a larger list or receipt.",
}
#: The view that imports a logbook. Its upload may be as large as MAX_BODY.
_IMPORT_ENDPOINT = "manage.import_logbook"

_LONG_TEXT_FIELDS = ("rolls", "roll_list", "receipt", "saved_rolls", "text", "note")
#: Every other field is truncated to this many characters. No valid value is nearly as long.
_MAX_FIELD_LENGTH = 1_000
_MAX_FIELDS = 1_000
#: Reviewing a roll list needs more fields, because each choice in the review is a field.
_MAX_FIELDS_WITH_LONG_TEXT = 5_000
#: About how many bytes are percent-decoded at a time.
_UNQUOTE_CHUNK = 64 * _KB
#: A percent sign that begins no escape, and so stands for itself.
_LONE_PERCENT = re.compile(rb"%(?![0-9A-Fa-f]{2})")


class TooLarge(Refusal):
    """A long text is larger than MAX_TEXT. Raise it only on one of LONG_TEXT_PAGES."""

    def __init__(self) -> None:
        super().__init__(
            f"That text is larger than this page's limit of {MAX_TEXT // _MB} MB, "
            f"so it is not shown here. {LONG_TEXT_PAGES[request.blueprint or '']}"
        )


def too_large_message() -> str:
    """Return the message for a 413 response, which names the limit that the request exceeded."""
    max_bytes = request.max_content_length or MAX_BODY
    # A chunked body declares no length. Reading stops at the limit, so count one byte more.
    length = request.content_length or request.stream.tell() + 1
    if length <= max_bytes:
        return f"That form has more than {request.max_form_parts:,} fields, so nothing was changed."
    limit = f"{max_bytes // _MB} MB" if max_bytes >= _MB else f"{max_bytes // _KB} kB"
    message = f"What you sent is larger than this form's limit of {limit}, so nothing was changed."
    if request.blueprint in ("lab", "strategy"):
        message += f" A strategy can have up to {MAX_CHARACTERS:,} characters."
    if request.endpoint == _IMPORT_ENDPOINT:
        message += " A logbook export is never that large, so check that you chose the right file."
    if advice := LONG_TEXT_PAGES.get(request.blueprint or ""):
        message += f" A list of rolls can be up to {MAX_TEXT // _MB} MB. {advice}"
    return message


def is_too_large(text: str) -> bool:
    """Return whether `text` is over MAX_TEXT, counting each line ending as one byte.

    A browser sends two bytes for a line ending, even if the original file had one.
    """
    return len(text.encode(errors="replace")) - text.count("\r\n") > MAX_TEXT


def typed_texts() -> list[tuple[str, str]]:
    """Return the name and text of each long text field, unless the form is costly to read."""
    if not 0 < (request.content_length or 0) <= _MAX_SMALL_FORM:
        return []
    request.max_form_parts = _MAX_FIELDS_WITH_LONG_TEXT
    fields = request.form.items(multi=True)
    return [(name, text) for name, text in fields if name in _LONG_TEXT_FIELDS and text.strip()]


class _BoundedParser(FormDataParser):
    """A form parser that limits the number of fields and the length of each ordinary field."""

    def parse(
        self, stream: IO[bytes], mimetype: str, *arguments: Any, **options: Any
    ) -> tuple[IO[bytes], MultiDict[str, str], MultiDict[str, FileStorage]]:
        if mimetype == "application/x-www-form-urlencoded":
            fields = _parse_urlencoded(stream, self.max_form_parts or _MAX_FIELDS)
            files = MultiDict[str, FileStorage]()
        else:
            stream, form, files = super().parse(stream, mimetype, *arguments, **options)
            fields = iter(form.items(multi=True))
        bounded = [
            (_truncate(name), text if name in _LONG_TEXT_FIELDS else _truncate(text))
            for name, text in fields
        ]
        return stream, ImmutableMultiDict(bounded), files


def _truncate(text: str) -> str:
    if len(text) <= _MAX_FIELD_LENGTH:
        return text
    # The ellipsis stops the remaining text from being parsed as a valid number.
    return text[:_MAX_FIELD_LENGTH] + "…"


def _parse_urlencoded(stream: IO[bytes], max_fields: int) -> Iterator[tuple[str, str]]:
    """Yield each field's name and value, or raise a 413 if there are over `max_fields`.

    Werkzeug's parser uses urllib, which accepts any number of fields and needs about 200 bytes
    of memory for each percent escape in a field.
    """
    fields = stream.read().replace(b"+", b" ").split(b"&", max_fields)
    if len(fields) > max_fields:
        raise RequestEntityTooLarge
    for field in fields:
        if field:
            name, _, value = field.partition(b"=")
            yield _unquote(name), _unquote(value)


def _unquote(data: bytes) -> str:
    """Decode percent escapes a chunk at a time, so that memory use stays low."""
    if b"%" not in data:
        return data.decode(errors="replace")
    decoded = bytearray()
    start = 0
    while start < len(data):
        # Each chunk ends just before a "%", so that no escape is split.
        end = data.find(b"%", start + _UNQUOTE_CHUNK)
        if end < 0:
            end = len(data)
        chunk = _LONE_PERCENT.sub(b"%25", data[start:end])
        # Quoted-printable text has the same escapes with "=" for "%", and its decoder is in C.
        decoded += a2b_qp(chunk.replace(b"=", b"=3D").replace(b"%", b"="))
        start = end
    return decoded.decode(errors="replace")


class _BoundedRequest(Request):
    form_data_parser_class = _BoundedParser


def init_app(app: Flask) -> None:
    app.request_class = _BoundedRequest
    app.config["MAX_FORM_PARTS"] = _MAX_FIELDS
    app.before_request(_limit_body)


def _limit_body() -> None:
    """Set the limits for the page that this request is for."""
    if request.method != "POST":
        return
    if request.blueprint in LONG_TEXT_PAGES:
        request.max_form_parts = _MAX_FIELDS_WITH_LONG_TEXT
    elif request.endpoint != _IMPORT_ENDPOINT:
        request.max_content_length = _MAX_SMALL_FORM
    if request.content_length is None and request.form:
        # Some servers silently truncate a chunked body at the limit. If that happened, reading
        # one more byte raises the 413.
        request.stream.read(1)
