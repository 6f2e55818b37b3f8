"""Answers most polls for a table's news before they reach Flask, which would take twice as long."""

import re
from collections.abc import Iterable
from contextlib import closing, suppress
from threading import Lock
from typing import Any, NamedTuple
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from cachetools import LRUCache
from flask import Flask
from werkzeug.wsgi import ClosingIterator

from ...errors import Refusal
from ..database import tables
from ..session import device

_PATH = re.compile(r"/t/([0-9A-Z]{8})/news")
#: An ETag holds the table's revision and the time in milliseconds at which the news expires, as in
#: "0123456789abcdef.1798761600000". A proxy that compresses may add text at either end.
_TAG = re.compile(r'"([0-9a-f]{16})\.([0-9]{1,15})')
_MAX_ANSWERS = 256


class _Answer(NamedTuple):
    """A whole response that Flask gave to a poll."""

    status: str
    headers: list[tuple[str, str]]
    body: bytes

    def header(self, name: str) -> str:
        return dict(self.headers).get(name, "")


def with_quick_polls(wsgi: WSGIApplication, app: Flask) -> WSGIApplication:
    """Wrap the app so that Flask answers only the first poll after each change to a table.

    A later poll gets a 304 if it has that news already, and otherwise a copy of Flask's answer.
    """
    answers: LRUCache[tuple[str, ...], _Answer] = LRUCache(_MAX_ANSWERS)
    lock = Lock()

    def respond(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        known_tag = environ.get("HTTP_IF_NONE_MATCH")
        path = _PATH.fullmatch(environ["PATH_INFO"]) if known_tag else None
        if not (known_tag and path and environ["REQUEST_METHOD"] == "GET"):
            return wsgi(environ, start_response)
        code = path[1]
        if tag := _tag_if_current(app, code, known_tag):
            start_response("304 Not Modified", [("ETag", tag)])
            return ()
        # Flask checks the host's name, and its headers depend on the scheme.
        key = code, environ.get("HTTP_HOST", ""), environ["wsgi.url_scheme"]
        with lock:
            answer = answers.get(key)
        if not (answer and _tag_if_current(app, code, answer.header("ETag"))):
            answer = _answer_from(wsgi, environ)
            if answer.status == "200 OK" and not answer.header("Set-Cookie"):
                with lock:
                    answers[key] = answer
        start_response(answer.status, list(answer.headers))
        return [answer.body]

    return respond


def _tag_if_current(app: Flask, code: str, header: str) -> str | None:
    """Return the ETag that is in `header`, if it is that of the table's current news."""
    if not (tag := _TAG.search(header)):
        return None
    revision, expires = tag.groups()
    with suppress(Refusal):
        if 1000 * device.now() < int(expires) and tables(app).is_unchanged(code, revision):
            return f'"{revision}.{expires}"'
    return None


def _answer_from(wsgi: WSGIApplication, environ: WSGIEnvironment) -> _Answer:
    starts: list[tuple[str, list[tuple[str, str]]]] = []

    def start_response(status: str, headers: list[tuple[str, str]], *_: Any) -> Any:
        starts.append((status, headers))

    with closing(ClosingIterator(wsgi(environ, start_response))) as chunks:
        body = b"".join(chunks)
    return _Answer(*starts[-1], body)
