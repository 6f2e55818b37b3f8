"""Finding the rolls that two lists have in common, in linear time. Rolls are compared by total."""

from collections.abc import Sequence
from itertools import takewhile
from operator import eq

#: Two different sessions practically never share this many totals in a row.
CONVINCING_RUN = 12
#: A shorter list is recognized only at the start of another, and only from this length.
_MIN_OPENING_LENGTH = 5
#: These bound the index, whatever the logbook holds.
_MAX_INDEXED_ROLLS, _MAX_LISTS_PER_RUN = 600, 3
_MIN_SHARED_FRACTION, _MIN_SHARED_ROLLS = 0.6, 3


class RollIndex:
    """Finds which of many lists share a run of totals with another list."""

    def __init__(self, lists: Sequence[bytes]) -> None:
        self._lists_by_run: dict[bytes, list[int]] = {}
        for number, totals in enumerate(lists):
            last_start = max(min(len(totals), _MAX_INDEXED_ROLLS) - CONVINCING_RUN, 0)
            for start in range(0, last_start + 1, CONVINCING_RUN):
                numbers = self._lists_by_run.setdefault(totals[start : start + CONVINCING_RUN], [])
                if len(numbers) < _MAX_LISTS_PER_RUN and number not in numbers:
                    numbers.append(number)

    def short_lists_opening(self, totals: bytes) -> list[int]:
        """Return the numbers of the lists, too short to search for, that `totals` begins with."""
        lengths = range(min(_MIN_OPENING_LENGTH, len(totals)), min(CONVINCING_RUN, len(totals) + 1))
        return [number for end in lengths for number in self._lists_by_run.get(totals[:end], ())]

    def search(self, totals: bytes) -> dict[int, int]:
        """Return each list's number, with the place in `totals` of the first run that it shares."""
        positions: dict[int, int] = {}
        for start in range(len(totals) - CONVINCING_RUN + 1):
            for number in self._lists_by_run.get(totals[start : start + CONVINCING_RUN], ()):
                positions.setdefault(number, start)
        return positions


def shared_rolls(first: bytes, second: bytes) -> int:
    """Estimate how many rolls two lists share. It is 0 unless that is most of the shorter list."""
    shorter, longer = sorted((first, second), key=len)
    at_the_ends = _common_prefix_length(shorter, longer) + _common_prefix_length(
        shorter[::-1], longer[::-1]
    )
    shared = min(at_the_ends, len(shorter))
    if shared < len(shorter):
        shared = max(shared, _count_in_shared_runs(shorter, longer))
    is_enough = shared >= _MIN_SHARED_ROLLS or (shared > 1 and longer.startswith(shorter))
    return shared if is_enough and shared >= _MIN_SHARED_FRACTION * len(shorter) else 0


def _common_prefix_length(first: bytes, second: bytes) -> int:
    return sum(takewhile(bool, map(eq, first, second)))


def _count_in_shared_runs(shorter: bytes, longer: bytes) -> int:
    """Count the shorter list's rolls that lie in a run which the longer list has too."""
    # The longer a list is, the longer are the runs that it holds by chance.
    length = 2 + len(str(len(longer)))
    runs = {longer[start : start + length] for start in range(len(longer) - length + 1)}
    count = counted_to = 0
    for start in range(len(shorter) - length + 1):
        if shorter[start : start + length] in runs:
            count += start + length - max(start, counted_to)
            counted_to = start + length
    return count
