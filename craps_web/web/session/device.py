"""Who is asking. A device has a token for its seats, which is no key to its logbook."""

import re
import time
from hashlib import sha256
from secrets import token_hex

from flask import Flask, Response, g

from ...errors import Refusal
from ...friends.shared_table import NotYours, Player, SharedTable
from ..hosting.cookies import read_cookie, write_cookie
from .logbook_key import have_a_key, own_book
from .timezone import player_zone_name


def now() -> float:
    return time.time()


def hashed(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


def holder() -> str:
    """The hash of this device's token, which it is given now if it has none."""
    token = g.get("token") or read_cookie("seat")
    if not re.fullmatch("[0-9a-f]{40}", token):
        token = g.token = token_hex(20)
    return hashed(token)


def expect_to_sit() -> None:
    """With the form, so that a second press of it comes from the same device as the first."""
    holder()
    g.token = g.get("token") or read_cookie("seat")
    have_a_key()


def logbook() -> str | None:
    """A seat does without one that is in another database."""
    try:
        return own_book()
    except Refusal:
        return None


def acting(shared: SharedTable) -> Player:
    """The player behind a press, seen just now."""
    shared.check_open()
    player = shared.held_by(holder())
    if player and player.status == "removed":
        raise NotYours("The host has removed you from this table.")
    if not player or not player.is_in:
        raise NotYours("You have no seat at this table.")
    return player._replace(last_seen=now(), is_away=False, zone=player_zone_name())


def as_typed(code: str) -> str:
    """A code, whatever its case and spaces."""
    return re.sub(r"[\W_]", "", code).upper()


def init_app(app: Flask) -> None:
    app.after_request(_write_token)


def _write_token(response: Response) -> Response:
    if "token" in g:
        write_cookie(response, "seat", g.token)
    return response
