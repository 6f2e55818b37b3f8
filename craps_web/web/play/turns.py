"""What the game's pages share. A form acts once, on the turn that it was drawn for."""

from collections.abc import Callable
from zlib import crc32

from flask import request, session
from flask_wtf.csrf import generate_csrf
from markupsafe import Markup

from ...engine.table import Outcome
from ...game.play import Game
from ..refusals import StaleForm
from ..rendering import joined, remembered
from .cookie import save_game

_PRESS = ("turn", "do", "chip", "offer", "amount", "tool", "phrase", "preset", "text", "unit")
_STAMP = Markup(
    '<input type="hidden" name="csrf_token" value="%s"><input type="hidden" name="turn" value="%s">'
)
_draw_account_line = remembered("parts/history.html", "account_line")


def stamp(game: Game | None) -> Markup:
    """The hidden fields that each of the game's forms carries."""
    return _STAMP % (generate_csrf(), game.stamp if game else "")


def take_turn(game: Game, harmless: bool = False) -> Callable[[Game], None]:
    """Refuse a form drawn for another turn. Otherwise give the only way to save what it does.

    A `harmless` form has nothing to lose, so it may come from a stale tab or a double click.
    """
    if request.form.get("turn") != game.stamp and not harmless:
        raise StaleForm(again=session.get("press") == _press())

    def save(after: Game) -> None:
        if after is not game:
            save_game(after)
            session["press"] = _press()

    return save


def _press() -> int:
    return crc32(repr([request.form.get(name) for name in _PRESS]).encode())


def account(outcome: Outcome | None) -> Markup:
    """A list item for each bet that the roll touched."""
    return joined(map(_draw_account_line, outcome.results if outcome else ()))


def is_leaving(game: Game) -> bool:
    """Whether the page is asking before it cashes out."""
    return "leaving" in request.args and game.is_under_way


def is_arriving(game: Game) -> bool:
    """Whether a click on another page, which may be half of a double one, began this game."""
    return not (game.is_under_way or game.over or request.args) and bool(request.referrer)
