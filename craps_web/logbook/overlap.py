"""Finding the rolls that two lists have in common, in linear time. Rolls are compared by total."""

from collections.abc import Sequence
from itertools import takewhile
from operator import eq

#: Two different sessions practically never share this many totals in a row.
CONVINCING_RUN = 12
#: A shorter list is recognized only at the start of another, and only from this length.
_MIN_OPENING_LENGTH = 5
#: These two limits keep the index small, however long or repetitive the lists are.
_MAX_INDEXED_ROLLS = 600
_MAX_LISTS_PER_RUN = 3
#: Two lists are "mostly the same" if they share this much of the shorter one, and this many rolls.
_MIN_SHARED_FRACTION = 0.6
_MIN_SHARED_ROLLS = 3


class RollIndex:
    """An index for finding which of many lists share a run of totals with another list.

    A list's number is its position in the `lists` that the index was built from.
    """

    def __init__(self, lists: Sequence[bytes]) -> None:
        self._lists_by_run: dict[bytes, list[int]] = {}
        for number, totals in enumerate(lists):
            last_start = max(min(len(totals), _MAX_INDEXED_ROLLS) - CONVINCING_RUN, 0)
            for start in range(0, last_start + 1, CONVINCING_RUN):
                numbers = self._lists_by_run.setdefault(totals[start : start + CONVINCING_RUN], [])
                if len(numbers) < _MAX_LISTS_PER_RUN and number not in numbers:
                    numbers.append(number)

    def short_lists_opening(self, totals: bytes) -> list[int]:
        """Return the numbers of the lists that `totals` begins with and `search` cannot find.

        Those are the lists of fewer than `CONVINCING_RUN` rolls.
        """
        lengths = range(min(_MIN_OPENING_LENGTH, len(totals)), min(CONVINCING_RUN, len(totals) + 1))
        return [number for end in lengths for number in self._lists_by_run.get(totals[:end], ())]

    def search(self, totals: bytes) -> dict[int, int]:
        """Map the number of each matching list to where its first shared run starts in `totals`."""
        positions: dict[int, int] = {}
        for start in range(len(totals) - CONVINCING_RUN + 1):
            for number in self._lists_by_run.get(totals[start : start + CONVINCING_RUN], ()):
                positions.setdefault(number, start)
        return positions


def shared_rolls(first: bytes, second: bytes) -> int:
    """Estimate how many rolls two lists share, or return 0 if they are not mostly the same."""
    shorter, longer = sorted((first, second), key=len)
    at_the_ends = common_prefix_length(shorter, longer) + common_prefix_length(
        shorter[::-1], longer[::-1]
    )
    shared = min(at_the_ends, len(shorter))
    if shared < len(shorter):
        shared = max(shared, _count_in_shared_runs(shorter, longer))
    is_enough = shared >= _MIN_SHARED_ROLLS or (shared > 1 and longer.startswith(shorter))
    return shared if is_enough and shared >= _MIN_SHARED_FRACTION * len(shorter) else 0


def common_prefix_length(first: Sequence[object], second: Sequence[object]) -> int:
    return sum(takewhile(bool, map(eq, first, second)))


def _count_in_shared_runs(shorter: bytes, longer: bytes) -> int:
    """Count the shorter list's rolls that lie in a run which the longer list has too."""
    # A longer list has longer runs by chance, so a run must be one roll longer for each extra
    # digit in the list's length: 4 rolls for a list of 50, and 5 for a list of 500.
    length = 2 + len(str(len(longer)))
    runs = {longer[start : start + length] for start in range(len(longer) - length + 1)}
    count = 0
    counted_to = 0
    for start in range(len(shorter) - length + 1):
        if shorter[start : start + length] in runs:
            count += start + length - max(start, counted_to)
            counted_to = start + length
    return count
