"""The numbers that a sentence can read, with one record for each kind."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import inf, lcm
from typing import NamedTuple

from ..engine.line import Verdict
from ..engine.money import signed_dollars
from ..engine.presses import stake_and_winnings
from ..engine.settle import Result
from ..engine.spots import SPOTS, Kind
from ..engine.table import Table
from .amounts import PressRule

#: The bets whose wins are hits.
PLACE_AND_BUY_SPOTS = frozenset(
    name for name, spot in SPOTS.items() if spot.kind in (Kind.PLACE, Kind.BUY)
)

_ORDINALS = ("First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth")
#: In cents, more than any game comes to.
_MAX_PROFIT = 10**14


class Number(NamedTuple):
    """Something to read before or after a roll."""

    measure: "Measure"
    #: A counter's.
    name: str = ""
    #: The spots or totals that it is of.
    spots: tuple[str, ...] = ()
    totals: tuple[int, ...] = ()
    press: PressRule | None = None


class Slot(NamedTuple):
    """A number in the memory. Past `high` it falls back by `period`, so memory is finite."""

    number: Number
    #: The line that makes it as large as it is.
    line: int
    low: int
    high: int
    start: int = 0
    period: int = 1
    #: For money: the bounds that it is tested against, rising. They cut it into bands.
    edges: tuple[int, ...] = ()


class Usage(NamedTuple):
    """One line's reading of a number."""

    line: int
    #: The value from which it matters only modulo `period`.
    largest: int
    period: int = 1


class RollFacts(NamedTuple):
    """What a roll did."""

    total: int
    verdict: Verdict
    won: Collection[str]
    lost: Collection[str]
    #: The results of the strategy's own bets, by spot, if any number `needs_payouts`.
    paid: Mapping[str, Result]


def _as_far_as_read(number: Number, uses: Sequence[Usage]) -> Slot:
    """It matters up to the largest value mentioned, and then modulo the lists that go again."""
    largest, line = max((use.largest, use.line) for use in uses)
    period = lcm(*(use.period for use in uses))
    return Slot(number, line, 0, max(largest, 0) + period - 1, period=period)


@dataclass(frozen=True, eq=False)
class Measure:
    """A kind of number. The table shows it (`read`), rolls move it (`step`), or `when` lines do."""

    words: str
    read: Callable[[Number], Callable[[Table], int]] | None = None
    #: What a roll adds to it. None sends it back to 0.
    step: Callable[[Number, RollFacts], int | None] | None = None
    #: For one that rolls move.
    slot: Callable[[Number, Sequence[Usage]], Slot] = _as_far_as_read
    ends_with_shooter: Callable[[Number], bool] = lambda number: False
    #: The spots whose bets bear on it, given those that the strategy looks after.
    watches: Callable[[Number, Collection[str]], Iterable[str]] = lambda number, _: number.spots
    #: The least and the most that it can be, given the spots that the strategy bets.
    span: Callable[[Number, Collection[str]], tuple[float, float]] = lambda number, _: (0, inf)
    #: The guide's reason, once a roll of this total has brought it to this value.
    cue: Callable[[Slot, int, int], str] = lambda slot, value, total: ""
    #: Each spot of a line has its own.
    is_own: bool = False
    is_money: bool = False
    needs_payouts: bool = False

    def __post_init__(self) -> None:
        MEASURES[self.words] = self

    def __reduce__(self) -> tuple[object, ...]:
        """A strategy is pickled to and from the workers."""
        return _called, (self.words,)


MEASURES: dict[str, Measure] = {}


def _called(words: str) -> Measure:
    return MEASURES[words]


def _always(number: Number) -> bool:
    return True


def _nth(thing: str, run: str = "") -> Callable[[Slot, int, int], str]:
    def cue(slot: Slot, value: int, total: int) -> str:
        if not value:
            return ""
        if slot.period > 1:
            # The count has gone round with its list, so it no longer tells how many there were.
            return f"After the {thing}"
        if value > len(_ORDINALS):
            return f"{thing.capitalize()} {value}{run}"
        return f"{_ORDINALS[value - 1]} {thing}{run * (value > 1)}"

    return cue


COUNTER = Measure("a counter", cue=lambda slot, n, _: f"{slot.number.name.capitalize()} is {n}")
#: The roll's net dollars, which only a `when` line's change reads.
RESULT = Measure("result", watches=lambda number, spots: spots)

HITS = Measure(
    "hits",
    step=lambda number, seen: not PLACE_AND_BUY_SPOTS.isdisjoint(seen.won),
    ends_with_shooter=_always,
    watches=lambda number, _: PLACE_AND_BUY_SPOTS,
    span=lambda number, bet: (0, 0 if PLACE_AND_BUY_SPOTS.isdisjoint(bet) else inf),
    cue=_nth("hit"),
)
ROLLS = Measure("rolls", step=lambda number, seen: 1, ends_with_shooter=_always, cue=_nth("roll"))
POINTS = Measure(
    "points",
    step=lambda number, seen: seen.verdict is Verdict.POINT_MADE,
    ends_with_shooter=_always,
    cue=_nth("point made"),
)
LAST_ROLL = Measure(
    "last roll is",
    step=lambda number, seen: 1 if seen.total in number.totals else None,
    span=lambda number, _: (0, 1),
    cue=lambda slot, value, total: f"After the {total}",
)


def _run(number: Number, goes_on: Collection[str], ends: Collection[str]) -> int | None:
    return None if number.spots[0] in ends else number.spots[0] in goes_on


OWN_WINS = Measure(
    "own wins",
    step=lambda number, seen: _run(number, seen.won, seen.lost),
    ends_with_shooter=lambda number: number.spots[0] in PLACE_AND_BUY_SPOTS,
    cue=_nth("win", " in a row"),
    is_own=True,
)
OWN_LOSSES = Measure(
    "own losses",
    step=lambda number, seen: _run(number, seen.lost, seen.won),
    cue=_nth("loss", " in a row"),
    is_own=True,
)


def _pressed(number: Number, seen: RollFacts) -> int | None:
    (spot,), press = number.spots, number.press
    if not (press and spot in seen.won):
        return _run(number, (), seen.lost)
    won = seen.paid[spot]
    wanted = won.bet.stake + press.by.cents if press.by else stake_and_winnings(won, None)
    return max(min(wanted, press.most.cents) - won.bet.stake, 0)


def _room_to_press(number: Number, uses: Sequence[Usage]) -> Slot:
    assert number.press
    return Slot(number, number.press.line, 0, number.press.room)


#: The cents that a `press` line has added to its bet.
PRESSED = Measure(
    "press",
    step=_pressed,
    slot=_room_to_press,
    ends_with_shooter=_always,
    cue=lambda slot, value, _: f"{SPOTS[slot.number.spots[0]].label} won" if value else "",
    needs_payouts=True,
)


def _profit(words: str, ends_with_shooter: bool) -> Measure:
    def slot(number: Number, uses: Sequence[Usage]) -> Slot:
        edges = tuple(sorted({use.largest for use in uses}))
        return Slot(number, uses[0].line, -_MAX_PROFIT, _MAX_PROFIT, edges=edges)

    def cue(slot: Slot, value: int, total: int) -> str:
        is_cleared = ends_with_shooter and total == 7 and not value
        return "" if is_cleared else f"{words.capitalize()} is {signed_dollars(value)}"

    return Measure(
        words,
        step=lambda number, seen: sum(result.net for result in seen.paid.values()),
        slot=slot,
        ends_with_shooter=lambda number: ends_with_shooter,
        # Whoever plays the strategy adds it up, so it ties no bet to another.
        watches=lambda number, _: (),
        span=lambda number, _: (-inf, inf),
        cue=cue,
        is_money=True,
        needs_payouts=True,
    )


PROFIT, SHOOTER_PROFIT = _profit("profit", False), _profit("shooter profit", True)


def _count_bets(number: Number) -> Callable[[Table], int]:
    spots = frozenset(number.spots)
    return lambda table: sum([bet.spot in spots for bet in table.bets])


def _bets_possible(number: Number, bet: Collection[str]) -> tuple[int, int]:
    is_bet = any(name in bet or SPOTS[name].family in bet for name in number.spots)
    return 0, len(number.spots) if is_bet else 0


def _count_covered(number: Number) -> Callable[[Table], int]:
    covers = [(total, f"come:{total}") for total in number.totals]
    return lambda table: sum([table.point == n or table.stake(come) > 0 for n, come in covers])


BETS_ON = Measure("bets on", read=_count_bets, span=_bets_possible)
COVERED = Measure(
    "covered of",
    read=_count_covered,
    watches=lambda number, _: ["come"],
    span=lambda number, _: (0, len(number.totals)),
)
POINT_IS = Measure("point is", read=lambda number: lambda table: table.point in number.totals)
