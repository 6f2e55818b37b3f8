"""The signed cookie that holds a game at today's table. Only these pages are sent it."""

from hashlib import sha256

from flask import Response, after_this_request
from itsdangerous import BadData, Signer, base64_decode, base64_encode, want_bytes

from ...today import stored
from ...today.game import DailyGame
from ..fragments import address
from ..hosting.cookies import read_cookie, write_cookie
from ..session.game_cookie import dice_keys

_NAME = "today"


def received_value() -> str:
    return read_cookie(_NAME)


def value_of(game: DailyGame) -> str:
    return _signer().sign(base64_encode(stored.encode(game))).decode()


def game_in(value: str) -> DailyGame | None:
    """Return the game in a cookie's value, or None if it has none that can be read."""
    try:
        return stored.decode(base64_decode(_signer().unsign(value)), dice_keys())
    except (BadData, stored.UnreadableDailyGame):
        return None


def send(value: str) -> None:
    """Set the cookie with whatever response this request gets."""

    @after_this_request
    def write(response: Response) -> Response:
        write_cookie(response, _NAME, value, address("today.page"))
        return response


def _signer() -> Signer:
    # A signer signs with its last key, and accepts any of them.
    return Signer(map(want_bytes, reversed(dice_keys())), salt="craps today", digest_method=sha256)
