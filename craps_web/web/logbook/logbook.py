"""The page at /logbook: the results, the records and the list of entries."""

from contextlib import suppress
from math import ceil
from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...errors import Refusal
from ...logbook.daily import DailyRecord
from ...logbook.labels import label_key, normalize_label
from ...logbook.overview import Overview
from ..database import logbooks, tables
from ..hosting.network import other_local_hosts
from ..refusals import status_of
from ..session import device, saved_game
from ..session.autosave import autosave
from ..session.game_cookie import game_if_readable
from ..session.logbook_key import LogbookElsewhere, find_logbook
from ..session.own_game import GameForm
from ..session.timezone import player_today
from . import charts

blueprint = Blueprint("logbook", __name__)

PAGE_LENGTH = 50


@blueprint.get("/logbook")
def page() -> ResponseReturnValue:
    return render_page()


@blueprint.post("/logbook/save-game")
def save_game_now() -> ResponseReturnValue:
    """Save the rolls that were typed since the last seven-out."""
    game_form = GameForm()
    game = game_form.game
    try:
        if game.has_own_dice and game.current_rolls:
            game_form.save(autosave().save(game))
    except Refusal as refusal:
        return render_page(refusal)
    return redirect(url_for(".page"), 303)


def render_page(error: Refusal | None = None) -> ResponseReturnValue:
    """Return the logbook's page. If the logbook cannot be read, the page says why."""
    game = game_if_readable()
    # A finished game is unsaved if saving it failed, or if a release without logbooks ended it.
    if game and game.is_over and not game.logbook.is_saved:
        game = autosave().try_to_save(game)
    try:
        contents = _load_contents()
    except Refusal as refusal:
        contents = {"overview": None}
        error = refusal
    return render_template(
        "logbook.html",
        game=game,
        saved=saved_game.look_up(game)
        if game and not game.is_over and contents["overview"]
        else None,
        error=error,
        is_elsewhere=isinstance(error, LogbookElsewhere),
        query=request.args,
        **contents,
    ), status_of(error)


def _load_contents() -> dict[str, Any]:
    """Return the template's variables for the label, page and dice that the address asks for."""
    access = find_logbook()
    logbook_id = access.logbook_id
    store = logbooks()
    # This comes first, because closing an idle table adds an entry.
    table_codes = _tables_in_play(logbook_id) if logbook_id else []
    full_overview = store.overview(logbook_id) if logbook_id else Overview.of(())
    label = _chosen_label(full_overview.labels)
    overview = store.overview(logbook_id, label) if logbook_id and label else full_overview
    page_count = max(ceil(overview.entries / PAGE_LENGTH), 1)
    page_number = min(max(request.args.get("page", 1, type=int), 1), page_count)
    offset = (page_number - 1) * PAGE_LENGTH
    shown_dice = overview.dice_to_show(request.args.get("dice"))
    money = overview.results[shown_dice].money if shown_dice else None
    today = player_today()
    return {
        "today": today,
        "daily": DailyRecord.of(store.daily_results(logbook_id) if logbook_id else (), today),
        "table_codes": table_codes,
        "shown_dice": shown_dice,
        "access": access,
        "has_logbook": bool(logbook_id),
        "other_hosts": [] if full_overview.entries else other_local_hosts(),
        "labels": full_overview.labels,
        "label": label,
        "overview": overview,
        "summaries": store.summaries(logbook_id, label, offset, PAGE_LENGTH) if logbook_id else [],
        "page_number": page_number,
        "page_count": page_count,
        "money_chart": charts.money_chart(money) if money else None,
        "sevens_charts": {
            dice: charts.sevens_chart(totals) for dice, totals in overview.sevens.items()
        },
    }


def _tables_in_play(logbook_id: str) -> list[str]:
    """Close the player's idle shared tables, and return the codes of those with unsaved rolls."""
    with suppress(Refusal):
        tables().close_idle(device.now(), logbook_id)
        return tables().with_unsaved_seat(logbook_id, device.now())
    return []


def _chosen_label(known_labels: list[str]) -> str:
    """Return the label that the address asks for, spelled as it is in the menu of labels."""
    label = normalize_label(request.args.get("label", ""))
    spellings = {label_key(known): known for known in known_labels}
    return spellings.get(label_key(label), label)
