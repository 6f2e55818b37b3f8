"""The classic game at /: one bet on the pass line, and Roll."""

from itertools import starmap
from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from ...engine.errors import RuleError
from ...engine.money import DOLLAR, NegativeAmount, dollars, parse_dollars
from ...engine.spots import SPOTS
from ...errors import Refusal, excerpt
from ...game.actions import (
    Action,
    ActionRequest,
    BetsAction,
    ClassicAction,
    GameAction,
    SetPoint,
    SpotAction,
    SpotVerb,
    parse_action,
)
from ...game.own_seat import NOT_DUE, OwnSeat
from ...game.record import Round
from ...game.seat_state import StalePage
from ..action_form import SentTwice, hidden_fields
from ..fragments import address, cached_macro, join_markup
from ..responses import NextPage, Query
from ..session.own_game import CookieStore
from . import prompts, table_form, taken_back
from .handler import Form, handle_action
from .seat_view import results_of

blueprint = Blueprint("classic", __name__)

_CHIPS = tuple(size * DOLLAR for size in (5, 10, 25, 100, 500))
_FIRST_BET = 10 * DOLLAR
#: The buttons that this page shares with the full table.
_TABLE_BUTTONS = ("cash-out", "leave", "throw", "roll-out", "unthrow", "point", "hold")
#: How much of the history is repeated on the felt, for a screen that has no room beside the felt.
_RECENT_ROLLS = 9
_RECENT_RESULTS = 4
_draw_round = cached_macro("parts/history.html", "round")
_draw_dice = cached_macro("parts/dice.html", "small_dice")
_draw_net = cached_macro("parts/chips.html", "short_money")
_draw_recent = cached_macro("parts/classic.html", "recent")


@blueprint.route("/", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    if request.method == "POST":
        return handle_action(CookieStore(), ClassicPage())
    return ClassicPage().render(CookieStore().load(), request.args)


class ClassicPage:
    """The `SeatPage` of /."""

    def parse(self, form: Form) -> ActionRequest:
        if _is_bet(form):
            amount = _amount(form)
            return ActionRequest(
                ClassicAction.QUIT if _quits(amount) else ClassicAction.BET, amount
            )
        button = form["do"]
        if button == "roll":
            return ActionRequest(ClassicAction.ROLL)
        if button == "change-bet":
            return ActionRequest(SpotAction(SpotVerb.DOWN, SPOTS["pass"]))
        if table_form.only_clears_a_die(form):
            return ActionRequest(BetsAction.NONE)
        if button.partition(" ")[0] in _TABLE_BUTTONS:
            return ActionRequest(parse_action(button))
        raise RuleError(NOT_DUE)

    def after_action(self, form: Form, action: Action, before: OwnSeat, after: OwnSeat) -> NextPage:
        if action is ClassicAction.QUIT or table_form.asks_to_leave(action):
            return NextPage({"leaving": int(after.game.is_under_way)})
        if action is GameAction.TAKE_BACK:
            return NextPage(taken_back.query_for(before.game.seat))
        return NextPage({"did": "point"} if isinstance(action, SetPoint) else {})

    def unchanged(self, form: Form, action: Action | None) -> Query:
        return {}

    def address(self, **query: Any) -> str:
        return address("classic.page", **query)

    def render(self, seat: OwnSeat, query: Query, refusal: Refusal | None = None) -> str:
        game = seat.game
        table, outcome = game.table, game.seat.last_outcome()
        largest_bet = min(table.bankroll, table.house.maximum)
        usual_bet = game.seat.last_line_bet or max(_FIRST_BET, table.house.minimum)
        is_bad_amount = game.bet_is_due and _is_about_the_amount(refusal)
        results = outcome.results if outcome and game.seat.just_rolled else ()
        rounds = game.seat.record.rounds(table.house.crapless)
        return render_template(
            "classic.html",
            game=game,
            seat=game.seat,
            query=query,
            hidden_fields=hidden_fields(seat.version),
            refusal=_name_second_bet(refusal, table.stake("pass")),
            is_bad_amount=is_bad_amount,
            # It is quoted and not put back in its field, where the next digits would join it.
            refused_amount=excerpt(request.form.get("amount", "")) if is_bad_amount else "",
            is_leaving="leaving" in query and game.is_under_way,
            outcome=outcome,
            results=results_of(outcome),
            line_results=tuple(result for result in results if result.bet.spot == "pass"),
            prompt=None if game.is_over else prompts.prompt(game.seat),
            taken_back=taken_back.sentence_in(query),
            history=join_markup(starmap(_draw_round, rounds)),
            recent=_recent(rounds),
            offer=min(usual_bet, largest_bet) // DOLLAR * DOLLAR,
            chips=tuple(chip for chip in _CHIPS if table.house.minimum <= chip <= largest_bet),
        )


def _recent(rounds: list[Round]) -> Markup:
    """Draw the latest round's dice and the last few results. `rounds` is newest first."""
    if not rounds:
        return Markup()
    entries, verdict = rounds[0]
    finished = [played for played in rounds[: _RECENT_RESULTS + 1] if played.verdict.ends_round]
    nets = [sum(entry.net for entry in played.entries) for played in finished[:_RECENT_RESULTS]]
    return _draw_recent(
        join_markup(_draw_dice(entry.roll) for entry in entries[-_RECENT_ROLLS:]),
        len(entries) > _RECENT_ROLLS,
        verdict.ends_round,
        join_markup(map(_draw_net, nets)),
    )


def _name_second_bet(refusal: Refusal | None, stake: int) -> Refusal | None:
    """Say which bet stands, if a bet was refused because an earlier tap had already made one."""
    if isinstance(refusal, StalePage) and stake and _is_bet(request.form):
        return StalePage(f"Your second bet was not made: you had already bet {dollars(stake)}.")
    return refusal


def _is_bet(form: Form) -> bool:
    return form.get("do", "bet") == "bet"


def _amount(form: Form) -> str:
    """Return the chip that was tapped, or else what was typed, or else the large button's."""
    typed = form.get("amount", "")
    return form.get("chip") or (typed if typed.strip() else form.get("offer", ""))


def _quits(amount: str) -> bool:
    try:
        parse_dollars(amount)
    except NegativeAmount:
        return True
    except Refusal:
        # It is refused when it is bet, once the page is known to be current.
        pass
    return False


def _is_about_the_amount(refusal: Refusal | None) -> bool:
    if refusal is None or isinstance(refusal, StalePage | SentTwice):
        return False
    return _is_bet(request.form)
