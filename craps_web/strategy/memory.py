"""What a player must remember from roll to roll: a tuple of whole numbers, one for each slot."""

from collections.abc import Callable, Sequence
from math import lcm
from typing import NamedTuple

from ..engine.spots import SPOTS, Kind
from ..engine.table import Table
from . import model
from .model import BetLine, Counter, Number, Test, WhenLine

Memory = tuple[int, ...]
Reading = Callable[[Table, Sequence[int]], int]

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


def reading(number: Number | int, places: dict[Number, int]) -> Reading:
    """How to read the number, given each slot's place in the memory."""
    if isinstance(number, int):
        return lambda table, memory: number
    if number.name == model.POINT_IS:
        return lambda table, memory: table.point in number.totals
    if number.name == model.BETS_ON:
        spots = frozenset(number.spots)
        return lambda table, memory: sum([bet.spot in spots for bet in table.bets])
    if number.name == model.COVERED:
        covers = [(total, f"come:{total}") for total in number.totals]
        return lambda table, memory: sum(
            [table.point == total or table.stake(come) > 0 for total, come in covers]
        )
    place = places[number]
    return lambda table, memory: memory[place]


def all_hold(tests: Sequence[Test], places: dict[Number, int]) -> Reading:
    sides = [(reading(t.number, places), t.at_least, reading(t.bound, places)) for t in tests]

    def holds(table: Table, memory: Sequence[int]) -> bool:
        for number, at_least, bound in sides:
            if (number(table, memory) >= bound(table, memory)) != at_least:
                return False
        return True

    return holds
