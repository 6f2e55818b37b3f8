"""The classic game at /: one bet on the pass line, and Roll."""

from itertools import starmap
from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from ...engine.errors import RuleError
from ...engine.money import DOLLAR, NegativeAmount, parse_dollars
from ...engine.spots import SPOTS
from ...errors import Refusal, excerpt
from ...game.actions import (
    Action,
    BetsAction,
    GameAction,
    SetPoint,
    SpotAction,
    SpotVerb,
    act,
    is_rolling_out,
    must_confirm,
    read_action,
)
from ...game.solo import Game
from ..refusals import StaleForm, status_of
from ..rendering import joined, remembered
from ..responses import Query, answer
from ..session.game_cookie import keys
from ..session.own_game import account, is_leaving, present_game, stamp, take_turn
from . import prompts, taken_back
from .selection import forgets_a_die
from .steady import steady

blueprint = Blueprint("classic", __name__)

_CHIPS = tuple(dollars * DOLLAR for dollars in (5, 10, 25, 100, 500))
_FIRST_BET = 10 * DOLLAR
_draw_round = remembered("parts/history.html", "round")


@blueprint.route("/", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    game = present_game()
    if request.method != "POST":
        return draw(game, request.args)
    try:
        save = take_turn(game)
        amount = _amount()
        action = _action(game, request.form.get("do", "bet"), amount)
        if must_confirm(game, action):
            return answer(".page", draw, game, {"leaving": 1})
        after = save(act(game, action, amount, keys()))
    except Refusal as refusal:
        return draw(game, request.args, refusal), status_of(refusal)
    return answer(".page", draw, after, _query_after(game, after, action))


def draw(game: Game, query: Query, error: Refusal | None = None) -> str:
    table, outcome = game.table, game.seat.last_outcome()
    most = min(table.bankroll, table.house.maximum)
    offer = min(game.seat.last_line_bet or max(_FIRST_BET, table.house.minimum), most)
    did = query.get("did")
    is_bet = request.form.get("do", SpotVerb.BET) == SpotVerb.BET
    bad_amount = bool(error) and is_bet and game.bet_is_due and not isinstance(error, StaleForm)
    return render_template(
        "classic.html",
        game=game,
        stamp=stamp(game),
        error=error,
        outcome=outcome,
        seat=game.seat,
        prompt=None if game.over else prompts.prompt(game.seat),
        taken_back=taken_back.sentence(query),
        account=account(outcome),
        history=joined(starmap(_draw_round, game.seat.record.rounds(table.house.crapless))),
        leaving=is_leaving(game, query),
        query=query,
        steady=steady(
            query,
            game.is_under_way,
            game.over or did == "move",
            did == "offer" or game.seat.just_rolled,
        ),
        offer=offer // DOLLAR * DOLLAR,
        # It is quoted, as what is typed next would join it in the field.
        refused=excerpt(request.form.get("amount", "").strip()) if bad_amount else "",
        results=tuple(r for r in outcome.results if r.bet.spot == "pass")
        if outcome and game.seat.just_rolled
        else (),
        bad_amount=bad_amount,
        chips=tuple(chip for chip in _CHIPS if table.house.minimum <= chip <= most),
    )


def _query_after(was: Game, now: Game, action: Action) -> dict[str, Any]:
    query: dict[str, Any] = {"leaving": is_rolling_out(now, action)}
    if action is GameAction.UNTHROW:
        query |= taken_back.address(was.seat)
    if isinstance(action, SetPoint):
        query["did"] = "point"
    elif was.over:
        query["did"] = "move"
    elif request.form.get("offer") == _amount():
        query["did"] = "offer"
    return query


def _amount() -> str:
    """A chip that was pressed, or else what was typed, or else the amount on the large button."""
    form = request.form
    typed = form.get("amount", "")
    return form.get("chip") or (typed if typed.strip() else form.get("offer", ""))


def _action(game: Game, button: str, amount: str) -> Action:
    """The few of the table's actions that this page offers, each when it is due."""
    if button in (GameAction.CASH_OUT, GameAction.LEAVE) or (
        button == GameAction.ROLL and game.roll_is_due
    ):
        return GameAction(button)
    if button.partition(" ")[0] in (
        "throw",
        "roll-out",
        "point",
        GameAction.UNTHROW,
        BetsAction.HOLD,
    ):
        return BetsAction.HOLD if forgets_a_die(button, request.form) else read_action(button)
    if button != SpotVerb.BET or not game.bet_is_due:
        raise RuleError("That cannot be done now. Use one of the buttons below.")
    try:
        parse_dollars(amount)
    except NegativeAmount:
        # Typing it is no slip of the finger, so only bets under way raise a question.
        return GameAction.CASH_OUT if game.seat.bets_to_roll_out else GameAction.LEAVE
    return SpotAction(SpotVerb.BET, SPOTS["pass"])
