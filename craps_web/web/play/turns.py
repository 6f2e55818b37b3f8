"""What every game form goes through: it acts once, on the turn that it was drawn for."""

from collections.abc import Callable
from typing import Any

from flask import Response, request
from flask_wtf.csrf import generate_csrf
from markupsafe import Markup

from ...engine.moves import start_leaving
from ...engine.table import Outcome
from ...game.play import Game
from ..rendering import joined, remembered, render
from .cookie import keys, load_game, save_game

_STAMP = Markup(
    '<input type="hidden" name="csrf_token" value="%s"><input type="hidden" name="turn" value="%s">'
)
_draw_account_line = remembered("parts/history.html", "account_line")


class StaleForm(ValueError):
    status = 409

    def __init__(self) -> None:
        super().__init__(
            "That page was out of date, so nothing was changed. This is your game as it stands."
        )


class ConfirmLeaving(Exception):
    """Cashing out would roll out open bets, and the player has not been told yet."""


def take_turn(
    act: Callable[[Game], Game],
    then: str,
    refuse: Callable[[Game, ValueError], Response],
) -> Response:
    """Save what `act` makes of the game and go to the path `then`, or show why not."""
    game = load_game()
    try:
        if request.form.get("turn") != game.stamp:
            raise StaleForm
        after = act(game)
    except ConfirmLeaving:
        return _see(f"{request.path}?leaving=1")
    except ValueError as error:
        return refuse(game, error)
    if after is not game:
        save_game(after)
    return _see(then)


def render_game(
    template: str, game: Game, error: ValueError | None = None, **context: Any
) -> Response:
    """A page with game forms. `stamp` is the hidden fields that each of them carries."""
    stamp = _STAMP % (generate_csrf(), game.stamp)
    return render(template, error, game=game, stamp=stamp, **context)


def account(outcome: Outcome | None) -> Markup:
    """A list item for each bet that the roll touched."""
    return joined(map(_draw_account_line, outcome.results if outcome else ()))


def cash_out(game: Game, confirmed: bool = False) -> Game:
    if not confirmed and start_leaving(game.table).bets:
        raise ConfirmLeaving
    return game.cash_out(keys())


def is_leaving(game: Game) -> bool:
    """Whether the page should ask before it rolls out the open bets."""
    return "leaving" in request.args and bool(start_leaving(game.table).bets)


def _see(path: str) -> Response:
    return Response(status=303, headers={"Location": request.script_root + path})
