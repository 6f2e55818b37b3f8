"""What a strategy remembers from roll to roll, and how its conditions are checked quickly.

The memory is a tuple of whole numbers. A Slot describes each position in it.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from ..engine.table import Table
from .amounts import MAX_PRESSES
from .ladder import Ladder
from .model import BetLine, Cases, Counter, WhenLine
from .numbers import COUNTER, Number, Slot, Usage, ladder_numbers

Memory = tuple[int, ...]
#: Cases in which each condition is (index of its number, at_least, index of its bound). The
#: indexes come from a ValueIndex.
CompiledCases = tuple[tuple[tuple[int, bool, int], ...], ...]


def slots_for(lines: Sequence[BetLine | WhenLine], counters: Sequence[Counter]) -> list[Slot]:
    """Return a slot for each number that the lines use and that cannot be read from the table.

    The slots are in the order in which the lines first name their numbers. That order must not
    change, because cookies store the memory.
    """
    counters_by_name = {counter.name: counter for counter in counters}
    usages: dict[Number, list[Usage]] = {number: [] for line in lines for number in line.numbers}
    for line in lines:
        for number, usage in _usages(line, counters_by_name):
            usages[number].append(usage)
    slots = []
    for number in usages:
        if number.measure is COUNTER:
            counter = counters_by_name[number.name]
            slots.append(Slot(number, counter.line, counter.low, counter.high, counter.start))
        elif number.measure.step:
            slots.append(number.measure.make_slot(number, usages[number]))
    return slots


def _usages(
    line: BetLine | WhenLine, counters: Mapping[str, Counter]
) -> Iterator[tuple[Number, Usage]]:
    for case in line.cases:
        for condition in case:
            bound = condition.bound
            largest = bound if isinstance(bound, int) else counters[bound.name].high
            yield condition.number, Usage(line.line, largest)
    if isinstance(line, BetLine) and line.by:
        if line.again:
            yield line.by, Usage(line.line, largest=0, period=len(line.amounts))
        else:
            yield line.by, Usage(line.line, largest=len(line.amounts) - 1)
    if isinstance(line, BetLine) and line.ladder:
        yield from _ladder_usages(line.ladder)


def _ladder_usages(ladder: Ladder) -> Iterator[tuple[Number, Usage]]:
    hits, cents, presses = ladder_numbers(ladder)
    yield hits, Usage(ladder.line, ladder.hits_before_cycle, period=len(ladder.repeated))
    if cents and presses:
        yield cents, Usage(ladder.line, ladder.cap)
        yield presses, Usage(ladder.line, MAX_PRESSES)


class ValueIndex:
    """Gives each number and constant that some lines use an index in one list of values.

    The list starts with the remembered numbers, and `read_from_table` supplies the rest. Each
    value is therefore computed once a roll, however many conditions use it.
    """

    def __init__(self, remembered: Iterable[Number]) -> None:
        self._indexes: dict[Number | int, int] = {
            number: index for index, number in enumerate(remembered)
        }
        self._readers: list[Callable[[Table], int]] = []

    def index_of(self, number: Number | int) -> int:
        """Return the index of a number or a constant, adding it to the list if it is new."""
        if number not in self._indexes:
            self._indexes[number] = len(self._indexes)
            self._readers.append(_reader(number))
        return self._indexes[number]

    def compile(self, cases: Cases) -> CompiledCases:
        return tuple(
            tuple(
                (self.index_of(number), at_least, self.index_of(bound))
                for number, at_least, bound, *_ in case
            )
            for case in cases
        )

    def read_from_table(self, table: Table) -> list[int]:
        """Return the values that follow the remembered ones in the list."""
        return [read(table) for read in self._readers]


def _reader(number: Number | int) -> Callable[[Table], int]:
    if isinstance(number, int):
        return lambda table: number
    assert number.measure.make_reader
    return number.measure.make_reader(number)


def any_case_holds(cases: CompiledCases, values: Sequence[int]) -> bool:
    # These loops are three times as fast as any() and all() over generators.
    for case in cases:
        for number, at_least, bound in case:
            if (values[number] >= values[bound]) != at_least:
                break
        else:
            return True
    return False
