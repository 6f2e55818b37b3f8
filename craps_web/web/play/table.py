"""The full table at /table."""

from collections.abc import Callable, Mapping
from typing import NamedTuple
from urllib.parse import urlencode

from flask import Blueprint, Response, request

from ...coach import advice
from ...engine import moves
from ...engine.errors import RuleError
from ...engine.money import DOLLAR, parse_dollars
from ...engine.spots import SPOTS, spot_named
from ...engine.table import Table
from ...game.play import Game
from ..rendering import anchor, joined, remembered
from . import felt
from .cookie import keys, load_game
from .turns import account, cash_out, is_leaving, render_game, take_turn

blueprint = Blueprint("table", __name__)

CHIPS = ("1", "5", "10", "25", "100", "500")
_FIRST_CHIP = 10
_TOOLS = ("bet", "remove", "explain")
_CALLS = {"on": True, "off": False, "auto": None}

_draw_tray = remembered("table/controls.html", "tray")
_draw_tools = remembered("table/controls.html", "tools")
_draw_prospect = remembered("table/controls.html", "prospect")


class Hand(NamedTuple):
    """What the player is holding. It travels in the address, as it is no part of the game."""

    amount: str
    tool: str
    #: The spot last pressed.
    at: str

    @classmethod
    def read(cls, fields: Mapping[str, str]) -> "Hand":
        typed, chip = fields.get("amount", ""), fields.get("chip", "")
        # Without the script, picking a chip leaves an earlier amount in the field.
        if not typed.strip() or (chip and typed == fields.get("drawn")):
            typed = chip
        action, _, spot = fields.get("do", "hold").partition(" ")
        at = fields.get("at", "") if action in ("hold", "roll") else spot
        tool = fields.get("tool", "")
        return cls(typed[:600], tool if tool in _TOOLS else "bet", at if at in SPOTS else "")


@blueprint.get("/table")
def show() -> Response:
    return _page(load_game(), Hand.read(request.args))


@blueprint.post("/table")
def play() -> Response:
    hand = Hand.read(request.form)
    action, _, spot = request.form.get("do", "").partition(" ")
    # Without the script, the fragment brings the page back to the button that was pressed.
    fragment = ""
    if hand.at and spot:
        fragment = f"#{anchor(hand.at)}" if action == "spot" else "#bets"
    query = urlencode({name: value for name, value in hand._asdict().items() if value})
    if not spot:
        query += f"&{urlencode({'did': action})}"
    return take_turn(
        lambda game: _act(game, action, spot, hand),
        f"/table?{query}{fragment}",
        lambda game, error: _page(game, hand, error),
    )


def _act(game: Game, action: str, spot: str, hand: Hand) -> Game:
    if action == "roll":
        return game.roll(keys())
    if action == "undo":
        return game.undo()
    if action in ("cash-out", "leave"):
        return cash_out(game, confirmed=action == "leave")
    if action == "spot":
        action = hand.tool
    table = game.table
    changes: dict[str, Callable[[], Table]] = {
        "hold": lambda: table,
        "explain": lambda: table,
        "bet": lambda: table.bet(spot, parse_dollars(hand.amount)),
        "remove": lambda: _remove(table, spot, parse_dollars(hand.amount)),
        "down": lambda: table.take_down(spot),
        "press": lambda: moves.press(table, spot),
        "odds": lambda: moves.full_odds(table),
        "inside": lambda: moves.place_numbers(table, moves.INSIDE, parse_dollars(hand.amount)),
        "across": lambda: moves.place_numbers(
            table, table.house.points, parse_dollars(hand.amount)
        ),
        "repeat": lambda: moves.repeat(table, game.before or table),
        "clear": lambda: moves.clear(table),
    }
    if action in _CALLS:
        return game.rearrange(table.call(spot, _CALLS[action]))
    if action not in changes:
        raise RuleError("The table has no such action. Press a spot or one of the buttons.")
    return game.rearrange(changes[action]())


def _remove(table: Table, name: str, amount: int) -> Table:
    """Take a chip off a stack, in which a come bet lies under its odds."""
    spot = spot_named(name)
    if spot.behind and spot.number and not table.stake(name):
        name = spot.behind
    return table.take_down(name, min(amount, table.stake(name)))


def _page(game: Game, hand: Hand, error: ValueError | None = None) -> Response:
    table, outcome = game.table, game.last_outcome()
    amount = hand.amount or str(max(_FIRST_CHIP, table.house.minimum // DOLLAR))
    did = request.args.get("did")
    rolled = did == "roll"
    return render_game(
        "table.html",
        game,
        error,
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
    )


def _next_step(game: Game, did: str | None) -> str:
    """`did` is the button just pressed, unless that was a spot, which speaks for itself."""
    if did and did not in ("hold", "undo") and game.undo_steps:
        return advice.what_changed(game.table, game.undo_steps[-1])
    step = advice.next_step(game.table, has_played=bool(game.before and game.before.bets))
    return f"Undone. {step}" if did == "undo" else step
