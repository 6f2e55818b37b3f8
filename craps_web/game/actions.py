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


class Turn(StrEnum):
    """What moves the game itself on, or back."""

    ROLL = "roll"
    UNDO = "undo"
    #: Asks first, if there is a game to lose. LEAVE is the answer.
    CASH_OUT = "cash-out"
    LEAVE = "leave"
    UNTHROW = "unthrow"


class Lead(StrEnum):
    """What is asked of the game's strategy."""

    FOLLOW = "follow"
    GUIDE = "guide"
    REHEARSE = "rehearse"
    DROP = "drop"


class Move(StrEnum):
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


class Verb(StrEnum):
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


class OnSpot(NamedTuple):
    verb: Verb
    spot: Spot


class Throw(NamedTuple):
    """A roll of the player's own dice."""

    roll: Roll
    #: It is thrown to decide the bets of a player who is cashing out.
    leaving: bool = False


class Join(NamedTuple):
    """The point that is on as a player with their own dice arrives."""

    point: int | None


Action = Turn | Move | Lead | OnSpot | Throw | Join

_WITHOUT_SPOT: dict[str, Action] = {action.value: action for action in (*Turn, *Move, *Lead)}
_VERBS = {verb.value: verb for verb in Verb}
_JOINS = {"off": Join(None)} | {str(total): Join(total) for total in TOTALS}
_REMOVING = {Move.INSIDE.value: Move.REMOVE_INSIDE, Move.ACROSS.value: Move.REMOVE_ACROSS}
_CALLS = {Move.ALL_OFF: False, Move.ALL_ON: True, Move.ALL_AUTO: None}


def read_action(text: str, tool: Verb = Verb.BET) -> Action:
    """The value of a button: "roll", "throw 3 4", "down place:6", or "spot pass" for `tool`."""
    word, _, rest = text.partition(" ")
    if word in ("throw", "roll-out"):
        return Throw(own_dice.read_roll(rest), leaving=word == "roll-out")
    if word == "point":
        if rest not in _JOINS:
            raise RuleError("Name the point that is on, such as 6, or off.")
        return _JOINS[rest]
    if tool is Verb.REMOVE and word in _REMOVING:
        return _REMOVING[word]
    if word in _WITHOUT_SPOT:
        return _WITHOUT_SPOT[word]
    if verb := tool if word == "spot" else _VERBS.get(word):
        return OnSpot(verb, spot_named(rest))
    raise RuleError("The table has no such action. Press a spot or one of the buttons.")


def act(game: Game, action: Action, amount: str, keys: Keys) -> Game:
    """`amount` is the chip in hand as it was typed. Only an action that needs it reads it."""
    if action is Turn.UNTHROW:
        return own_dice.unthrow(game)
    game.check_open()
    match action:
        case OnSpot() | Move() | Lead() | Turn.UNDO:
            return game.with_seat(change(game.seat, action, amount))
        case Join(point):
            return own_dice.join_on(game, point)
        case Throw(roll, leaving):
            return (own_dice.roll_out if leaving else own_dice.throw)(game, roll, keys)
        case Turn.ROLL:
            return _roll(game, keys)
        case Turn.CASH_OUT | Turn.LEAVE:
            return game.cash_out(keys)
        case _:
            assert_never(action)


def change(seat: Seat, action: OnSpot | Move | Lead | Literal[Turn.UNDO], amount: str) -> Seat:
    """The actions that need no dice."""
    match action:
        case OnSpot():
            return seat.rearrange(_on_spot(seat, action, amount))
        case Move():
            return seat.rearrange(_move(seat, action, amount))
        case Lead.FOLLOW:
            return guide.follow(seat)
        case Lead.GUIDE | Lead.REHEARSE:
            return guide.rehearse(seat, action is Lead.REHEARSE)
        case Lead.DROP:
            return guide.take_up(seat, None)
        case Turn.UNDO:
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
    return isinstance(action, Throw) and action.leaving and not game.over


def must_confirm(game: Game, action: Action) -> bool:
    return action is Turn.CASH_OUT and game.is_under_way


def _move(seat: Seat, move: Move, amount: str) -> Table:
    table = seat.table
    is_inside = move in (Move.INSIDE, Move.REMOVE_INSIDE, Move.SET_INSIDE)
    numbers = placing.INSIDE if is_inside else table.house.points
    match move:
        case Move.HOLD:
            return table
        case Move.ODDS:
            return moves.full_odds(table)
        case Move.INSIDE | Move.ACROSS:
            return placing.add(table, numbers, parse_dollars(amount))
        case Move.REMOVE_INSIDE | Move.REMOVE_ACROSS:
            return placing.remove(table, numbers, parse_dollars(amount))
        case Move.SET_INSIDE | Move.SET_ACROSS:
            return placing.set_total(table, numbers, parse_dollars(amount))
        case Move.ALL_OFF | Move.ALL_ON | Move.ALL_AUTO:
            return placing.call_all(table, _CALLS[move])
        case Move.REPEAT:
            return moves.repeat(table, seat.before or table)
        case Move.CLEAR:
            return moves.clear(table)
        case _:
            assert_never(move)


def _on_spot(seat: Seat, action: OnSpot, amount: str) -> Table:
    table, name = seat.table, action.spot.name
    match action.verb:
        case Verb.BET:
            return table.bet(name, parse_dollars(amount))
        case Verb.REMOVE:
            return moves.take_chip(table, name, parse_dollars(amount))
        case Verb.EXPLAIN | Verb.ADJUST:
            return table
        case Verb.DOWN:
            return table.take_down(name)
        case Verb.UNIT:
            return presses.set_stake(table, name, presses.up_a_unit(table, name))
        case Verb.PRESS:
            return presses.set_stake(table, name, presses.doubled(table, name))
        case Verb.WINNINGS:
            return presses.press_winnings(table, name, seat.last_win(name))
        case Verb.PROPER:
            return presses.set_stake(table, name, presses.made_proper(table, name))
        case Verb.SET:
            return presses.set_stake(table, name, parse_dollars(amount))
        case Verb.ON | Verb.OFF:
            return table.call(name, action.verb is Verb.ON)
        case Verb.AUTO:
            return table.call(name, None)
        case _:
            assert_never(action.verb)
