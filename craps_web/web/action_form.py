"""The hidden fields by which a form that changes a game is applied once, and only if current."""

from hashlib import sha256
from secrets import token_hex
from typing import NamedTuple

from flask import request
from flask_wtf.csrf import generate_csrf
from markupsafe import Markup

from ..errors import Refusal
from ..game.seat_state import LastAction
from .responses import is_from_script

#: The field for the version is called `turn`, as it is in pages that earlier releases drew.
_HIDDEN_FIELDS = Markup(
    '<input type="hidden" name="csrf_token" value="%s">'
    '<input type="hidden" name="turn" value="%s">'
    '<input type="hidden" name="action_id" value="%s">'
)


class SentTwice(Refusal):
    def __init__(self) -> None:
        super().__init__("That was sent twice, and was made once.")


class SentForm(NamedTuple):
    #: The version of the seat that the form's page showed.
    version: str
    #: A hash of every field but the CSRF token. It covers the action's id, so only a repeat of the
    #: action has the same fingerprint.
    fingerprint: str

    @classmethod
    def of_request(cls) -> "SentForm":
        fields = [field for field in request.form.items(multi=True) if field[0] != "csrf_token"]
        fingerprint = sha256(repr(sorted(fields)).encode(errors="replace")).hexdigest()[:16]
        return cls(request.form.get("turn", ""), fingerprint)

    def repeats(self, last_action: LastAction) -> bool:
        return self.fingerprint == last_action.fingerprint


def hidden_fields(version: str) -> Markup:
    """Return the fields for a form that is drawn for this version of a seat."""
    # The script's token has just been checked, and signing a new one would slow every roll.
    is_checked = request.method == "POST" and is_from_script()
    token = request.form.get("csrf_token") if is_checked else None
    return _HIDDEN_FIELDS % (token or generate_csrf(), version, token_hex(8))
