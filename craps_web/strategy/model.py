"""What a strategy's sentences say, as data. docs/strategies.md describes the language."""

from collections.abc import Iterable, Sized
from dataclasses import dataclass, field
from typing import NamedTuple

from ..engine.dice import Roll
from ..engine.line import Verdict
from ..engine.spots import SPOTS
from ..errors import Refusal
from .amounts import Amount
from .numbers import Number

VERSION = 2
#: In one run.
MAX_STRATEGIES = 4
MAX_CHARACTERS = 20_000
MAX_SENTENCES = 100
#: Of amounts, spots, tests or changes in one sentence.
MAX_LIST = 50
MAX_NAME = 60
MAX_ABOUT = 300
UNNAMED = "My strategy"


class Mistake(NamedTuple):
    line: int
    message: str


class StrategyError(Refusal):
    """What is wrong with a strategy or a run. Its message has a line for each mistake."""

    #: The strategy at fault, where one is, or as much of it as could be read.
    strategy: "Strategy | None" = None
    mistakes: tuple[Mistake, ...] = ()


class TooLong(StrategyError):
    """Past a limit of size, which says nothing about the release that wrote it."""


class Test(NamedTuple):
    """Every test is a number under a bound, or at least it: `point is 6` counts 0 or 1."""

    number: Number
    at_least: bool
    #: For money, cents.
    bound: int | Number
    #: Whether a bound of money is still in units, as parts of SCALE.
    in_units: bool = False
    #: Whether that bound is to be passed, not only reached.
    is_over: bool = False


#: A line applies when all the tests of any one case hold.
Cases = tuple[tuple[Test, ...], ...]
ALWAYS: Cases = ((),)


class BetLine(NamedTuple):
    """A `bet` or a `take down`, for one spot."""

    line: int
    #: Where the chips go: for odds, the odds' own spot.
    spot: str
    amounts: tuple[Amount, ...]
    cases: Cases = ALWAYS
    again: bool = False
    times: Number | None = None
    #: Called on or off. None leaves it to the puck.
    call: bool | None = None
    by: Number | None = None
    #: What a later `press` line adds.
    pressed: Number | None = None
    is_down: bool = False
    #: Such as "inside", where its amounts are shares of that group's totals.
    group: str = ""

    @property
    def numbers(self) -> list[Number]:
        return _numbers(self.cases, self.times, self.by, self.pressed)

    def amount_at(self, place: int) -> Amount:
        place, length = max(place, 0), len(self.amounts)
        return self.amounts[place % length if self.again else min(place, length - 1)]


class Counter(NamedTuple):
    line: int
    name: str
    low: int
    high: int
    start: int


class RollEvent(NamedTuple):
    """Any of these totals, faces or this verdict, or a win or a loss on any of these spots."""

    totals: tuple[int, ...] = ()
    #: The low one first.
    faces: tuple[Roll, ...] = ()
    verdict: Verdict | None = None
    spots: tuple[str, ...] = ()
    is_win: bool = False
    #: It happens once for each bet, not once a roll.
    is_each: bool = False


class CounterChange(NamedTuple):
    counter: Number
    #: 1 goes up by, -1 goes down by, 0 goes to.
    direction: int
    value: int | Number


class WhenLine(NamedTuple):
    line: int
    event: RollEvent
    cases: Cases
    changes: tuple[CounterChange, ...]

    @property
    def numbers(self) -> list[Number]:
        changed = (change.counter for change in self.changes)
        return _numbers(self.cases, *changed, *(change.value for change in self.changes))


@dataclass(frozen=True)
class Strategy:
    """Its text and what that says. A `bet` sentence is one BetLine for each of its spots."""

    text: str
    name: str
    about: str
    # The text decides these, and is far quicker to hash.
    bets: tuple[BetLine, ...] = field(hash=False)
    counters: tuple[Counter, ...] = field(hash=False)
    whens: tuple[WhenLine, ...] = field(hash=False)
    #: A preset's short name, which addresses and exports use in place of its name.
    slug: str = ""

    @property
    def key(self) -> str:
        return self.slug or self.name

    @property
    def size(self) -> int:
        """In bytes, generously, with what a player makes of it."""
        parts = sum(4 + len(line.amounts) + 3 * sum(map(len, line.cases)) for line in self.bets)
        return 2_000 + 128 * (len(self.text) + parts)

    @property
    def line_needing_faces(self) -> int | None:
        """The first that a roll's total alone is too little for."""
        bets = (bet.line for bet in self.bets if SPOTS[bet.spot].needs_faces)
        return min([*bets, *(when.line for when in self.whens if when.event.faces)], default=None)

    def sentence(self, line: int) -> str:
        return self.text.split("\n")[line - 1].strip()

    def mistake(self, line: int, message: object) -> StrategyError:
        return self.refused([Mistake(line, str(message))])

    def refused(
        self, mistakes: Iterable[Mistake], kind: type[StrategyError] = StrategyError
    ) -> StrategyError:
        found = tuple(sorted(mistakes))
        error = kind("\n".join(f"{self.name}, line {line}: {what}" for line, what in found))
        error.strategy, error.mistakes = self, found
        return error


def check_count(strategies: Sized) -> None:
    if not 1 <= len(strategies) <= MAX_STRATEGIES:
        raise StrategyError(f"A run takes 1 to {MAX_STRATEGIES} strategies, not {len(strategies)}.")


def _numbers(cases: Cases, *more: object) -> list[Number]:
    tests = [test for case in cases for test in case]
    named = (*(test.number for test in tests), *(test.bound for test in tests), *more)
    return [number for number in named if isinstance(number, Number)]
