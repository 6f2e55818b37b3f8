"""The key to this browser's logbook. Its cookie holds one for each database that issued one."""

import re
from secrets import token_hex
from typing import NamedTuple

from flask import Flask, Response, g

from ...errors import Refusal
from ..database import logbooks
from ..hosting.cookies import read_cookie, write_cookie

KEY = re.compile("[0-9a-f]{40}")
_HELD = re.compile(rf"([0-9a-f]{{12}}|new)\.({KEY.pattern})")
_MOST_KEYS = 8
#: In the place of a database's id, for a key that has no logbook yet.
_UNUSED = "new"


class Elsewhere(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "Your logbook was made in another database than this server's. Either this site has "
            "several servers that do not share one, or its database was lost."
        )


class Own(NamedTuple):
    """This browser's standing with this database."""

    site: str
    key: str | None
    book: str | None
    #: Its key opened a logbook here once, which was since given a new link or deleted.
    is_shut_out: bool


def new_key() -> str:
    return token_hex(20)


def _ring() -> dict[str, str]:
    return dict(g.get("keys", _HELD.findall(read_cookie("key"))))


def have_a_key() -> None:
    """Before there is anything to file, so that a press whose answer is lost files it safely."""
    if not read_cookie("key") and "keys" not in g:
        g.keys = {_UNUSED: new_key()}


def hold(site: str, key: str | None) -> None:
    """Make it the key for this database, and keep those for others."""
    others = {name: held for name, held in _ring().items() if name not in (site, _UNUSED)}
    g.keys = dict([*others.items()][1 - _MOST_KEYS :]) | ({site: key} if key else {})


def own(anyway: bool = False) -> Own:
    """Raises Unavailable, and unless `anyway`, Elsewhere."""
    ring = _ring()
    site, books = logbooks().find(ring.values())
    key = ring.get(site) or ring.get(_UNUSED)
    if ring and not key and not anyway:
        raise Elsewhere
    if book := books.get(key or ""):
        hold(site, key)
    return Own(site, key, book, site in ring and not book)


def own_book(anyway: bool = False) -> str:
    """The logbook to write to, made now if there is none."""
    site, key, book, is_shut_out = own(anyway)
    if not book:
        # Others may have a key that has been shut out.
        key = key if key and not is_shut_out else new_key()
        book = logbooks().create(key)
        hold(site, key)
    return book


def init_app(app: Flask) -> None:
    app.after_request(_write_keys)


def _write_keys(response: Response) -> Response:
    if "keys" in g:
        write_cookie(response, "key", "_".join(map(".".join, g.keys.items())))
    return response
