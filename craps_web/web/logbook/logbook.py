"""The whole logbook at /logbook."""

from contextlib import suppress
from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from ...errors import Refusal
from ...logbook.overview import Overview
from ..database import logbooks, tables
from ..friends import visitor
from ..play.cookie import glance_at_game
from ..refusals import status_of
from . import charts
from .filing import tried
from .key import Elsewhere, own

blueprint = Blueprint("logbook", __name__)

PAGE_LENGTH = 50


@blueprint.get("/logbook")
def page() -> ResponseReturnValue:
    return draw()


def draw(error: Refusal | None = None) -> ResponseReturnValue:
    game = glance_at_game()
    # One that an earlier release ended, or that could not be filed then.
    if game and game.over and not game.filing.is_done:
        game = tried(game)
    try:
        found = _found()
    except Refusal as refusal:
        found, error = {"overview": None}, refusal
    return render_template(
        "logbook.html",
        game=game,
        error=error,
        is_elsewhere=isinstance(error, Elsewhere),
        told=request.args,
        **found,
    ), status_of(error)


def _found() -> dict[str, Any]:
    mine, store = own(), logbooks()
    if mine.book:
        with suppress(Refusal):
            tables().close_idle(visitor.now(), mine.book)
    whole = store.overview(mine.book) if mine.book else Overview.of(())
    label = request.args.get("label", "")
    label = label if label.isprintable() else ""
    overview = store.overview(mine.book, label) if mine.book and label else whole
    pages = max(-(-overview.entries // PAGE_LENGTH), 1)
    number = min(max(request.args.get("page", 1, type=int), 1), pages)
    skipped = (number - 1) * PAGE_LENGTH
    return {
        "own": mine,
        "labels": whole.labels,
        "label": label,
        "overview": overview,
        "lines": store.lines(mine.book, label, skipped, PAGE_LENGTH) if mine.book else [],
        "number": number,
        "pages": pages,
        "money_chart": overview.money and charts.money(overview.money),
        "sevens_charts": {dice: charts.sevens(marks) for dice, marks in overview.sevens.items()},
    }
