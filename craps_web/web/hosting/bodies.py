"""How much a request may hold. It is bounded here, before any view works on it."""

from collections.abc import Iterator
from typing import IO, Any
from urllib.parse import unquote_to_bytes

from flask import Flask, Request, request
from werkzeug.datastructures import FileStorage, ImmutableMultiDict, MultiDict
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.formparser import FormDataParser

from ...errors import Refusal
from ...strategy.model import MAX_CHARACTERS

MAX_TEXT = 8 * 1024 * 1024
#: A form can hold one full text and the upload that replaces it, and a browser doubles line ends.
MAX_BODY = 2 * MAX_TEXT + 2 * 1024 * 1024
_MAX_GAME_FORM = 256 * 1024
LONG_LIST_ADVICE = "The command craps-web score takes a list of any length."
#: Each with where to take a text that is too large.
PAGES_WITH_TEXTS = {
    "score": LONG_LIST_ADVICE,
    "lab": "The command craps-web lab --dice takes a larger list.",
    "fairness": "The command craps-web verify takes a larger one.",
}
_IMPORT_ENDPOINT = "manage.take_in"
_LONG_TEXT_FIELDS = ("rolls", "roll_list", "receipt", "saved_rolls", "text", "note")
#: For any field but those. It is far past what any of them takes, so a longer one is cut short.
_MAX_FIELD_LENGTH = 1_000
#: The draft of a roll list has a field for each of its switches.
_MAX_FIELDS, _MAX_FIELDS_WITH_LONG_TEXT = 1_000, 5_000
_UNQUOTE_CHUNK = 1 << 16


class TooLarge(Refusal):
    def __init__(self) -> None:
        super().__init__(
            f"That is more than {MAX_TEXT >> 20} MB, the limit of this page, "
            f"so it is not shown again. {PAGES_WITH_TEXTS[request.blueprint or '']}"
        )


def limit_passed() -> str:
    """Why this request's body was not read."""
    most = request.max_content_length or MAX_BODY
    # A chunked body is read up to the limit.
    if (request.content_length or request.stream.tell() + 1) <= most:
        return f"That form has more than {request.max_form_parts:,} fields, so nothing was changed."
    size = f"{most >> 20} MB" if most >> 20 else f"{most >> 10} kB"
    words = f"That is more than {size}, the limit of this form, so nothing was changed."
    if request.blueprint in ("lab", "strategy"):
        words += f" A strategy has at most {MAX_CHARACTERS:,} characters."
    if request.endpoint == _IMPORT_ENDPOINT:
        words += " No export of a logbook is that large."
    if advice := PAGES_WITH_TEXTS.get(request.blueprint or ""):
        words += f" A list of rolls may have {MAX_TEXT >> 20} MB. {advice}"
    return words


def is_too_large(text: str) -> bool:
    # A browser sends each line end as two bytes, which the file that it came from may not have.
    return len(text.encode(errors="replace")) - text.count("\r\n") > MAX_TEXT


class _BoundedParser(FormDataParser):
    def parse(
        self, stream: IO[bytes], mimetype: str, *arguments: Any, **options: Any
    ) -> tuple[IO[bytes], MultiDict[str, str], MultiDict[str, FileStorage]]:
        if mimetype == "application/x-www-form-urlencoded":
            fields, files = (
                _parse_urlencoded(stream, self.max_form_parts or _MAX_FIELDS),
                MultiDict[str, FileStorage](),
            )
        else:
            stream, form, files = super().parse(stream, mimetype, *arguments, **options)
            fields = iter(form.items(multi=True))
        bounded = [
            (_truncate(name), text if name in _LONG_TEXT_FIELDS else _truncate(text))
            for name, text in fields
        ]
        return stream, ImmutableMultiDict(bounded), files


def _truncate(text: str) -> str:
    """The mark makes sure that what is left is not taken for a number."""
    return text if len(text) <= _MAX_FIELD_LENGTH else text[:_MAX_FIELD_LENGTH] + "…"


def _parse_urlencoded(stream: IO[bytes], most: int) -> Iterator[tuple[str, str]]:
    """urllib takes any number of fields, and 200 bytes of memory for each escape in one."""
    fields = stream.read().replace(b"+", b" ").split(b"&", most)
    if len(fields) > most:
        raise RequestEntityTooLarge
    for name, _, text in (field.partition(b"=") for field in fields if field):
        yield _unquote(name), _unquote(text)


def _unquote(data: bytes) -> str:
    if b"%" not in data:
        return data.decode(errors="replace")
    plain, start = bytearray(), 0
    while start < len(data):
        end = data.find(b"%", start + _UNQUOTE_CHUNK)
        end = len(data) if end < 0 else end
        plain += unquote_to_bytes(data[start:end])
        start = end
    return plain.decode(errors="replace")


class _BoundedRequest(Request):
    form_data_parser_class = _BoundedParser


def init_app(app: Flask) -> None:
    app.request_class = _BoundedRequest
    app.config["MAX_FORM_PARTS"] = _MAX_FIELDS
    app.before_request(_limit_body)


def _limit_body() -> None:
    if request.method != "POST":
        return
    if request.blueprint in PAGES_WITH_TEXTS:
        request.max_form_parts = _MAX_FIELDS_WITH_LONG_TEXT
    elif request.endpoint != _IMPORT_ENDPOINT:
        request.max_content_length = _MAX_GAME_FORM
    if request.content_length is None and request.form:
        # Some servers cut a chunked body off at the limit. Reading past it raises the 413.
        request.stream.read(1)
