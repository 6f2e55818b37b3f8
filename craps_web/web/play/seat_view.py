"""A seat at the full table, alone or among friends: what a press means, and what is shown."""

from typing import Any

from flask import request

from ...coach import advice
from ...engine import placing
from ...engine.house import House
from ...engine.money import DOLLAR
from ...errors import Refusal, excerpt
from ...game.actions import (
    Action,
    BetsAction,
    GameAction,
    SetPoint,
    SpotAction,
    SpotVerb,
    StrategyAction,
    TypedRoll,
)
from ...game.seat import Seat
from ..rendering import anchor, joined, remember, remembered
from ..responses import Query
from ..session.own_game import account
from . import cards, felt, prompts
from .autoplay import AutoplayRun
from .selection import TOOLS, Selection, forgets_a_die

CHIPS = ("1", "5", "10", "25", "100", "500")
_FIRST_CHIP = 10
_SWEEPS = frozenset(BetsAction) - {BetsAction.HOLD}
#: The next page comes without the panel that holds these, or with it rearranged.
_MOVING = {*_SWEEPS, *StrategyAction} - {BetsAction.ODDS, BetsAction.REPEAT, StrategyAction.FOLLOW}

_draw_tray = remembered("table/controls.html", "tray")
_draw_tools = remembered("table/controls.html", "tools")
_draw_moves = remembered("table/controls.html", "moves")
_draw_view = remembered("table/controls.html", "view")
_draw_prospect = remembered("table/bets.html", "prospect")
_draw_row = remembered("table/bets.html", "row")
_draw_card = remembered("table/bets.html", "card")
_draw_recent = remembered("table/bets.html", "recent")


def button_of(form: Query) -> str:
    button = form.get("do", "")
    return BetsAction.HOLD if "pick" in form or forgets_a_die(button, form) else button


def amount_for(action: Action, button: str, selection: Selection) -> str:
    """The chip in hand, but for the controls that have an amount of their own."""
    if action in (BetsAction.SET_INSIDE, BetsAction.SET_ACROSS):
        return button.partition(" ")[2] or request.form.get("total", "")
    if isinstance(action, SpotAction) and action.verb is SpotVerb.SET:
        return request.form.get("to", "")
    return selection.amount


def query_after(
    action: Action, selection: Selection, form: Query
) -> tuple[dict[str, Any], str | None]:
    """The arguments and the fragment of the page that follows a press that was made."""
    selection = selection.having_made(action)
    query = selection._asdict() | {"moved": int(_moves_controls(action, selection, form))}
    if action in (StrategyAction.GUIDE, StrategyAction.REHEARSE):
        del query["view"]
    if isinstance(action, SetPoint):
        query["did"] = "point"
    elif not isinstance(action, SpotAction):
        query["did"] = GameAction.ROLL if isinstance(action, TypedRoll) else action
    elif action.verb is SpotVerb.PROPER:
        query["did"] = action.verb
    return query, _fragment(action, selection)


def _moves_controls(action: Action, selection: Selection, form: Query) -> bool:
    """Whether the next page has something else in the place of the control that was pressed."""
    if selection.menu != form.get("menu", ""):
        return True
    if isinstance(action, SpotAction):
        return action.verb in (SpotVerb.DOWN, SpotVerb.ON, SpotVerb.OFF, SpotVerb.AUTO)
    return form.get("do") == BetsAction.HOLD or action in _MOVING


def _fragment(action: Action, selection: Selection) -> str | None:
    """Without the script, it brings the keyboard back to where it was."""
    if selection.menu or not isinstance(action, SpotAction):
        return None
    in_the_list = action.verb not in TOOLS and "menu" not in request.form
    return "bets" if in_the_list else anchor(selection.at)


def of(
    seat: Seat,
    selection: Selection,
    query: Query,
    error: Refusal | None,
    own_dice: bool,
    run: AutoplayRun | None = None,
) -> dict[str, Any]:
    """What table.html needs of any seat."""
    table, outcome, did = seat.table, seat.last_outcome(), query.get("did")
    # What was typed comes back only to be put right.
    typed: Query = request.form if error else {}
    fresh, rolled = outcome if seat.just_rolled else None, did == GameAction.ROLL
    menu = cards.menu(seat, selection.menu) if selection.menu else None
    prompt = prompts.prompt(seat, run)
    changes = prompt.changes if prompt else ()
    drawn = felt.draw(table, fresh, selection.at, bool(error) and not menu, changes)
    is_prompting = changes and selection.tool is not SpotVerb.EXPLAIN
    card = None if rolled or is_prompting else cards.card(table, selection.at)
    amount = selection.amount or str(max(_FIRST_CHIP, table.house.minimum // DOLLAR))
    recent = [_draw_recent(entry.dice) for entry in seat.record.history[:-13:-1]]
    return {
        "own_dice": own_dice,
        "seat": seat,
        "error": error,
        "outcome": outcome,
        "account": account(outcome),
        "query": query,
        "typed": typed,
        "selection": selection,
        "rolled": rolled,
        "drawn": drawn,
        "menu": menu,
        "prompt": prompt,
        "lowered": None if error else _odds_lowered(seat, selection),
        "made_proper": did == SpotVerb.PROPER and table.stake(selection.at),
        "card": card and _draw_card(card),
        "to_adjust": card if card and card.standing else None,
        "to_press": fresh and not prompt and cards.winner_to_press(fresh),
        "rows": joined(map(_draw_row, drawn.standings.values())),
        "recent": joined(recent),
        "this_shooter": joined(recent[: seat.record.hand]),
        "view": _draw_view,
        "tray": _draw_tray(CHIPS, amount, not own_dice),
        "tools": _draw_tools(selection.tool),
        "moves": _moves(table.house, excerpt(typed.get("total", ""))),
        "count": excerpt(typed.get("count", "")),
        "prospects": joined(map(_draw_prospect, advice.prospects(table))),
        "next_step": _next_step(seat, did),
    }


@remember
def _moves(house: House, typed: str) -> str:
    inside, across = (
        placing.usual_totals(numbers, house) for numbers in (placing.INSIDE, house.points)
    )
    return _draw_moves(tuple(inside), tuple(across), typed)


def _odds_lowered(seat: Seat, selection: Selection) -> str | None:
    step = seat.undo_steps[-1] if seat.undo_steps else ()
    is_at_it = selection.tool is not SpotVerb.EXPLAIN and any(
        was.spot == selection.at for was in step
    )
    return advice.odds_lowered(seat.table, step) if is_at_it and len(step) == 2 else None


def tells_of_a_change(query: Query) -> bool:
    return query.get("did") in (*_SWEEPS, GameAction.UNDO)


def _next_step(seat: Seat, did: str | None) -> str:
    """`did` is the button just pressed, unless that was a spot, which speaks for itself."""
    if did in _SWEEPS and seat.undo_steps:
        return advice.what_changed(seat.table, seat.undo_steps[-1])
    step = advice.next_step(seat.table, has_played=bool(seat.before and seat.before.bets))
    return f"Undone. {step}" if did == GameAction.UNDO else step
