"""Reads what a player tells the dealer, such as "press 6" or "$44 inside", as an action.

Only a call whose meaning is certain is read. The page's list of calls teaches the words.
"""

import re
from functools import lru_cache

from ..engine.money import parse_dollars
from ..engine.spots import SPOTS
from ..errors import Refusal, excerpt
from ..strategy import bet_words
from ..strategy.grammar import GrammarError
from ..strategy.spellings import in_plain_words, normalize
from .actions import (
    Action,
    AddBets,
    AddOdds,
    AddToGroup,
    BetsAction,
    GameAction,
    MoveBet,
    PressBets,
    SharedAction,
    TakeDown,
)

MAX_LENGTH = 100
#: The words for the side bet All, where "all" alone could mean every bet.
ALL_BONUS = "all bonus"

_FIXED_CALLS: dict[str, Action] = {
    "full odds": BetsAction.ODDS,
    "bets off": BetsAction.OFF,
    "bets on": BetsAction.ON,
    "bets working": BetsAction.WORKING,
    "place bets down": BetsAction.PLACE_BETS_DOWN,
    "all bets down": BetsAction.ALL_DOWN,
    "repeat": BetsAction.REPEAT,
    "undo": GameAction.UNDO,
    "roll": GameAction.ROLL,
    "ready": SharedAction.READY,
}
_FIXED_CALLS_NORMALIZED = {normalize(words): call for words, call in _FIXED_CALLS.items()}
#: A dollar sign is hard to type on a phone, so "12 on 6" means "$12 on 6".
_BEFORE_BARE_DOLLARS = re.compile(r"^(?=[0-9][0-9,]* (?:on|inside|outside|across|odds)\b)")


class UnknownCall(Refusal):
    def __init__(self, text: str, reason: str = "") -> None:
        cause = f": {reason}" if reason else "."
        super().__init__(f"The dealer does not know “{excerpt(text, 40)}”{cause}")


def parse_call(text: str) -> Action:
    """Return the action for a call. Raises Refusal if the text is not certainly a call."""
    if len(text) > MAX_LENGTH:
        raise UnknownCall(text, f"a call has at most {MAX_LENGTH} characters.")
    if not text.strip():
        raise Refusal("Type a call, such as “$12 on 6, 8”, or pick one from the list.")
    try:
        return _parse(text)
    except GrammarError:
        # The grammar's advice is about whole strategies.
        raise UnknownCall(text) from None
    except Refusal as refusal:
        raise UnknownCall(text, str(refusal)) from None


@lru_cache(maxsize=1024)
def _parse(text: str) -> Action:
    if fixed_call := _FIXED_CALLS_NORMALIZED.get(normalize(text)):
        return fixed_call
    words = in_plain_words(text)
    if move := re.fullmatch(r"move (\w+) to (\w+)", words):
        return MoveBet(_place_number(move[1]), _place_number(move[2]))
    if press := re.fullmatch(r"press (.+?)(?: to (\$?[0-9][0-9,.]*))?", words):
        stake = parse_dollars(press[2]) if press[2] else None
        return PressBets(_spots(press[1]), stake)
    if down := re.fullmatch(r"take down (.+)|(?:take )?(.+) down", words):
        return TakeDown(_spots(down[1] or down[2]))
    return _bet(words)


def _spots(words: str) -> tuple[str, ...]:
    """Read the spots of a call about bets that are already up."""
    if words == "all":
        raise Refusal(
            "“all” could mean every bet, or the side bet of that name. Say “all bets down”, or "
            f"call the side bet “{ALL_BONUS}”."
        )
    meanings = {ALL_BONUS: "all", "odds": "odds on pass, don't pass, come, don't come"}
    return bet_words.read_spots(meanings.get(words, words))


def _place_number(word: str) -> int:
    spots = [SPOTS[name] for name in bet_words.read_spots(word)]
    if len(spots) > 1 or spots[0].family != "place" or not spots[0].number:
        raise Refusal("a place bet moves from one number to another, as in “move 8 to 5”.")
    return spots[0].number


def _bet(words: str) -> Action:
    words = _BEFORE_BARE_DOLLARS.sub("$", words)
    if words.endswith(" odds") and " on " not in words:
        words += " on pass, don't pass"
    amount, spots, group = bet_words.read_bet(words)
    if amount.multiple:
        return AddOdds(spots, amount.multiple)
    if not amount.cents:
        raise Refusal("say the amount in dollars, as in “$12 on 6”.")
    return AddToGroup(group, amount.cents) if group else AddBets(spots, amount.cents)
