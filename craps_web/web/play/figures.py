"""This game's figures and charts at /table/figures."""

from flask import Blueprint, render_template

from ...engine.dice import TOTALS
from ...game.play import Game
from .. import charts
from .cookie import load_game

blueprint = Blueprint("figures", __name__)


@blueprint.get("/table/figures")
def page() -> str:
    game = load_game()
    drawn = (_bankroll_chart(game), _totals_chart(game)) if game.record.rolls else None
    return render_template("figures.html", game=game, charts=drawn)


def _bankroll_chart(game: Game) -> charts.LineChart:
    record = game.record
    rolls = range(0, record.rolls, record.stride)
    funds = [*record.chart[: len(rolls)], game.table.funds]
    return charts.lines([*rolls, record.rolls], [funds], is_money=True)


def _totals_chart(game: Game) -> charts.BarChart:
    return charts.totals(dict(zip(TOTALS, game.record.totals, strict=True)))
