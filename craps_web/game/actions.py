"""What a press at the table asks for, and what it does to the game."""

from enum import StrEnum
from typing import NamedTuple, assert_never

from ..engine import moves, placing, presses
from ..engine.dice import Roll
from ..engine.errors import RuleError
from ..engine.money import parse_dollars
from ..engine.spots import Spot, spot_named
from ..engine.table import Table
from . import guide, own_dice
from .dice import Keys
from .play import Game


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


Action = Turn | Move | Lead | OnSpot | Throw

_WITHOUT_SPOT: dict[str, Action] = {action.value: action for action in (*Turn, *Move, *Lead)}
_VERBS = {verb.value: verb for verb in Verb}
_REMOVING = {Move.INSIDE.value: Move.REMOVE_INSIDE, Move.ACROSS.value: Move.REMOVE_ACROSS}
_CALLS = {Move.ALL_OFF: False, Move.ALL_ON: True, Move.ALL_AUTO: None}


def read_action(text: str, tool: Verb = Verb.BET) -> Action:
    """The value of a button: "roll", "throw 3 4", "down place:6", or "spot pass" for `tool`."""
    word, _, rest = text.partition(" ")
    if word in ("throw", "roll-out"):
        return Throw(own_dice.read_roll(rest), leaving=word == "roll-out")
    if tool is Verb.REMOVE and word in _REMOVING:
        return _REMOVING[word]
    if word in _WITHOUT_SPOT:
        return _WITHOUT_SPOT[word]
    if verb := tool if word == "spot" else _VERBS.get(word):
        return OnSpot(verb, spot_named(rest))
    raise RuleError("The table has no such action. Press a spot or one of the buttons.")


def act(game: Game, action: Action, amount: str, keys: Keys) -> Game:
    """`amount` is the chip in hand as it was typed. Only an action that needs it reads it."""
    match action:
        case OnSpot():
            return game.rearrange(_on_spot(game, action, amount))
        case Move():
            return game.rearrange(_move(game, action, amount))
        case Throw(roll, leaving):
            return own_dice.roll_out(game, roll) if leaving else own_dice.throw(game, roll)
        case Turn.UNTHROW:
            return own_dice.unthrow(game)
        case Turn.ROLL if game.has_own_dice:
            return own_dice.roll_on(game)
        case Turn.ROLL:
            game.check_open()
            game, may_fall = guide.judged(game)
            return game.roll(keys) if may_fall else game
        case Lead.FOLLOW:
            return guide.follow(game)
        case Lead.GUIDE | Lead.REHEARSE:
            return guide.rehearse(game, action is Lead.REHEARSE)
        case Lead.DROP:
            return guide.take_up(game, None)
        case Turn.UNDO:
            return game.undo()
        case Turn.CASH_OUT | Turn.LEAVE:
            return game.cash_out(keys)
        case _:
            assert_never(action)


def is_rolling_out(game: Game, action: Action) -> bool:
    """Whether, after this action, a player who is leaving has more rolls to enter."""
    return isinstance(action, Throw) and action.leaving and not game.over


def must_confirm(game: Game, action: Action) -> bool:
    return action is Turn.CASH_OUT and game.is_under_way


def _move(game: Game, move: Move, amount: str) -> Table:
    table = game.table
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
            return moves.repeat(table, game.before or table)
        case Move.CLEAR:
            return moves.clear(table)
        case _:
            assert_never(move)


def _on_spot(game: Game, action: OnSpot, amount: str) -> Table:
    table, name = game.table, action.spot.name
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
            return presses.press_winnings(table, name, game.last_win(name))
        case Verb.SET:
            return presses.set_stake(table, name, parse_dollars(amount))
        case Verb.ON | Verb.OFF:
            return table.call(name, action.verb is Verb.ON)
        case Verb.AUTO:
            return table.call(name, None)
        case _:
            assert_never(action.verb)
