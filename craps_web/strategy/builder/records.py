"""A record for each sentence that the builder knows, and the text that says it.

A `Strategy` has a line for each spot, with every group and "it" worked out. A record keeps the
sentence as it was written, so that it can be printed again.
"""

from collections.abc import Sequence
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

from ...engine.money import DOLLAR
from ..amounts import MAX_ODDS, NOTHING, SCALE, Amount
from ..ladder import Step
from ..phrases import spot_in_words
from ..steps import HitSteps


class PointTest(StrEnum):
    ON = "point is on"
    OFF = "point is off"
    NOT_THIS_NUMBER = "it is not the point"


class CountTest(NamedTuple):
    """A condition such as "hits under 3" or "bets on come under 2"."""

    #: "hits", "rolls", "points" or "bets on".
    measure: str
    at_least: bool
    bound: int
    #: The spots after "bets on".
    spots: tuple[str, ...] = ()


class BetSentence(NamedTuple):
    amounts: tuple[Amount, ...]
    #: For odds, these are the spots of the flat bets.
    spots: tuple[str, ...]
    #: A group such as "inside", if the sentence names one. Dollars are then the group's total.
    group: str = ""
    is_odds: bool = False
    again: bool = False
    #: True for "working" and False for "off".
    call: bool | None = None
    #: The words after "times" and after "by", such as "own losses" or a counter's name.
    times: str = ""
    by: str = ""
    #: The conditions, all of which must hold.
    tests: tuple[PointTest | CountTest, ...] = ()


class CounterSentence(NamedTuple):
    name: str
    low: int
    high: int


class WhenSentence(NamedTuple):
    """A sentence such as "when pass loses: step goes up by 1"."""

    spot: str
    is_win: bool
    counter: str
    #: This is negative if the counter goes down.
    change: int


Sentence = BetSentence | HitSteps | CounterSentence | WhenSentence


def sentence_text(sentence: Sentence) -> str:
    match sentence:
        case BetSentence():
            return _bet_text(sentence)
        case HitSteps():
            return _hit_text(sentence)
        case CounterSentence(name, low, high):
            return f"{name} runs from {low} to {high}"
        case WhenSentence(spot, is_win, counter, change):
            event = f"{spot_in_words(spot)} {'wins' if is_win else 'loses'}"
            return f"when {event}: {counter} goes {'up' if change > 0 else 'down'} by {abs(change)}"


def amount_text(amount: Amount) -> str:
    """Return text such as "$1000", "1.5 units" or "2x". It has no comma, so it can be in a list."""
    if amount == NOTHING:
        return "nothing"
    if amount == MAX_ODDS:
        return "max"
    if amount.multiple:
        return f"{Decimal(amount.multiple) / SCALE:f}x"
    if amount.units:
        noun = "unit" if amount.units == SCALE else "units"
        return f"{Decimal(amount.units) / SCALE:f} {'proper ' if amount.is_proper else ''}{noun}"
    return f"${amount.cents // DOLLAR}"


def spots_text(spots: Sequence[str]) -> str:
    """Return text such as "6, 8" or "field, hard 6, 8". Each run of numbers names its bet once."""
    words = []
    previous_family = "place"
    for spot in spots:
        family, _, number = spot.partition(":")
        if number and family == previous_family:
            words.append(number)
        else:
            words.append(f"place {number}" if family == "place" else spot_in_words(spot))
        previous_family = family if number else ""
    return ", ".join(words)


def _bet_text(bet: BetSentence) -> str:
    amounts = [*map(amount_text, bet.amounts), *(["again"] if bet.again else [])]
    words = ["bet", ", ".join(amounts)]
    if bet.is_odds:
        words.append("odds")
    if bet.times:
        words.append(f"times {bet.times}")
    words.append(bet.group or f"on {spots_text(bet.spots)}")
    if bet.call is not None:
        words.append("working" if bet.call else "off")
    if bet.by:
        words.append(f"by {bet.by}")
    if bet.tests:
        words.append("while " + " and ".join(map(_test_text, bet.tests)))
    return " ".join(words)


def _test_text(test: PointTest | CountTest) -> str:
    if isinstance(test, PointTest):
        return test.value
    number = f"{test.measure} {spots_text(test.spots)}".strip()
    return f"{number} {'at least' if test.at_least else 'under'} {test.bound}"


def _hit_text(sentence: HitSteps) -> str:
    first, repeated = _steps_text(sentence.first), _steps_text(sentence.repeated)
    steps = ", then ".join(filter(None, [first, repeated and f"repeat {repeated}"]))
    which = "any" if sentence.is_shared else "each"
    return f"on {which} hit of {sentence.group or spots_text(sentence.spots)}: {steps}"


def _steps_text(steps: Sequence[Step]) -> str:
    return ", ".join(
        step.kind if step.amount == NOTHING else f"{step.kind} {amount_text(step.amount)}"
        for step in steps
    )
