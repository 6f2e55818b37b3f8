"""The actions that a button can send, and how a button's value is parsed into one."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from ..engine.dice import ROLLS, TOTALS, Roll
from ..engine.errors import RuleError
from ..engine.spots import Spot, spot_named
from ..strategy.model import Strategy


class GameAction(StrEnum):
    """An action that moves the game itself forward or back."""

    ROLL = "roll"
    #: Undoes the last change to the bets.
    UNDO = "undo"
    #: Asks the player first, if there is a game to lose. LEAVE is the answer.
    CASH_OUT = "cash-out"
    LEAVE = "leave"
    #: Takes back the last roll that was typed.
    TAKE_BACK = "unthrow"


class ClassicAction(StrEnum):
    """An action of the classic game, which allows each one only when it is due."""

    BET = "bet on the line"
    ROLL = "roll when due"
    #: The player typed -1 as the bet.
    QUIT = "quit"


class StrategyAction(StrEnum):
    """An action on the strategy that the seat follows."""

    #: Puts up the bets that the strategy wants.
    FOLLOW = "follow"
    GUIDE = "guide"
    REHEARSE = "rehearse"
    DROP = "drop"


class BetsAction(StrEnum):
    """A change to several bets at once."""

    #: Changes nothing, and only shows the page again.
    NONE = "hold"
    ODDS = "odds"
    #: Adds the selected amount to every number.
    ACROSS = "across"
    #: These three apply to place, buy and hardway bets. ON returns them to the usual rule.
    OFF = "bets-off"
    ON = "bets-on"
    WORKING = "bets-working"
    REPEAT = "repeat"
    PLACE_BETS_DOWN = "place-bets-down"
    ALL_DOWN = "all-down"


class SharedAction(StrEnum):
    """An action that only a shared table has."""

    READY = "ready"
    REBUY = "rebuy"
    BECOME_HOST = "take-host"
    #: The host confirms the last roll of a tournament on real dice.
    FINISH = "finish"


class SpotVerb(StrEnum):
    """What is done on one spot."""

    BET = "bet"
    REMOVE = "remove"
    #: These two change nothing. They show the spot's lesson, or its bet's menu.
    EXPLAIN = "explain"
    ADJUST = "adjust"
    DOWN = "down"
    #: Raises the bet by one unit.
    UNIT = "unit"
    #: Doubles the bet.
    PRESS = "press"
    #: Adds the bet's last winnings to it.
    WINNINGS = "winnings"
    #: Changes the stake to the nearest one that pays whole dollars.
    PROPER = "proper"
    SET = "set"
    ON = "on"
    OFF = "off"
    AUTO = "auto"


class SpotAction(NamedTuple):
    verb: SpotVerb
    spot: Spot


# The dealer's calls are dataclasses, because two named tuples with the same fields would be equal.


@dataclass(frozen=True)
class AddBets:
    """The call "$12 on 6, 8", which adds `stake` to each spot."""

    spots: tuple[str, ...]
    stake: int


@dataclass(frozen=True)
class AddToGroup:
    """The call "$44 inside"."""

    group: str
    total: int


@dataclass(frozen=True)
class AddOdds:
    """The call "2x odds on pass". The multiple is times the strategy language's SCALE."""

    spots: tuple[str, ...]
    multiple: int


@dataclass(frozen=True)
class PressBets:
    """The call "press 6", or with a `stake`, "press 6 to $24"."""

    spots: tuple[str, ...]
    stake: int | None = None


@dataclass(frozen=True)
class TakeDown:
    """The call "take down 6"."""

    spots: tuple[str, ...]


@dataclass(frozen=True)
class MoveBet:
    """The call "move 8 to 5"."""

    source: int
    target: int


DealerCall = AddBets | AddToGroup | AddOdds | PressBets | TakeDown | MoveBet
#: The actions that change only a seat's bets or its strategy. They are the same at every table.
BettingAction = SpotAction | BetsAction | DealerCall | StrategyAction


class TypedRoll(NamedTuple):
    """A roll of real dice."""

    roll: Roll
    #: Set if it is thrown to decide the bets of a player who is cashing out.
    is_leaving: bool = False


class SetPoint(NamedTuple):
    """The point that is on when a player with real dice arrives in the middle of a hand."""

    point: int | None


class Autoplay(NamedTuple):
    #: None plays until the seven-out.
    rolls: int | None
    #: Set to stop after each step that can be watched.
    is_paced: bool


class PassDice(NamedTuple):
    """Passes the dice. It names the shooter, so nobody is skipped if two players send it."""

    shooter: int


class ChooseStrategy(NamedTuple):
    strategy: Strategy
    unit: int | None


Action = (
    GameAction
    | ClassicAction
    | BettingAction
    | SharedAction
    | TypedRoll
    | SetPoint
    | Autoplay
    | PassDice
    | ChooseStrategy
)


class ActionRequest(NamedTuple):
    action: Action
    #: In dollars, as it was typed. Only an action that needs an amount parses it.
    amount: str = ""


NO_SUCH_ACTION = "This table has no such action. Use a spot or one of the buttons."

_ONE_WORD_ACTIONS: dict[str, Action] = {
    action.value: action for action in (*GameAction, *BetsAction, *StrategyAction, *SharedAction)
}
_VERBS = {verb.value: verb for verb in SpotVerb}
_POINTS = {"off": SetPoint(None)} | {str(total): SetPoint(total) for total in TOTALS}
_ROLLS = {f"{roll.first} {roll.second}": roll for roll in ROLLS}


def parse_action(button: str, tool: SpotVerb = SpotVerb.BET) -> Action:
    """Parse a button's value, such as "roll", "throw 3 4" or "down place:6".

    The value "spot NAME" applies the selected `tool` to that spot. Raises RuleError if the value
    names no action.
    """
    word, _, rest = button.partition(" ")
    if word in ("throw", "roll-out"):
        if rest not in _ROLLS:
            raise RuleError("A roll is two dice, each from 1 to 6, such as 3 4.")
        return TypedRoll(_ROLLS[rest], is_leaving=word == "roll-out")
    if word == "point":
        if rest not in _POINTS:
            raise RuleError("Name the point that is on, such as 6, or off.")
        return _POINTS[rest]
    if word == "pass" and re.fullmatch("[0-9]{1,3}", rest):
        return PassDice(int(rest))
    if word in _ONE_WORD_ACTIONS:
        return _ONE_WORD_ACTIONS[word]
    if word == "spot":
        return SpotAction(tool, spot_named(rest))
    if word in _VERBS:
        return SpotAction(_VERBS[word], spot_named(rest))
    raise RuleError(NO_SUCH_ACTION)


def only_shows(action: Action) -> bool:
    """Whether the action changes what the page shows, and nothing in the game."""
    if isinstance(action, SpotAction):
        return action.verb in (SpotVerb.EXPLAIN, SpotVerb.ADJUST)
    return action is BetsAction.NONE
