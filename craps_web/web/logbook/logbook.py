"""The whole logbook at /logbook."""

from contextlib import suppress
from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...errors import Refusal
from ...logbook.labels import label_key, normalize_label
from ...logbook.overview import Overview
from ..database import logbooks, tables
from ..refusals import status_of
from ..session import device, saved_game
from ..session.autosave import save_now, tried
from ..session.game_cookie import game_if_readable
from ..session.logbook_key import Elsewhere, own
from ..session.own_game import present_game, take_turn
from . import charts

blueprint = Blueprint("logbook", __name__)

PAGE_LENGTH = 50


@blueprint.get("/logbook")
def page() -> ResponseReturnValue:
    return draw()


@blueprint.post("/logbook/save-game")
def save_game_now() -> ResponseReturnValue:
    """Save the rolls that were typed since the last seven-out."""
    game = present_game()
    try:
        if game.has_own_dice and game.kept_rolls:
            take_turn(game, harmless=True)(save_now(game))
    except Refusal as refusal:
        return draw(refusal)
    return redirect(url_for(".page"), 303)


def draw(error: Refusal | None = None) -> ResponseReturnValue:
    game = game_if_readable()
    # One that an earlier release ended, or that could not be filed then.
    if game and game.over and not game.logbook.is_done:
        game = tried(game)
    try:
        found = _found()
    except Refusal as refusal:
        found, error = {"overview": None}, refusal
    return render_template(
        "logbook.html",
        game=game,
        saved=saved_game.look_up(game) if game and not game.over and found["overview"] else None,
        error=error,
        is_elsewhere=isinstance(error, Elsewhere),
        query=request.args,
        **found,
    ), status_of(error)


def _found() -> dict[str, Any]:
    mine, store = own(), logbooks()
    table_codes = []
    if mine.book:
        with suppress(Refusal):
            tables().close_idle(device.now(), mine.book)
            table_codes = tables().with_unsaved_seat(mine.book, device.now())
    whole = store.overview(mine.book) if mine.book else Overview.of(())
    label = normalize_label(request.args.get("label", ""))
    if label:
        label = {label_key(known): known for known in whole.labels}.get(label_key(label), label)
    overview = store.overview(mine.book, label) if mine.book and label else whole
    pages = max(-(-overview.entries // PAGE_LENGTH), 1)
    number = min(max(request.args.get("page", 1, type=int), 1), pages)
    skipped = (number - 1) * PAGE_LENGTH
    dice = overview.dice_to_show(request.args.get("dice"))
    money = overview.results[dice].money if dice else None
    return {
        "table_codes": table_codes,
        "shown_dice": dice,
        "own": mine,
        "labels": whole.labels,
        "label": label,
        "overview": overview,
        "lines": store.summaries(mine.book, label, skipped, PAGE_LENGTH) if mine.book else [],
        "number": number,
        "pages": pages,
        "money_chart": charts.money(money) if money else None,
        "sevens_charts": {dice: charts.sevens(marks) for dice, marks in overview.sevens.items()},
    }
