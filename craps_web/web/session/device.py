"""The token by which a device holds its seats at shared tables. It is no key to its logbook."""

import re
import time
from hashlib import sha256
from secrets import token_hex

from ...errors import Refusal
from ...friends.shared_seat import Visitor
from ..hosting.cookies import read_cookie, replace_cookie
from .logbook_key import ensure_key, ensure_logbook
from .timezone import player_zone_name

_TOKEN = re.compile("[0-9a-f]{40}")


def now() -> float:
    return time.time()


def hashed(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


def token_hash() -> str:
    """Return the hash of this device's token. A device that has no token is given one."""
    if not _TOKEN.fullmatch(read_cookie("seat")):
        replace_cookie("seat", token_hex(20))
    return hashed(read_cookie("seat"))


def visitor() -> Visitor:
    return Visitor(token_hash(), now(), player_zone_name())


def prepare_to_sit() -> None:
    """Send the cookies along with a form for sitting down.

    If that form is then sent twice, both requests come from the same device.
    """
    token_hash()
    # Sending the token again renews its lifetime.
    replace_cookie("seat", read_cookie("seat"))
    ensure_key()


def logbook() -> str | None:
    """Return the logbook for a new seat, or None if the player cannot have one right now."""
    try:
        return ensure_logbook()
    except Refusal:
        return None


def normalize_code(typed: str) -> str:
    """Return a table's or a seat's code, whatever case and spaces it was typed with."""
    return re.sub(r"[\W_]", "", typed).upper()
