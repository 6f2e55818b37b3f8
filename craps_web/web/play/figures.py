"""This game's figures and charts at /table/figures."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...engine.dice import TOTALS
from ...errors import Refusal
from ...game import own_dice
from ...game.accounts import Shooter
from ...game.solo import Game
from .. import charts
from ..refusals import status_of
from ..session.own_game import GameForm, game_fields

blueprint = Blueprint("figures", __name__)


@blueprint.route("/table/figures", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    """Show the figures. A POST retries saving a full log of typed rolls, and starts a new log."""
    game_form = GameForm()
    error = None
    game = game_form.game
    if request.method == "POST":
        try:
            game_form.check_current()
            game_form.save(own_dice.with_room_in_log(game))
            return redirect(url_for("table.page"), 303)
        except Refusal as refusal:
            error = refusal
    return render_template(
        "figures.html",
        game=game,
        hidden_fields=game_fields(game),
        error=error,
        charts=(_bankroll_chart(game), _totals_chart(game)) if game.seat.record.rolls else None,
        kinds=game.seat.accounts.by_kind(),
        shooters=_shooters(game),
    ), status_of(error)


def _shooters(game: Game) -> list[tuple[int, Shooter]]:
    """Return the shooters who have rolled, each with their number, newest first."""
    numbers = range(game.seat.record.seven_outs + 1, 0, -1)
    numbered = zip(numbers, reversed(game.seat.accounts.shooters), strict=False)
    return [(number, shooter) for number, shooter in numbered if shooter.rolls]


def _bankroll_chart(game: Game) -> charts.LineChart:
    record = game.seat.record
    rolls = range(0, record.rolls, record.stride)
    funds = [*record.chart[: len(rolls)], game.table.funds]
    return charts.lines([*rolls, record.rolls], [funds], is_money=True)


def _totals_chart(game: Game) -> charts.BarChart:
    return charts.totals(dict(zip(TOTALS, game.seat.record.totals, strict=True)))
