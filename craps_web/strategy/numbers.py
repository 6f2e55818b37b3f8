"""The numbers that a sentence can use, such as "hits", "own wins" and "profit".

A Measure defines one kind of number. A Number is a Measure applied to something, such as the
"own wins" of the field.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import inf, lcm
from typing import NamedTuple

from ..engine.line import Verdict
from ..engine.money import signed_dollars
from ..engine.placing import PLACED_SPOTS
from ..engine.presses import stake_and_winnings
from ..engine.settle import Result
from ..engine.spots import SPOTS
from ..engine.table import Table
from .amounts import PressRule
from .ladder import Ladder

_ORDINALS = ("First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth")
#: More cents than any game can win or lose.
_MAX_PROFIT = 10**14


class Number(NamedTuple):
    """A value that a strategy can read. Its measure decides which other fields are set."""

    measure: "Measure"
    #: The name of a counter.
    name: str = ""
    #: The spots that it is about, as in "bets on come" or "own wins".
    spots: tuple[str, ...] = ()
    #: The dice totals that it is about, as in "point is 6, 8".
    totals: tuple[int, ...] = ()
    #: The `press` sentence whose additions it counts.
    press: PressRule | None = None
    #: The line of the `on each hit` or `on any hit` sentence whose hits it counts.
    line: int = 0
    #: The steps whose presses it counts.
    ladder: Ladder | None = None


class Slot(NamedTuple):
    """One position in a strategy's memory, and the range of the number that is stored there.

    A count that passes `high` drops to `high + 1 - period`. No line can tell the difference, and
    the memory has a finite number of states, which the lab needs.
    """

    number: Number
    #: The line that makes the range as large as it is.
    line: int
    low: int
    high: int
    start: int = 0
    period: int = 1
    #: For a profit: the cents that conditions compare it with, in rising order.
    edges: tuple[int, ...] = ()


class Usage(NamedTuple):
    """Which values of a number one line can tell apart."""

    line: int
    #: From this value up, only the number's remainder after division by `period` matters.
    largest: int
    #: The length of a list of amounts that ends with "again", or else 1.
    period: int = 1


class RollFacts(NamedTuple):
    """What happened on one roll."""

    total: int
    verdict: Verdict
    #: The spots whose bets won, and the spots whose bets lost.
    won: Collection[str]
    lost: Collection[str]
    #: The results of the strategy's own bets, by spot. It is empty unless a measure that the
    #: strategy uses has `needs_payouts`.
    results: Mapping[str, Result]


def _slot_for_count(number: Number, usages: Sequence[Usage]) -> Slot:
    """Return the smallest slot that holds every value that the lines can tell apart."""
    largest, line = max((usage.largest, usage.line) for usage in usages)
    period = lcm(*(usage.period for usage in usages))
    return Slot(number, line, low=0, high=max(largest, 0) + period - 1, period=period)


@dataclass(frozen=True, eq=False)
class Measure:
    """A kind of number, and how its value is found.

    A measure with `make_reader` is read from the table. A measure with `step` is remembered, and
    each roll updates it. COUNTER and RESULT have neither: `when` lines change a counter, and the
    player supplies the result.
    """

    #: The measure's name in a sentence, and its key in MEASURES.
    words: str
    #: Returns a function that reads the number from a table.
    make_reader: Callable[[Number], Callable[[Table], int]] | None = None
    #: Returns how much a roll adds to the number, or None to reset the number to 0.
    step: Callable[[Number, RollFacts], int | None] | None = None
    #: Returns the memory slot for a number that has `step`.
    make_slot: Callable[[Number, Sequence[Usage]], Slot] = _slot_for_count
    #: Returns whether a seven-out resets the number to 0.
    ends_with_shooter: Callable[[Number], bool] = lambda number: False
    #: Takes the strategy's spots, and returns the spots whose bets affect the number.
    watches: Callable[[Number, Collection[str]], Iterable[str]] = lambda number, _: number.spots
    #: Takes the spots that the strategy bets, and returns the number's lowest and highest values.
    value_range: Callable[[Number, Collection[str]], tuple[float, float]] = lambda number, _: (
        0,
        inf,
    )
    #: Takes the slot, its new value and the roll's total. Returns the reason that the table's guide
    #: gives for changing the bets, such as "Second hit", or "" for no reason.
    describe: Callable[[Slot, int, int], str] = lambda slot, value, total: ""
    #: Whether each spot in a sentence has a separate number, as with "own wins".
    is_own: bool = False
    is_money: bool = False
    #: Whether `step` reads RollFacts.results.
    needs_payouts: bool = False

    def __post_init__(self) -> None:
        MEASURES[self.words] = self

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle a measure by name, so that a worker process gets its own instance of it."""
        return _measure_named, (self.words,)


#: Every Measure adds itself here when it is created.
MEASURES: dict[str, Measure] = {}


def _measure_named(words: str) -> Measure:
    return MEASURES[words]


def _always(number: Number) -> bool:
    return True


def _describe_count(noun: str, suffix: str = "") -> Callable[[Slot, int, int], str]:
    """Return a `describe` function that gives "First win", "Second win in a row" and so on."""

    def describe(slot: Slot, value: int, total: int) -> str:
        if not value:
            return ""
        if slot.period > 1:
            # The count wraps around with a repeating list, so the true count is not known.
            return f"After the {noun}"
        if value == 1:
            return f"First {noun}"
        if value > len(_ORDINALS):
            return f"{noun.capitalize()} {value}{suffix}"
        return f"{_ORDINALS[value - 1]} {noun}{suffix}"

    return describe


COUNTER = Measure(
    "a counter", describe=lambda slot, value, _: f"{slot.number.name.capitalize()} is {value}"
)
#: The net dollars won on the roll. Only a change to a counter can use it.
RESULT = Measure("result", watches=lambda number, spots: spots)

#: A roll is a "hit" if a place or buy bet wins.
HITS = Measure(
    "hits",
    step=lambda number, roll: not PLACED_SPOTS.isdisjoint(roll.won),
    ends_with_shooter=_always,
    watches=lambda number, _: PLACED_SPOTS,
    value_range=lambda number, staked: (0, 0 if PLACED_SPOTS.isdisjoint(staked) else inf),
    describe=_describe_count("hit"),
)
ROLLS = Measure(
    "rolls",
    step=lambda number, roll: 1,
    ends_with_shooter=_always,
    describe=_describe_count("roll"),
)
POINTS = Measure(
    "points",
    step=lambda number, roll: roll.verdict is Verdict.POINT_MADE,
    ends_with_shooter=_always,
    describe=_describe_count("point made"),
)
#: 1 if the last roll was one of the number's totals, and otherwise 0.
LAST_ROLL = Measure(
    "last roll is",
    step=lambda number, roll: 1 if roll.total in number.totals else None,
    value_range=lambda number, _: (0, 1),
    describe=lambda slot, value, total: f"After the {total}",
)


def _streak_step(number: Number, extended: Collection[str], ended: Collection[str]) -> int | None:
    """Return the step for a streak, given the spots whose streaks the roll extended and ended."""
    spot = number.spots[0]
    if spot in ended:
        return None
    return 1 if spot in extended else 0


OWN_WINS = Measure(
    "own wins",
    step=lambda number, roll: _streak_step(number, extended=roll.won, ended=roll.lost),
    ends_with_shooter=lambda number: number.spots[0] in PLACED_SPOTS,
    describe=_describe_count("win", " in a row"),
    is_own=True,
)
OWN_LOSSES = Measure(
    "own losses",
    step=lambda number, roll: _streak_step(number, extended=roll.lost, ended=roll.won),
    describe=_describe_count("loss", " in a row"),
    is_own=True,
)


def _press_step(number: Number, roll: RollFacts) -> int | None:
    """Return the cents that a win adds to the bet, or None if a loss resets the bet."""
    (spot,) = number.spots
    rule = number.press
    assert rule
    if spot not in roll.won:
        return None if spot in roll.lost else 0
    result = roll.results[spot]
    stake = result.bet.stake
    wanted = stake + rule.by.cents if rule.by else stake_and_winnings(result, None)
    return max(min(wanted, rule.cap.cents) - stake, 0)


def _slot_for_press(number: Number, usages: Sequence[Usage]) -> Slot:
    assert number.press
    return Slot(number, number.press.line, low=0, high=number.press.max_added)


#: The cents that a `press` sentence has added to its bet so far.
PRESSED = Measure(
    "press",
    step=_press_step,
    make_slot=_slot_for_press,
    ends_with_shooter=_always,
    describe=lambda slot, value, _: f"{SPOTS[slot.number.spots[0]].label} won" if value else "",
    needs_payouts=True,
)


def _ladder_hits_step(number: Number, roll: RollFacts) -> int | None:
    if any(spot in roll.lost for spot in number.spots):
        return None
    return any(spot in roll.won for spot in number.spots)


def _reset_with_ladder(number: Number, roll: RollFacts) -> int | None:
    """Only reset the number. What a hit adds depends on the memory, so the player works it out."""
    return None if _ladder_hits_step(number, roll) is None else 0


def _describe_ladder(slot: Slot, value: int, total: int) -> str:
    return f"Hit on the {total}" if value else ""


#: The hits that choose a ladder's next step. All the spots of `on any hit` share one such number.
LADDER_HITS = Measure(
    "hits of the steps",
    step=_ladder_hits_step,
    ends_with_shooter=_always,
    describe=_describe_ladder,
)
#: The cents that a ladder's presses have added to its bet, since a step last set the stake.
LADDER_CENTS = Measure(
    "cents pressed by the steps",
    step=_reset_with_ladder,
    ends_with_shooter=_always,
    describe=_describe_ladder,
    needs_payouts=True,
)
#: How many presses added those cents.
LADDER_PRESSES = Measure("presses by the steps", step=_reset_with_ladder, ends_with_shooter=_always)


class LadderNumbers(NamedTuple):
    """The numbers that a ladder remembers. A ladder that never presses has only `hits`."""

    hits: Number
    cents: Number | None = None
    presses: Number | None = None


def ladder_numbers(ladder: Ladder) -> LadderNumbers:
    hits = Number(LADDER_HITS, spots=ladder.counted, line=ladder.line)
    if not ladder.has_presses:
        return LadderNumbers(hits)
    return LadderNumbers(
        hits,
        Number(LADDER_CENTS, spots=ladder.counted, ladder=ladder),
        Number(LADDER_PRESSES, spots=ladder.counted, ladder=ladder),
    )


def _profit_measure(words: str, ends_with_shooter: bool) -> Measure:
    def make_slot(number: Number, usages: Sequence[Usage]) -> Slot:
        edges = tuple(sorted({usage.largest for usage in usages}))
        return Slot(number, usages[0].line, -_MAX_PROFIT, _MAX_PROFIT, edges=edges)

    def describe(slot: Slot, value: int, total: int) -> str:
        was_reset = ends_with_shooter and total == 7 and value == 0
        return "" if was_reset else f"{words.capitalize()} is {signed_dollars(value)}"

    return Measure(
        words,
        step=lambda number, roll: sum(result.net for result in roll.results.values()),
        make_slot=make_slot,
        ends_with_shooter=lambda number: ends_with_shooter,
        # The lab adds up profit itself, so it can still tabulate each bet separately.
        watches=lambda number, _: (),
        value_range=lambda number, _: (-inf, inf),
        describe=describe,
        is_money=True,
        needs_payouts=True,
    )


PROFIT = _profit_measure("profit", ends_with_shooter=False)
SHOOTER_PROFIT = _profit_measure("shooter profit", ends_with_shooter=True)


def _bets_on_reader(number: Number) -> Callable[[Table], int]:
    spots = frozenset(number.spots)
    return lambda table: sum([bet.spot in spots for bet in table.bets])


def _bets_on_range(number: Number, staked: Collection[str]) -> tuple[int, int]:
    if any(name in staked or SPOTS[name].family in staked for name in number.spots):
        return 0, len(number.spots)
    return 0, 0


def _covered_reader(number: Number) -> Callable[[Table], int]:
    come_spots = [(total, f"come:{total}") for total in number.totals]
    return lambda table: sum(
        [table.point == total or table.stake(spot) > 0 for total, spot in come_spots]
    )


def _point_reader(number: Number) -> Callable[[Table], int]:
    return lambda table: table.point in number.totals


BETS_ON = Measure("bets on", make_reader=_bets_on_reader, value_range=_bets_on_range)
#: How many of the number's totals are the point or hold a come bet.
COVERED = Measure(
    "covered of",
    make_reader=_covered_reader,
    watches=lambda number, _: ["come"],
    value_range=lambda number, _: (0, len(number.totals)),
)
#: 1 if the point is one of the number's totals, and otherwise 0.
POINT_IS = Measure("point is", make_reader=_point_reader)
