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
    Join,
    Lead,
    Move,
    OnSpot,
    Throw,
    Turn,
    Verb,
)
from ...game.seat import Seat
from ..rendering import anchor, joined, remember, remembered
from . import cards, felt, prompts
from .answers import Told
from .autoplay import Run
from .hand import TOOLS, Hand, forgets_a_die
from .turns import account

CHIPS = ("1", "5", "10", "25", "100", "500")
_FIRST_CHIP = 10
_SWEEPS = frozenset(Move) - {Move.HOLD}
#: The next page comes without the panel that holds these, or with it rearranged.
_MOVING = {*_SWEEPS, *Lead} - {Move.ODDS, Move.REPEAT, Lead.FOLLOW}

_draw_tray = remembered("table/controls.html", "tray")
_draw_tools = remembered("table/controls.html", "tools")
_draw_moves = remembered("table/controls.html", "moves")
_draw_view = remembered("table/controls.html", "view")
_draw_prospect = remembered("table/bets.html", "prospect")
_draw_row = remembered("table/bets.html", "row")
_draw_card = remembered("table/bets.html", "card")
_draw_recent = remembered("table/bets.html", "recent")


def button_of(form: Told) -> str:
    button = form.get("do", "")
    return Move.HOLD if "pick" in form or forgets_a_die(button, form) else button


def amount_for(action: Action, button: str, hand: Hand) -> str:
    """The chip in hand, but for the controls that have an amount of their own."""
    if action in (Move.SET_INSIDE, Move.SET_ACROSS):
        return button.partition(" ")[2] or request.form.get("total", "")
    if isinstance(action, OnSpot) and action.verb is Verb.SET:
        return request.form.get("to", "")
    return hand.amount


def told_after(action: Action, hand: Hand, form: Told) -> tuple[dict[str, Any], str | None]:
    """The arguments and the fragment of the page that follows a press that was made."""
    hand = hand.having_made(action)
    told = hand._asdict() | {"moved": int(_moves_controls(action, hand, form))}
    if action in (Lead.GUIDE, Lead.REHEARSE):
        del told["view"]
    if isinstance(action, Join):
        told["did"] = "point"
    elif not isinstance(action, OnSpot):
        told["did"] = Turn.ROLL if isinstance(action, Throw) else action
    elif action.verb is Verb.PROPER:
        told["did"] = action.verb
    return told, _fragment(action, hand)


def _moves_controls(action: Action, hand: Hand, form: Told) -> bool:
    """Whether the next page has something else in the place of the control that was pressed."""
    if hand.menu != form.get("menu", ""):
        return True
    if isinstance(action, OnSpot):
        return action.verb in (Verb.DOWN, Verb.ON, Verb.OFF, Verb.AUTO)
    return form.get("do") == Move.HOLD or action in _MOVING


def _fragment(action: Action, hand: Hand) -> str | None:
    """Without the script, it brings the keyboard back to where it was."""
    if hand.menu or not isinstance(action, OnSpot):
        return None
    in_the_list = action.verb not in TOOLS and "menu" not in request.form
    return "bets" if in_the_list else anchor(hand.at)


def of(
    seat: Seat,
    hand: Hand,
    told: Told,
    error: Refusal | None,
    own_dice: bool,
    run: Run | None = None,
) -> dict[str, Any]:
    """What table.html needs of any seat."""
    table, outcome, did = seat.table, seat.last_outcome(), told.get("did")
    # What was typed comes back only to be put right.
    typed: Told = request.form if error else {}
    fresh, rolled = outcome if seat.just_rolled else None, did == Turn.ROLL
    menu = cards.menu(seat, hand.menu) if hand.menu else None
    prompt = prompts.prompt(seat, run)
    changes = prompt.changes if prompt else ()
    drawn = felt.draw(table, fresh, hand.at, bool(error) and not menu, changes)
    is_prompting = changes and hand.tool is not Verb.EXPLAIN
    card = None if rolled or is_prompting else cards.card(table, hand.at)
    amount = hand.amount or str(max(_FIRST_CHIP, table.house.minimum // DOLLAR))
    recent = [_draw_recent(entry.dice) for entry in seat.record.history[:-13:-1]]
    return {
        "own_dice": own_dice,
        "seat": seat,
        "error": error,
        "outcome": outcome,
        "account": account(outcome),
        "told": told,
        "typed": typed,
        "hand": hand,
        "rolled": rolled,
        "drawn": drawn,
        "menu": menu,
        "prompt": prompt,
        "lowered": None if error else _odds_lowered(seat, hand),
        "made_proper": did == Verb.PROPER and table.stake(hand.at),
        "card": card and _draw_card(card),
        "to_adjust": card if card and card.standing else None,
        "to_press": fresh and not prompt and cards.winner_to_press(fresh),
        "rows": joined(map(_draw_row, drawn.standings.values())),
        "recent": joined(recent),
        "this_shooter": joined(recent[: seat.record.hand]),
        "view": _draw_view,
        "tray": _draw_tray(CHIPS, amount, not own_dice),
        "tools": _draw_tools(hand.tool),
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


def _odds_lowered(seat: Seat, hand: Hand) -> str | None:
    step = seat.undo_steps[-1] if seat.undo_steps else ()
    is_at_it = hand.tool is not Verb.EXPLAIN and any(was.spot == hand.at for was in step)
    return advice.odds_lowered(seat.table, step) if is_at_it and len(step) == 2 else None


def tells_of_a_change(told: Told) -> bool:
    return told.get("did") in (*_SWEEPS, Turn.UNDO)


def _next_step(seat: Seat, did: str | None) -> str:
    """`did` is the button just pressed, unless that was a spot, which speaks for itself."""
    if did in _SWEEPS and seat.undo_steps:
        return advice.what_changed(seat.table, seat.undo_steps[-1])
    step = advice.next_step(seat.table, has_played=bool(seat.before and seat.before.bets))
    return f"Undone. {step}" if did == Turn.UNDO else step
