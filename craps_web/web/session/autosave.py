"""Connects the policy in logbook/autosave.py to this browser's logbook."""

from flask import Flask, render_template, request
from flask.typing import ResponseReturnValue

from ...errors import Refusal
from ...game.solo import Game
from ...logbook.autosave import Autosave, WouldLoseRolls
from ...logbook.entry import Entry
from ...logbook.overview import Overview
from ..database import logbooks
from ..hosting import costly_pages
from ..hosting.rate_limits import spend_on_saved_game
from ..responses import is_from_script
from .game_cookie import dice_keys
from .logbook_key import LogbookElsewhere, ensure_logbook, find_logbook
from .timezone import player_today

#: Saving a game on the site's dice derives all its rolls again, which is costly past this many.
_LONG_GAME_ROLLS = 2_000


def autosave() -> Autosave:
    may_discard = request.form.get("unfiled") == "drop"
    return Autosave(_store, dice_keys(), player_today, may_discard)


def save_if_due(before: Game, after: Game) -> Game:
    if before.current_rolls > _LONG_GAME_ROLLS and (after.is_over or after.id != before.id):
        costly_pages.take_turn()
    try:
        return autosave().save_if_due(before, after)
    except WouldLoseRolls as error:
        if not is_from_script():
            raise
        # The script can show a message, but not the page that asks.
        raise Refusal(
            f"That was not made, because your rolls so far could not be saved. {error.cause} "
            "Open Figures to download them and go on."
        ) from None


def _store(entry: Entry, may_add: bool) -> Overview | None:
    starts_here = request.form.get("unfiled") == "here"
    # An entry that may not be added must not start a logbook either.
    logbook_id = ensure_logbook(starts_here) if may_add else find_logbook(starts_here).logbook_id
    if not logbook_id:
        return None
    return logbooks().save_game(logbook_id, entry, may_add, spend_on_saved_game)


def init_app(app: Flask) -> None:
    app.register_error_handler(WouldLoseRolls, _ask_what_to_do)


def _ask_what_to_do(error: WouldLoseRolls) -> ResponseReturnValue:
    sent = [(name, text) for name, text in request.form.items(multi=True) if name != "unfiled"]
    return render_template(
        "logbook/not_saved.html",
        error=error.cause,
        is_elsewhere=isinstance(error.cause, LogbookElsewhere),
        sent=sent,
    ), 409
