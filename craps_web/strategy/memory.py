"""What a player must remember from roll to roll: a tuple of whole numbers, one for each slot."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from ..engine.table import Table
from .model import BetLine, Cases, Counter, WhenLine
from .numbers import COUNTER, Number, Slot, Usage

Memory = tuple[int, ...]
#: Cases, with places on a ValueList for their tests' numbers and bounds.
Comparisons = tuple[tuple[tuple[int, bool, int], ...], ...]


def slots_for(lines: Sequence[BetLine | WhenLine], counters: Sequence[Counter]) -> list[Slot]:
    """A slot for each number that these lines use and the table does not show.

    Cookies hold the memory, so the order stays: that in which the lines first name them.
    """
    declared = {counter.name: counter for counter in counters}
    uses: dict[Number, list[Usage]] = {number: [] for line in lines for number in line.numbers}
    for line in lines:
        for number, use in _uses(line, declared):
            uses[number].append(use)
    slots = []
    for number, its_uses in uses.items():
        if number.measure is COUNTER:
            counter = declared[number.name]
            slots.append(Slot(number, counter.line, counter.low, counter.high, counter.start))
        elif number.measure.step:
            slots.append(number.measure.slot(number, its_uses))
    return slots


def _uses(
    line: BetLine | WhenLine, counters: Mapping[str, Counter]
) -> Iterator[tuple[Number, Usage]]:
    for case in line.cases:
        for test in case:
            most = test.bound if isinstance(test.bound, int) else counters[test.bound.name].high
            yield test.number, Usage(line.line, most)
    if isinstance(line, BetLine) and line.by:
        length = len(line.amounts)
        yield line.by, Usage(line.line, 0, length) if line.again else Usage(line.line, length - 1)


class ValueList:
    """One list of all the numbers that some lines read, so that none is worked out twice."""

    def __init__(self, remembered: Iterable[Number]) -> None:
        self._places: dict[Number | int, int] = {one: at for at, one in enumerate(remembered)}
        self._readings: list[Callable[[Table], int]] = []

    def place(self, number: Number | int) -> int:
        if number not in self._places:
            self._places[number] = len(self._places)
            self._readings.append(_reading(number))
        return self._places[number]

    def comparisons(self, cases: Cases) -> Comparisons:
        return tuple(
            tuple((self.place(t.number), t.at_least, self.place(t.bound)) for t in case)
            for case in cases
        )

    def beyond_memory(self, table: Table) -> list[int]:
        """The values that follow the remembered ones."""
        return [read(table) for read in self._readings]


def _reading(number: Number | int) -> Callable[[Table], int]:
    if isinstance(number, int):
        return lambda table: number
    assert number.measure.read
    return number.measure.read(number)


def holds(comparisons: Comparisons, values: Sequence[int]) -> bool:
    # Three times as quick as any() and all() over generators.
    for case in comparisons:
        for number, at_least, bound in case:
            if (values[number] >= values[bound]) != at_least:
                break
        else:
            return True
    return False
