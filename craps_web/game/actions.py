"""What a press at the table asks for, and what it does to the game."""

from enum import StrEnum
from typing import NamedTuple, assert_never

from ..engine import moves
from ..engine.errors import RuleError
from ..engine.money import parse_dollars
from ..engine.spots import Spot, spot_named
from ..engine.table import Table
from .dice import Keys
from .play import Game


class Turn(StrEnum):
    """What moves the game itself on, or back."""

    ROLL = "roll"
    UNDO = "undo"
    #: Asks first, if bets would be rolled out. LEAVE is the answer.
    CASH_OUT = "cash-out"
    LEAVE = "leave"


class Move(StrEnum):
    """A change to several bets at once."""

    #: No change: the player has only picked a chip or a tool.
    HOLD = "hold"
    ODDS = "odds"
    INSIDE = "inside"
    ACROSS = "across"
    REPEAT = "repeat"
    CLEAR = "clear"


class Verb(StrEnum):
    """What is done on one spot."""

    BET = "bet"
    REMOVE = "remove"
    EXPLAIN = "explain"
    DOWN = "down"
    PRESS = "press"
    ON = "on"
    OFF = "off"
    AUTO = "auto"


class OnSpot(NamedTuple):
    verb: Verb
    spot: Spot


Action = Turn | Move | OnSpot

_WITHOUT_SPOT: dict[str, Action] = {action.value: action for action in (*Turn, *Move)}
_VERBS = {verb.value: verb for verb in Verb}


def read_action(text: str, tool: Verb = Verb.BET) -> Action:
    """The value of a button: "roll", "down place:6", or "spot pass" to use `tool` there."""
    word, _, spot = text.partition(" ")
    if word in _WITHOUT_SPOT:
        return _WITHOUT_SPOT[word]
    if verb := tool if word == "spot" else _VERBS.get(word):
        return OnSpot(verb, spot_named(spot))
    raise RuleError("The table has no such action. Press a spot or one of the buttons.")


def act(game: Game, action: Action, amount: str, keys: Keys) -> Game:
    """`amount` is the chip in hand as it was typed. Only an action that needs it reads it."""
    match action:
        case OnSpot():
            return game.rearrange(_on_spot(game.table, action, amount))
        case Move():
            return game.rearrange(_move(game, action, amount))
        case Turn.ROLL:
            return game.roll(keys)
        case Turn.UNDO:
            return game.undo()
        case Turn.CASH_OUT | Turn.LEAVE:
            return game.cash_out(keys)
        case _:
            assert_never(action)


def must_confirm(game: Game, action: Action) -> bool:
    return action is Turn.CASH_OUT and bool(moves.start_leaving(game.table).bets)


def _move(game: Game, move: Move, amount: str) -> Table:
    table = game.table
    match move:
        case Move.HOLD:
            return table
        case Move.ODDS:
            return moves.full_odds(table)
        case Move.INSIDE:
            return moves.place_numbers(table, moves.INSIDE, parse_dollars(amount))
        case Move.ACROSS:
            return moves.place_numbers(table, table.house.points, parse_dollars(amount))
        case Move.REPEAT:
            return moves.repeat(table, game.before or table)
        case Move.CLEAR:
            return moves.clear(table)
        case _:
            assert_never(move)


def _on_spot(table: Table, action: OnSpot, amount: str) -> Table:
    name = action.spot.name
    match action.verb:
        case Verb.BET:
            return table.bet(name, parse_dollars(amount))
        case Verb.REMOVE:
            return moves.take_chip(table, name, parse_dollars(amount))
        case Verb.EXPLAIN:
            return table
        case Verb.DOWN:
            return table.take_down(name)
        case Verb.PRESS:
            return moves.press(table, name)
        case Verb.ON | Verb.OFF:
            return table.call(name, action.verb is Verb.ON)
        case Verb.AUTO:
            return table.call(name, None)
        case _:
            assert_never(action.verb)
