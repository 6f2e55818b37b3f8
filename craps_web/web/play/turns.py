"""What the game's pages share. A form acts once, on the turn that it was drawn for."""

from flask import request
from flask_wtf.csrf import generate_csrf
from markupsafe import Markup

from ...engine.table import Outcome
from ...game.actions import Turn, must_confirm
from ...game.play import Game
from ..refusals import StaleForm
from ..rendering import joined, remembered

_STAMP = Markup(
    '<input type="hidden" name="csrf_token" value="%s"><input type="hidden" name="turn" value="%s">'
)
_draw_account_line = remembered("parts/history.html", "account_line")


def stamp(game: Game) -> Markup:
    """The hidden fields that each of the game's forms carries."""
    return _STAMP % (generate_csrf(), game.stamp)


def check_turn(game: Game) -> None:
    if request.form.get("turn") != game.stamp:
        raise StaleForm


def account(outcome: Outcome | None) -> Markup:
    """A list item for each bet that the roll touched."""
    return joined(map(_draw_account_line, outcome.results if outcome else ()))


def is_leaving(game: Game) -> bool:
    """Whether the page should ask before it rolls out the open bets."""
    return "leaving" in request.args and must_confirm(game, Turn.CASH_OUT)
