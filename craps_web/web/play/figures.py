"""This game's figures and charts at /table/figures."""

from flask import Blueprint, Response

from ...engine.dice import TOTALS
from ...game.play import Game
from .. import charts
from ..rendering import render
from .cookie import load_game

blueprint = Blueprint("figures", __name__)


@blueprint.get("/table/figures")
def show() -> Response:
    game = load_game()
    drawn = (_bankroll_chart(game), _totals_chart(game)) if game.record.rolls else None
    return render("figures.html", game=game, charts=drawn)


def _bankroll_chart(game: Game) -> charts.Lines:
    record = game.record
    rolls = range(0, record.rolls, record.stride)
    funds = [*record.chart[: len(rolls)], game.table.funds]
    return charts.lines([*rolls, record.rolls], [funds], is_money=True)


def _totals_chart(game: Game) -> charts.Bars:
    return charts.totals(dict(zip(TOTALS, game.record.totals, strict=True)))
