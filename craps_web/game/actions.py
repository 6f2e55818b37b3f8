"""What a press at the table asks for, and what it does to the game."""

from enum import StrEnum
from typing import Literal, NamedTuple, assert_never

from ..engine import moves, placing, presses
from ..engine.dice import TOTALS, Roll
from ..engine.errors import RuleError
from ..engine.money import parse_dollars
from ..engine.spots import Spot, spot_named
from ..engine.table import Table
from . import guide, own_dice
from .dice import Keys
from .seat import Seat
from .solo import Game


class GameAction(StrEnum):
    """What moves the game itself on, or back."""

    ROLL = "roll"
    UNDO = "undo"
    #: Asks first, if there is a game to lose. LEAVE is the answer.
    CASH_OUT = "cash-out"
    LEAVE = "leave"
    UNTHROW = "unthrow"


class StrategyAction(StrEnum):
    """What is asked of the game's strategy."""

    FOLLOW = "follow"
    GUIDE = "guide"
    REHEARSE = "rehearse"
    DROP = "drop"


class BetsAction(StrEnum):
    """A change to several bets at once."""

    #: No change: the player has only picked a chip or a tool.
    HOLD = "hold"
    ODDS = "odds"
    INSIDE = "inside"
    ACROSS = "across"
    REMOVE_INSIDE = "remove-inside"
    REMOVE_ACROSS = "remove-across"
    #: For these two the amount is the total over the numbers.
    SET_INSIDE = "set-inside"
    SET_ACROSS = "set-across"
    ALL_OFF = "all-off"
    ALL_ON = "all-on"
    ALL_AUTO = "all-auto"
    REPEAT = "repeat"
    CLEAR = "clear"


class SpotVerb(StrEnum):
    """What is done on one spot."""

    BET = "bet"
    REMOVE = "remove"
    EXPLAIN = "explain"
    #: No change: it opens the bet's controls.
    ADJUST = "adjust"
    DOWN = "down"
    UNIT = "unit"
    #: Doubles it.
    PRESS = "press"
    WINNINGS = "winnings"
    #: To the nearest stake that pays whole dollars.
    PROPER = "proper"
    SET = "set"
    ON = "on"
    OFF = "off"
    AUTO = "auto"


class SpotAction(NamedTuple):
    verb: SpotVerb
    spot: Spot


class TypedRoll(NamedTuple):
    """A roll of the player's own dice."""

    roll: Roll
    #: It is thrown to decide the bets of a player who is cashing out.
    leaving: bool = False


class SetPoint(NamedTuple):
    """The point that is on as a player with their own dice arrives."""

    point: int | None


Action = GameAction | BetsAction | StrategyAction | SpotAction | TypedRoll | SetPoint

_WITHOUT_SPOT: dict[str, Action] = {
    action.value: action for action in (*GameAction, *BetsAction, *StrategyAction)
}
_VERBS = {verb.value: verb for verb in SpotVerb}
_JOINS = {"off": SetPoint(None)} | {str(total): SetPoint(total) for total in TOTALS}
_REMOVING = {
    BetsAction.INSIDE.value: BetsAction.REMOVE_INSIDE,
    BetsAction.ACROSS.value: BetsAction.REMOVE_ACROSS,
}
_CALLS = {BetsAction.ALL_OFF: False, BetsAction.ALL_ON: True, BetsAction.ALL_AUTO: None}


def read_action(text: str, tool: SpotVerb = SpotVerb.BET) -> Action:
    """The value of a button: "roll", "throw 3 4", "down place:6", or "spot pass" for `tool`."""
    word, _, rest = text.partition(" ")
    if word in ("throw", "roll-out"):
        return TypedRoll(own_dice.read_roll(rest), leaving=word == "roll-out")
    if word == "point":
        if rest not in _JOINS:
            raise RuleError("Name the point that is on, such as 6, or off.")
        return _JOINS[rest]
    if tool is SpotVerb.REMOVE and word in _REMOVING:
        return _REMOVING[word]
    if word in _WITHOUT_SPOT:
        return _WITHOUT_SPOT[word]
    if verb := tool if word == "spot" else _VERBS.get(word):
        return SpotAction(verb, spot_named(rest))
    raise RuleError("The table has no such action. Press a spot or one of the buttons.")


def act(game: Game, action: Action, amount: str, keys: Keys) -> Game:
    """`amount` is the chip in hand as it was typed. Only an action that needs it reads it."""
    if action is GameAction.UNTHROW:
        return own_dice.unthrow(game)
    game.check_open()
    match action:
        case SpotAction() | BetsAction() | StrategyAction() | GameAction.UNDO:
            return game.with_seat(change(game.seat, action, amount))
        case SetPoint(point):
            return own_dice.join_on(game, point)
        case TypedRoll(roll, leaving):
            return (own_dice.roll_out if leaving else own_dice.throw)(game, roll, keys)
        case GameAction.ROLL:
            return _roll(game, keys)
        case GameAction.CASH_OUT | GameAction.LEAVE:
            return game.cash_out(keys)
        case _:
            assert_never(action)


def change(
    seat: Seat,
    action: SpotAction | BetsAction | StrategyAction | Literal[GameAction.UNDO],
    amount: str,
) -> Seat:
    """The actions that need no dice."""
    match action:
        case SpotAction():
            return seat.rearrange(_on_spot(seat, action, amount))
        case BetsAction():
            return seat.rearrange(_move(seat, action, amount))
        case StrategyAction.FOLLOW:
            return guide.follow(seat)
        case StrategyAction.GUIDE | StrategyAction.REHEARSE:
            return guide.rehearse(seat, action is StrategyAction.REHEARSE)
        case StrategyAction.DROP:
            return guide.take_up(seat, None)
        case GameAction.UNDO:
            return seat.undo()
        case _:
            assert_never(action)


def _roll(game: Game, keys: Keys) -> Game:
    """Throw our dice, or deal the typed ones that a rehearsal is holding."""
    if held := game.seat.held_roll:
        return own_dice.throw(game.with_seat(guide.let_go(game.seat)), held, keys)
    if game.seeded:
        seat, may_fall = guide.judged(game.seat)
        game = game.with_seat(seat)
        if not may_fall:
            return game
    return game.roll(keys)


def is_rolling_out(game: Game, action: Action) -> bool:
    """Whether, after this action, a player who is leaving has more rolls to enter."""
    return isinstance(action, TypedRoll) and action.leaving and not game.over


def must_confirm(game: Game, action: Action) -> bool:
    return action is GameAction.CASH_OUT and game.is_under_way


def _move(seat: Seat, move: BetsAction, amount: str) -> Table:
    table = seat.table
    is_inside = move in (BetsAction.INSIDE, BetsAction.REMOVE_INSIDE, BetsAction.SET_INSIDE)
    numbers = placing.INSIDE if is_inside else table.house.points
    match move:
        case BetsAction.HOLD:
            return table
        case BetsAction.ODDS:
            return moves.full_odds(table)
        case BetsAction.INSIDE | BetsAction.ACROSS:
            return placing.add(table, numbers, parse_dollars(amount))
        case BetsAction.REMOVE_INSIDE | BetsAction.REMOVE_ACROSS:
            return placing.remove(table, numbers, parse_dollars(amount))
        case BetsAction.SET_INSIDE | BetsAction.SET_ACROSS:
            return placing.set_total(table, numbers, parse_dollars(amount))
        case BetsAction.ALL_OFF | BetsAction.ALL_ON | BetsAction.ALL_AUTO:
            return placing.call_all(table, _CALLS[move])
        case BetsAction.REPEAT:
            return moves.repeat(table, seat.before or table)
        case BetsAction.CLEAR:
            return moves.clear(table)
        case _:
            assert_never(move)


def _on_spot(seat: Seat, action: SpotAction, amount: str) -> Table:
    table, name = seat.table, action.spot.name
    match action.verb:
        case SpotVerb.BET:
            return table.bet(name, parse_dollars(amount))
        case SpotVerb.REMOVE:
            return moves.take_chip(table, name, parse_dollars(amount))
        case SpotVerb.EXPLAIN | SpotVerb.ADJUST:
            return table
        case SpotVerb.DOWN:
            return table.take_down(name)
        case SpotVerb.UNIT:
            return presses.set_stake(table, name, presses.up_a_unit(table, name))
        case SpotVerb.PRESS:
            return presses.set_stake(table, name, presses.doubled(table, name))
        case SpotVerb.WINNINGS:
            return presses.press_winnings(table, name, seat.last_win(name))
        case SpotVerb.PROPER:
            return presses.set_stake(table, name, presses.made_proper(table, name))
        case SpotVerb.SET:
            return presses.set_stake(table, name, parse_dollars(amount))
        case SpotVerb.ON | SpotVerb.OFF:
            return table.call(name, action.verb is SpotVerb.ON)
        case SpotVerb.AUTO:
            return table.call(name, None)
        case _:
            assert_never(action.verb)
