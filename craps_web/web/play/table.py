"""The full table at /table."""

from collections.abc import Mapping
from typing import NamedTuple

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...coach import advice
from ...engine.money import DOLLAR
from ...engine.spots import SPOTS
from ...errors import Refusal, excerpt
from ...game.actions import Action, Move, OnSpot, Turn, Verb, act, must_confirm, read_action
from ...game.play import Game
from ..refusals import status_of
from ..rendering import anchor, joined, remembered
from . import felt
from .cookie import keys, load_game, save_game
from .turns import account, check_turn, is_leaving, stamp

blueprint = Blueprint("table", __name__)

CHIPS = ("1", "5", "10", "25", "100", "500")
_FIRST_CHIP = 10
_TOOLS = {tool.value: tool for tool in (Verb.BET, Verb.REMOVE, Verb.EXPLAIN)}

_draw_tray = remembered("table/controls.html", "tray")
_draw_tools = remembered("table/controls.html", "tools")
_draw_prospect = remembered("table/controls.html", "prospect")


class Hand(NamedTuple):
    """What the player is holding. It travels in the address, as it is no part of the game."""

    amount: str
    tool: Verb
    #: The spot last pressed.
    at: str

    @classmethod
    def read(cls, fields: Mapping[str, str]) -> "Hand":
        typed, chip = fields.get("amount", ""), fields.get("chip", "")
        # Without the script, picking a chip leaves an earlier amount in the field.
        if not typed.strip() or (chip and typed == fields.get("drawn")):
            typed = chip
        at, tool = fields.get("at", ""), _TOOLS.get(fields.get("tool", ""), Verb.BET)
        return cls(excerpt(typed), tool, at if at in SPOTS else "")

    def after(self, action: Action) -> "Hand":
        if isinstance(action, OnSpot):
            return self._replace(at=action.spot.name)
        return self if action in (Move.HOLD, Turn.ROLL) else self._replace(at="")


@blueprint.route("/table", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    game, error = load_game(), None
    hand = Hand.read(request.form if request.method == "POST" else request.args)
    if request.method == "POST":
        try:
            check_turn(game)
            action = read_action(request.form.get("do", ""), hand.tool)
            hand = hand.after(action)
            if must_confirm(game, action):
                return redirect(url_for(".page", leaving=1), 303)
            if (after := act(game, action, hand.amount, keys())) is not game:
                save_game(after)
            return redirect(_address_after(action, hand), 303)
        except Refusal as refusal:
            error = refusal

    table, outcome, did = game.table, game.last_outcome(), request.args.get("did")
    amount = hand.amount or str(max(_FIRST_CHIP, table.house.minimum // DOLLAR))
    rolled = did == Turn.ROLL
    return render_template(
        "table.html",
        game=game,
        stamp=stamp(game),
        error=error,
        outcome=outcome,
        account=account(outcome),
        leaving=is_leaving(game),
        hand=hand,
        rolled=rolled,
        felt=felt.felt(table, hand.at, "focus" if error else "scroll" if rolled else ""),
        card=None if rolled else felt.card(table, hand.at),
        tray=_draw_tray(CHIPS, amount),
        tools=_draw_tools(hand.tool),
        prospects=joined(map(_draw_prospect, advice.prospects(table))),
        next_step=_next_step(game, did),
    ), status_of(error)


def _address_after(action: Action, hand: Hand) -> str:
    held = {name: value for name, value in hand._asdict().items() if value}
    if not isinstance(action, OnSpot):
        return url_for(".page", **held, did=action)
    # Without the script, the fragment brings the page back to the button that was pressed.
    return url_for(".page", **held, _anchor=anchor(hand.at) if action.verb in _TOOLS else "bets")


def _next_step(game: Game, did: str | None) -> str:
    """`did` is the button just pressed, unless that was a spot, which speaks for itself."""
    if did and did not in (Move.HOLD, Turn.UNDO) and game.undo_steps:
        return advice.what_changed(game.table, game.undo_steps[-1])
    step = advice.next_step(game.table, has_played=bool(game.before and game.before.bets))
    return f"Undone. {step}" if did == Turn.UNDO else step
