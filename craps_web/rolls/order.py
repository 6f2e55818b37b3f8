"""The order of a list: noticing that it is newest first, and putting it in playing order."""

import re
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from itertools import groupby, islice, pairwise

from .dates import UNIX_TIME
from .errors import NEWEST_FIRST, OLDEST_FIRST, ORDER, Answers, Problem, require_answer
from .reading import holds_for_most

_MAX_TIMESTAMPS_COMPARED = 60
_DAY = timedelta(days=1)
#: A longer step back on the clock is really a step forward, past midnight or past 12:59.
_MAX_STEP_BACK = timedelta(hours=6)
_OPTIONS = {NEWEST_FIRST: "The newest is at the top", OLDEST_FIRST: "The oldest is at the top"}


def is_newest_first(evidence: str, line: int, answers: Answers) -> bool:
    """Return whether the player says that the list is newest first.

    `evidence` is a sentence about what runs backward, or is empty. Raises Unsettled if there is
    evidence and the player has not answered yet.
    """
    if not evidence and not answers.get(ORDER):
        return False
    message = f"{evidence} Is this list newest first?".lstrip()
    return require_answer(Problem(line, message, ORDER, _OPTIONS), answers) == NEWEST_FIRST


def counts_up(numbers: Sequence[int]) -> bool:
    """Return whether these look like row numbers, which may skip a few or restart at 1."""

    def continues_count(pair: tuple[int, int]) -> bool:
        before, after = pair
        return after == before + 1 or (after == 1 and before > 1)

    return holds_for_most(list(pairwise(numbers)), continues_count, share=0.8)


def counts_down(numbers: Sequence[int]) -> bool:
    """Return whether the numbers mostly fall by one. Neighboring rows may share a number."""
    steps = [after - before for before, after in pairwise(numbers) if after != before]
    is_enough = len(steps) > 1 or 1 in numbers[-1:]
    return is_enough and 2 * steps.count(-1) > len(steps)


def times_run_backward(timestamps: Iterable[str]) -> bool:
    """Return whether these times or dates mostly go back, whether day or month comes first."""
    distinct = [text for text, _ in islice(groupby(timestamps), _MAX_TIMESTAMPS_COMPARED)]
    if len(distinct) < 2:
        return False
    for day_first in (False, True):
        times = filter(None, (_parse_time(text, day_first) for text in distinct))
        steps = [_goes_back(before, after) for before, after in pairwise(times) if before != after]
        if 2 * sum(steps) <= len(steps):
            return False
    return True


def _parse_time(text: str, day_first: bool) -> datetime | None:
    # dateutil is slow to import, and most lists have no times.
    from dateutil import parser

    if re.fullmatch(UNIX_TIME, text):
        # Any digits after the tenth are fractions of a second.
        return datetime(1970, 1, 1) + timedelta(seconds=int(text[:10]))
    is_year_first = bool(re.match(r"\d{4}", text))
    try:
        return parser.parse(text, dayfirst=day_first and not is_year_first, ignoretz=True)
    except (ValueError, OverflowError):
        return None


def _goes_back(before: datetime, after: datetime) -> bool:
    if before.date() != after.date():
        return after < before
    return (before - after) % _DAY < _MAX_STEP_BACK


class Reversal:
    """Collects the rolls of a newest-first list, and returns them in playing order.

    The lines are reversed, and the rolls within each line keep their order. A list on a single
    line is reversed roll by roll.
    """

    def __init__(self) -> None:
        #: The rolls of the finished lines, with each line reversed. Reversing all of it at the end
        #: puts each line's rolls back in their order.
        self._backward = bytearray()
        self._line = 0
        self._rolls_of_line = bytearray()

    def add(self, line: int, rolls: bytes) -> None:
        """Add rolls from this line. A very long line arrives in several calls."""
        if rolls and line != self._line:
            self._backward += self._rolls_of_line[::-1]
            self._line = line
            self._rolls_of_line = bytearray()
        self._rolls_of_line += rolls

    def in_playing_order(self) -> bytes:
        if not self._backward:
            return bytes(self._rolls_of_line[::-1])
        return bytes(self._rolls_of_line + self._backward[::-1])
