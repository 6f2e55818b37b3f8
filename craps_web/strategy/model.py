"""What a strategy's sentences say, as data. docs/strategies.md describes the language."""

from collections.abc import Sized
from dataclasses import dataclass, field
from typing import NamedTuple

from ..errors import Refusal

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

#: Units and multiples are counted in these parts of one, so that 0.5 units is a whole number.
ONE = 10_000

HITS, ROLLS, POINTS = FOR_SHOOTER = "hits", "rolls", "points"
OWN_WINS, OWN_LOSSES = FOR_SPOT = "own wins", "own losses"
BETS_ON, COVERED, POINT_IS = OFF_TABLE = "bets on", "covered of", "point is"
RESULT = "result"


class StrategyError(Refusal):
    """A mistake in a strategy or a run."""

    #: The strategy at fault, where one is.
    strategy: "Strategy | None" = None
    line: int | None = None

    @classmethod
    def at_line(cls, name: str, line: int, message: object) -> "StrategyError":
        kind = TooLong if isinstance(message, TooLong) else cls
        error = kind(f"{name}, line {line}: {message}")
        error.line = line
        return error


class TooLong(StrategyError):
    """Past a limit of size, which says nothing about the release that wrote it."""


class Amount(NamedTuple):
    """At most one of the three is set. With none, it is nothing."""

    cents: int = 0
    units: int = 0
    #: Of the flat bet, for odds.
    multiple: int = 0


NOTHING = Amount()
#: More than any house allows, so its cap decides.
MAX_ODDS = Amount(multiple=10_000 * ONE)


class Number(NamedTuple):
    """Something to read before or after a roll: one of the names above, or a counter."""

    name: str
    #: The spots or totals that it is of. For `own` and `it`, each spot of the line fills its own.
    spots: tuple[str, ...] = ()
    totals: tuple[int, ...] = ()

    @property
    def is_it(self) -> bool:
        return self.name in (COVERED, POINT_IS) and not self.totals


class Test(NamedTuple):
    """Every test is a number under a bound, or at least it: `point is 6` counts 0 or 1."""

    number: Number
    at_least: bool
    bound: int | Number


class BetLine(NamedTuple):
    line: int
    #: Where the chips go: for odds, the odds' own spot.
    spot: str
    amounts: tuple[Amount, ...]
    again: bool
    times: Number | None
    working: bool
    by: Number | None
    tests: tuple[Test, ...]

    @property
    def numbers(self) -> list[Number]:
        return _numbers(self.tests, self.times, self.by)

    def amount_at(self, place: int) -> Amount:
        place, length = max(place, 0), len(self.amounts)
        return self.amounts[place % length if self.again else min(place, length - 1)]


class Counter(NamedTuple):
    line: int
    name: str
    low: int
    high: int
    start: int


class Event(NamedTuple):
    #: "wins" or "loses" with spots, "rolls" with totals, "point made" or "seven out".
    kind: str
    spots: tuple[str, ...] = ()
    totals: tuple[int, ...] = ()


class Change(NamedTuple):
    counter: Number
    #: 1 goes up by, -1 goes down by, 0 goes to.
    direction: int
    value: int | Number


class WhenLine(NamedTuple):
    line: int
    event: Event
    tests: tuple[Test, ...]
    changes: tuple[Change, ...]

    @property
    def numbers(self) -> list[Number]:
        changed = (change.counter for change in self.changes)
        return _numbers(self.tests, *changed, *(change.value for change in self.changes))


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
        parts = sum(4 + len(line.amounts) + 3 * len(line.tests) for line in self.bets)
        return 2_000 + 128 * (len(self.text) + parts)

    def sentence(self, line: int) -> str:
        return self.text.split("\n")[line - 1].strip()

    def mistake(self, line: int, message: object) -> StrategyError:
        error = StrategyError.at_line(self.name, line, message)
        error.strategy = self
        return error


def check_count(strategies: Sized) -> None:
    if not 1 <= len(strategies) <= MAX_STRATEGIES:
        raise StrategyError(f"A run takes 1 to {MAX_STRATEGIES} strategies, not {len(strategies)}.")


def _numbers(tests: tuple[Test, ...], *more: object) -> list[Number]:
    named = (*(test.number for test in tests), *(test.bound for test in tests), *more)
    return [number for number in named if isinstance(number, Number)]
