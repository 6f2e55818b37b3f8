"""The form of the full table, which is the same alone and with friends."""

from ...game.actions import (
    Action,
    ActionRequest,
    BetsAction,
    BettingAction,
    GameAction,
    SetPoint,
    SharedAction,
    SpotAction,
    SpotVerb,
    StrategyAction,
    TypedRoll,
    parse_action,
)
from ...game.call_words import parse_call
from ..formatting import anchor
from ..responses import NextPage, Query
from .handler import Form
from .selection import TOOLS, Selection, check_one_amount

_ACTIONS_WITH_THE_CHIP = (SpotVerb.BET, SpotVerb.REMOVE, BetsAction.ACROSS)
#: The value of `did` after any other change to the bets than one with a name of its own.
CHANGED_BETS = "bets"


def parse(form: Form) -> ActionRequest:
    """Return the action of the button that was pressed, with the amount that goes with it."""
    button, selection = form.get("do", ""), Selection.read(form)
    word, _, words = button.partition(" ")
    if word == "call" or (not button and "call" in form):
        # A button has its call in its value, and a typed call is in the field.
        return ActionRequest(parse_call(words or form.get("call", "")))
    if only_clears_a_die(form):
        return ActionRequest(BetsAction.NONE)
    action = parse_action(button, selection.tool)
    kind = action.verb if isinstance(action, SpotAction) else action
    if kind is SpotVerb.SET:
        return ActionRequest(action, form.get("to", ""))
    if kind in _ACTIONS_WITH_THE_CHIP:
        check_one_amount(form)
    return ActionRequest(action, selection.amount)


def only_clears_a_die(form: Form) -> bool:
    """When the first die of a roll has been entered, Undo takes back that die and nothing else."""
    return form.get("do") in (GameAction.UNDO, GameAction.TAKE_BACK) and bool(form.get("first"))


def unchanged(form: Form, action: Action | None) -> Query:
    return Selection.read(form).if_refused(action)._asdict()


def after_action(form: Form, action: Action) -> NextPage:
    """The argument `did` names the action, so that the next page can say what it did."""
    if asks_to_leave(action):
        return NextPage({"leaving": 1})
    selection = Selection.read(form).after(action)
    if action in (StrategyAction.GUIDE, StrategyAction.REHEARSE):
        # The player needs the felt in view to follow the strategy.
        selection = selection._replace(view="")
    query = selection._asdict() | {"did": _name_of(action)}
    if selection.menu or not isinstance(action, SpotAction):
        return NextPage(query)
    is_from_list_of_bets = action.verb not in TOOLS and "menu" not in form
    return NextPage(query, "bets" if is_from_list_of_bets else anchor(selection.at))


def asks_to_leave(action: Action) -> bool:
    """Whether the next page is the question before leaving, if the game is not over by then."""
    return action is GameAction.CASH_OUT or (isinstance(action, TypedRoll) and action.is_leaving)


def _name_of(action: Action) -> str:
    match action:
        case SetPoint():
            return "point"
        case TypedRoll():
            return GameAction.ROLL
        case SpotAction(SpotVerb.PROPER, _):
            return SpotVerb.PROPER
        case BetsAction.NONE | SpotAction(SpotVerb.EXPLAIN | SpotVerb.ADJUST, _):
            return "look"
        case GameAction() | StrategyAction() | SharedAction():
            return action
        case _ if isinstance(action, BettingAction):
            return CHANGED_BETS
    return ""
