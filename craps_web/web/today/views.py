"""The addresses of today's table."""

from datetime import date

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...errors import Refusal
from ...fairness.receipt import Receipt
from ...today.ending import ending_of
from ..downloads import download
from ..play.handler import handle_action
from ..refusals import status_of
from ..session.timezone import latest_date_anywhere, player_today
from .page import DailyPage
from .store import DailyStore

blueprint = Blueprint("today", __name__)


@blueprint.get("/today")
def page() -> ResponseReturnValue:
    return redirect(url_for(".table", day=player_today().isoformat()))


@blueprint.route("/today/<day>", methods=["GET", "POST"])
def table(day: str) -> ResponseReturnValue:
    store, daily_page = _open(day)
    if request.method == "POST":
        return handle_action(store, daily_page)
    return daily_page.render(store.load(), request.args)


@blueprint.post("/today/<day>/save")
def save(day: str) -> ResponseReturnValue:
    """Save a result that the logbook could not take when the game ended."""
    store, daily_page = _open(day)
    try:
        store.save_result_again()
    except Refusal as refusal:
        return daily_page.render(store.load(), {}, refusal), status_of(refusal)
    return redirect(daily_page.address(), 303)


@blueprint.get("/today/<day>/receipt.txt")
def receipt(day: str) -> ResponseReturnValue:
    game = _open(day)[0].load()
    if not game.is_over:
        message = "A day's table gives its receipt when you have played all of its rolls."
        return render_template("error.html", title="No receipt yet", message=message, typed=[]), 404
    text = str(Receipt.of(game.day.seed, "", len(ending_of(game).rolls)))
    return download(text, f"craps-receipt-{day}.txt")


def _open(text: str) -> tuple[DailyStore, DailyPage]:
    """Answer 404 unless the text is a date, as YYYY-MM-DD, that has begun in some time zone."""
    try:
        day = date.fromisoformat(text)
    except ValueError:
        abort(404)
    if day.isoformat() != text or day > latest_date_anywhere():
        abort(404)
    store = DailyStore(day)
    return store, DailyPage(day, store.is_unreadable)
