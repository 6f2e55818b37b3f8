"""The classic game at /: one bet on the pass line, and Roll."""

from itertools import starmap

from flask import Blueprint, Response, request

from ...engine.errors import RuleError
from ...engine.money import DOLLAR, NegativeAmount, parse_dollars
from ...game.play import Game
from ..rendering import joined, remembered
from .cookie import keys, load_game
from .turns import StaleForm, account, cash_out, is_leaving, render_game, take_turn

blueprint = Blueprint("classic", __name__)

_CHIPS = tuple(dollars * DOLLAR for dollars in (5, 10, 25, 100, 500))
_draw_round = remembered("parts/history.html", "round")


@blueprint.get("/")
def show() -> Response:
    return _page(load_game())


@blueprint.post("/")
def play() -> Response:
    return take_turn(_act, "/", _page)


def _act(game: Game) -> Game:
    action = request.form.get("do", "bet")
    if action in ("cash-out", "leave"):
        return cash_out(game, confirmed=action == "leave")
    if action == "roll" and game.roll_is_due:
        return game.roll(keys())
    if action != "bet" or not game.bet_is_due:
        raise RuleError("That cannot be done now. Use one of the buttons below.")
    try:
        stake = parse_dollars(request.form.get("chip") or request.form.get("amount", ""))
    except NegativeAmount:
        return cash_out(game)
    return game.rearrange(game.table.bet("pass", stake))


def _page(game: Game, error: ValueError | None = None) -> Response:
    table, outcome = game.table, game.last_outcome()
    most = min(table.bankroll, table.house.maximum)
    amount = str(min(game.last_line_bet, most) // DOLLAR or "")
    bad_amount = bool(error) and game.bet_is_due and not isinstance(error, StaleForm)
    return render_game(
        "classic.html",
        game,
        error,
        outcome=outcome,
        account=account(outcome),
        history=joined(starmap(_draw_round, game.record.rounds(table.house.crapless))),
        leaving=is_leaving(game),
        amount=request.form.get("amount", amount) if bad_amount else amount,
        bad_amount=bad_amount,
        chips=tuple(chip for chip in _CHIPS if table.house.minimum <= chip <= most),
    )
