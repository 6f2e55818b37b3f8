"""A parsed strategy as immutable data, with its limits and errors.

docs/strategies.md describes the language. In this package, `line` is a line number in the
strategy's text, counted from 1.
"""

from collections.abc import Iterable, Sized
from dataclasses import dataclass, field
from typing import NamedTuple

from ..engine.dice import Roll
from ..engine.line import Verdict
from ..engine.spots import SPOTS
from ..errors import Refusal
from .amounts import Amount, PressRule
from .ladder import Ladder
from .numbers import Number, ladder_numbers

VERSION = 2
#: The most strategies that one run of the lab compares.
MAX_STRATEGIES = 4
MAX_CHARACTERS = 20_000
MAX_SENTENCES = 100
#: The most amounts, spots, conditions, steps or counter changes that one sentence can list.
MAX_LIST = 50
MAX_NAME = 60
MAX_ABOUT = 300
UNNAMED = "My strategy"

# These estimates are upper bounds for Strategy.size. tests/strategy/test_cache.py checks them.
_BASE_BYTES = 2_000
_BYTES_PER_ITEM = 128
_ITEMS_PER_BET_LINE = 4
_ITEMS_PER_CONDITION = 3
_ITEMS_PER_LADDER = 12
_ITEMS_PER_STEP = 3


class Mistake(NamedTuple):
    line: int
    message: str


class StrategyError(Refusal):
    """A strategy or a run of the lab was refused. The message has one line for each mistake."""

    #: As much of the faulty strategy as could be parsed, or None if the error names no lines.
    strategy: "Strategy | None" = None
    mistakes: tuple[Mistake, ...] = ()


class TooLong(StrategyError):
    """A strategy exceeds a size limit.

    If a stored strategy raises any other StrategyError, it is assumed to use the words of a newer
    release. A size limit is no evidence of that, so it has its own class.
    """


class Condition(NamedTuple):
    """`number >= bound` if `at_least` is true, and otherwise `number < bound`.

    Every condition is stored in this form. For example, "point is 6" is a number that is 1 or 0,
    compared with 1.
    """

    number: Number
    at_least: bool
    #: A constant or a counter. A bound on money is in cents, unless `in_units` is true.
    bound: int | Number
    #: Whether the bound is in units, times SCALE. Fitting it to a table converts it to cents.
    in_units: bool = False
    #: Whether that conversion must give the first cent above the units, for "over" and "at most".
    is_just_above: bool = False


#: A case is some conditions joined by "and", and "or" joins the cases. So a line applies when all
#: the conditions of any one case hold.
Cases = tuple[tuple[Condition, ...], ...]
ALWAYS: Cases = ((),)


class BetLine(NamedTuple):
    """What a `bet` or `take down` sentence says about one of its spots."""

    line: int
    #: Where the chips go. For odds, this is the odds' own spot, such as "pass_odds".
    spot: str
    amounts: tuple[Amount, ...]
    cases: Cases = ALWAYS
    #: Whether the list of amounts starts over after its last amount.
    again: bool = False
    #: The counter that multiplies the amount.
    times: Number | None = None
    #: True for "working" and False for "off". With None, the house's usual rule applies.
    call: bool | None = None
    #: The number that chooses an amount from the list.
    by: Number | None = None
    #: The number that counts the cents that a later `press` sentence has added to this bet.
    pressed: Number | None = None
    #: Whether the sentence is `take down`.
    is_down: bool = False
    #: A group such as "inside", if the amounts are this spot's shares of the group's totals.
    group: str = ""
    #: The steps that a later `on each hit` or `on any hit` sentence gives this bet.
    ladder: Ladder | None = None

    @property
    def numbers(self) -> list[Number]:
        """Every number that the line uses."""
        of_ladder = ladder_numbers(self.ladder) if self.ladder else ()
        return _numbers_in(self.cases, self.times, self.by, self.pressed, *of_ladder)

    @property
    def press_rule(self) -> PressRule | None:
        return self.pressed.press if self.pressed else None

    def amount_at(self, index: int) -> Amount:
        """Return the amount to bet when the number after "by" has this value."""
        index = max(index, 0)
        length = len(self.amounts)
        return self.amounts[index % length if self.again else min(index, length - 1)]


class Counter(NamedTuple):
    """A sentence such as "step runs from 0 to 9 starting at 1"."""

    line: int
    name: str
    low: int
    high: int
    start: int


class RollEvent(NamedTuple):
    """What a `when` line waits for.

    If `spots` is empty, the event is a roll with any of the `totals` or `faces`, or with the
    `verdict`. Otherwise it is a win or a loss on any of the spots.
    """

    totals: tuple[int, ...] = ()
    #: Each roll has its lower die first.
    faces: tuple[Roll, ...] = ()
    verdict: Verdict | None = None
    spots: tuple[str, ...] = ()
    is_win: bool = False
    #: Whether the event happens once for each bet that wins or loses, rather than once a roll.
    is_each: bool = False


class CounterChange(NamedTuple):
    counter: Number
    #: 1 for "goes up by", -1 for "goes down by", and 0 for "goes to".
    direction: int
    value: int | Number


class WhenLine(NamedTuple):
    """A sentence such as "when pass loses: step goes up by 1"."""

    line: int
    event: RollEvent
    cases: Cases
    changes: tuple[CounterChange, ...]

    @property
    def numbers(self) -> list[Number]:
        """Every number that the line reads or changes."""
        counters = [change.counter for change in self.changes]
        values = [change.value for change in self.changes]
        return _numbers_in(self.cases, *counters, *values)


@dataclass(frozen=True)
class Strategy:
    """A strategy's text and its parsed lines. A `bet` sentence gives one BetLine for each spot."""

    text: str
    name: str
    about: str
    # These three follow from the text, which is far quicker to hash.
    bets: tuple[BetLine, ...] = field(hash=False)
    counters: tuple[Counter, ...] = field(hash=False)
    whens: tuple[WhenLine, ...] = field(hash=False)
    #: A preset's short name, which addresses and exports use. Other strategies have none.
    slug: str = ""

    @property
    def key(self) -> str:
        return self.slug or self.name

    @property
    def size(self) -> int:
        """An upper bound on the bytes taken by the strategy and by a player's copy of its lines."""
        items = len(self.text)
        for line in self.bets:
            conditions = sum(map(len, line.cases))
            items += _ITEMS_PER_BET_LINE + len(line.amounts) + _ITEMS_PER_CONDITION * conditions
            if line.ladder:
                items += _ITEMS_PER_LADDER + _ITEMS_PER_STEP * len(line.ladder.steps)
        return _BASE_BYTES + _BYTES_PER_ITEM * items

    @property
    def line_needing_faces(self) -> int | None:
        """The first line that needs both dice of a roll, not just their total, or None."""
        lines = [bet.line for bet in self.bets if SPOTS[bet.spot].needs_faces]
        lines += [when.line for when in self.whens if when.event.faces]
        return min(lines, default=None)

    def sentence(self, line: int) -> str:
        """Return the text of the line with this number."""
        return self.text.split("\n")[line - 1].strip()

    def mistake(self, line: int, message: object) -> StrategyError:
        """Build the error for one mistake. The caller raises it."""
        return self.refused([Mistake(line, str(message))])

    def refused(
        self, mistakes: Iterable[Mistake], error_class: type[StrategyError] = StrategyError
    ) -> StrategyError:
        """Build an error that lists the mistakes in line order. The caller raises it."""
        in_order = tuple(sorted(mistakes))
        messages = [f"{self.name}, line {line}: {message}" for line, message in in_order]
        error = error_class("\n".join(messages))
        error.strategy = self
        error.mistakes = in_order
        return error


def check_strategy_count(strategies: Sized) -> None:
    """Raise StrategyError unless one run of the lab can compare this many strategies."""
    if not 1 <= len(strategies) <= MAX_STRATEGIES:
        raise StrategyError(f"A run takes 1 to {MAX_STRATEGIES} strategies, not {len(strategies)}.")


def _numbers_in(cases: Cases, *others: Number | int | None) -> list[Number]:
    """List the Numbers in the conditions and in `others`. The order decides the memory's layout."""
    conditions = [condition for case in cases for condition in case]
    compared = [condition.number for condition in conditions]
    bounds = [condition.bound for condition in conditions]
    return [item for item in (*compared, *bounds, *others) if isinstance(item, Number)]
