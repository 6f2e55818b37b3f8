"""What a player must remember from roll to roll: a tuple of whole numbers, one for each slot."""

from collections.abc import Callable, Iterable, Sequence
from math import lcm
from typing import NamedTuple

from ..engine.spots import SPOTS, Kind
from ..engine.table import Table
from . import model
from .model import BetLine, Counter, Number, Test, WhenLine

Memory = tuple[int, ...]
#: Tests, with places on a Sheet for their numbers and bounds.
Comparisons = tuple[tuple[int, bool, int], ...]

#: The bets whose wins are hits.
PLACED = frozenset(name for name, spot in SPOTS.items() if spot.kind in (Kind.PLACE, Kind.BUY))


class Slot(NamedTuple):
    """A counter or a kept number. Past `high` it falls back by `period`, so memory is finite."""

    number: Number
    #: The line that makes it as large as it is.
    line: int
    low: int
    high: int
    start: int = 0
    period: int = 1

    @property
    def ends_with_shooter(self) -> bool:
        name, spots, _ = self.number
        return name in model.FOR_SHOOTER or (name == model.OWN_WINS and spots[0] in PLACED)


def slots_for(lines: Sequence[BetLine | WhenLine], counters: Sequence[Counter]) -> list[Slot]:
    """A slot for each number that these lines use and the table does not show."""
    declared = {counter.name: counter for counter in counters}
    slots = []
    for number in dict.fromkeys(number for line in lines for number in line.numbers):
        if counter := declared.get(number.name):
            slots.append(Slot(number, counter.line, counter.low, counter.high, counter.start))
        elif number.name in (*model.FOR_SHOOTER, *model.FOR_SPOT):
            slots.append(_kept(number, lines, declared))
    return slots


def _kept(
    number: Number, lines: Sequence[BetLine | WhenLine], counters: dict[str, Counter]
) -> Slot:
    """It matters up to the largest value mentioned, and then modulo the lists that go again."""
    mentions, periods = [], []
    for line in lines:
        for tested, _, bound in line.tests:
            if tested == number:
                most = bound if isinstance(bound, int) else counters[bound.name].high
                mentions.append((most, line.line))
        if isinstance(line, BetLine) and line.by == number:
            mentions.append((0 if line.again else len(line.amounts) - 1, line.line))
            periods.append(len(line.amounts) if line.again else 1)
    (largest, blamed), period = max(mentions), lcm(*periods)
    return Slot(number, blamed, 0, max(largest, 0) + period - 1, period=period)


class Sheet:
    """One list of all the numbers that some lines read, so that none is worked out twice."""

    def __init__(self, remembered: Iterable[Number]) -> None:
        self._places: dict[Number | int, int] = {one: at for at, one in enumerate(remembered)}
        self._readings: list[Callable[[Table], int]] = []

    def place(self, number: Number | int) -> int:
        if number not in self._places:
            self._places[number] = len(self._places)
            self._readings.append(_reading(number))
        return self._places[number]

    def comparisons(self, tests: Iterable[Test]) -> Comparisons:
        return tuple((self.place(t.number), t.at_least, self.place(t.bound)) for t in tests)

    def beyond_memory(self, table: Table) -> list[int]:
        """The values that follow the remembered ones."""
        return [read(table) for read in self._readings]


def _reading(number: Number | int) -> Callable[[Table], int]:
    if isinstance(number, int):
        return lambda table: number
    if number.name == model.POINT_IS:
        return lambda table: table.point in number.totals
    if number.name == model.BETS_ON:
        spots = frozenset(number.spots)
        return lambda table: sum([bet.spot in spots for bet in table.bets])
    covers = [(total, f"come:{total}") for total in number.totals]
    return lambda table: sum([table.point == n or table.stake(come) > 0 for n, come in covers])


def all_hold(comparisons: Comparisons, values: Sequence[int]) -> bool:
    # Three times as quick as all() over a generator.
    for number, at_least, bound in comparisons:
        if (values[number] >= values[bound]) != at_least:
            return False
    return True
