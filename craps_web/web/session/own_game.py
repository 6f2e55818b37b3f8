"""What the game's pages share. A form acts once, on the turn that it was drawn for."""

import json
from collections.abc import Callable
from typing import cast
from zlib import crc32

from flask import current_app, g, request, session
from flask_wtf.csrf import generate_csrf
from markupsafe import Markup

from ...engine.table import Outcome
from ...game import storage
from ...game.solo import Game
from ..refusals import StaleForm
from ..rendering import joined, remembered
from ..responses import Query, wants_page
from .autosave import save_if_due
from .game_cookie import load_game, save_stored
from .logbook_key import have_a_key
from .pending_actions import PendingAction, PendingActions

_PRESS = (
    "turn",
    "do",
    "chip",
    "offer",
    "amount",
    "tool",
    "phrase",
    "preset",
    "text",
    "unit",
    "play",
)
_STAMP = Markup(
    '<input type="hidden" name="csrf_token" value="%s"><input type="hidden" name="turn" value="%s">'
)
_draw_account_line = remembered("parts/history.html", "account_line")


def stamp(game: Game | None) -> Markup:
    """The hidden fields that each of the game's forms carries."""
    return stamp_of(game.stamp if game else "")


def stamp_of(turn: str) -> Markup:
    # A token that was just checked serves again, and signing another shows in a roll's time.
    token = request.form.get("csrf_token") if wants_page() and request.method == "POST" else None
    return _STAMP % (token or generate_csrf(), turn)


def present_game() -> Game:
    """The game for one of its own pages, with any press that this request has overtaken."""
    if request.method != "POST" or wants_page():
        # Whether or not the last press arrived, the player now sees the game that they have.
        # The script never sends a press before it has shown what became of the last.
        _unconfirmed().forget(_browser())
    elif made := _unconfirmed().missed_by(_browser(), _cookie()):
        g.overtaken = made
        _keep(made)
    game = load_game()
    if game.seat.before:
        have_a_key()
    return game


def take_turn(game: Game, harmless: bool = False) -> Callable[[Game], Game]:
    """Refuse a form drawn for another turn. Otherwise give the only way to save what it does.

    That files whatever is due, and gives the game to draw. A `harmless` form has nothing to lose,
    so it may come from a stale tab or a double click.
    """
    if request.form.get("turn") != game.stamp and not harmless:
        raise StaleForm(again=session.get("press") == _press())

    def save(after: Game) -> Game:
        if after is game:
            return game
        stored = storage.encode(after := save_if_due(game, after))
        if not wants_page():
            made = PendingAction(_cookie(), _press(), json.dumps(stored, check_circular=False))
            if first := _unconfirmed().note(_browser(), made, g.get("overtaken")):
                _keep(first)
                raise StaleForm(again=first.press == made.press)
        save_stored(stored, after)
        session["press"] = _press()
        return after

    return save


def mark_game_deleted(game: Game) -> None:
    """Note in the cookie that the game was deleted from the logbook, so it is not saved again."""
    filing = game.logbook._replace(is_done=True, records=(), is_deleted=True)
    take_turn(game, harmless=True)(game._replace(logbook=filing))


def _keep(made: PendingAction) -> None:
    save_stored(json.loads(made.game))
    session["press"] = made.press


def _unconfirmed() -> PendingActions:
    return cast(PendingActions, current_app.extensions["unconfirmed"])


def _browser() -> str:
    return str(session.get("csrf_token"))


def _cookie() -> int:
    return hash(request.cookies.get(current_app.config["SESSION_COOKIE_NAME"]))


def _press() -> int:
    sent = request.form.to_dict()
    return crc32(repr([sent.get(name) for name in _PRESS]).encode())


def account(outcome: Outcome | None) -> Markup:
    """A list item for each bet that the roll touched."""
    return joined(map(_draw_account_line, outcome.results if outcome else ()))


def is_leaving(game: Game, query: Query) -> bool:
    """Whether the page is asking before it cashes out."""
    return "leaving" in query and game.is_under_way
