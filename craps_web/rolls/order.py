"""Lists that are kept newest first: how one is noticed, and how it is put in playing order."""

import re
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from itertools import groupby, islice, pairwise

from .errors import NEWEST_FIRST, OLDEST_FIRST, ORDER, Answers, Problem, answer_to

_STAMPS_COMPARED = 60
_DAY, _LONGEST_FALL = timedelta(days=1), timedelta(hours=6)
_ORDERS = {NEWEST_FIRST: "The newest is at the top", OLDEST_FIRST: "The oldest is at the top"}


def is_newest_first(evidence: str, line: int, answers: Answers) -> bool:
    """`evidence` says what runs backward, if anything does. Raises Unsettled to ask about it."""
    if not evidence and not answers.get(ORDER):
        return False
    why = f"{evidence} Is this list newest first?".lstrip()
    return answer_to(Problem(line, why, ORDER, _ORDERS), answers) == NEWEST_FIRST


def counts_down(numbers: Sequence[int]) -> bool:
    """Whether they mostly fall by one. Several rows in a row may share a number."""
    steps = [after - before for before, after in pairwise(numbers) if after != before]
    is_enough = len(steps) > 1 or 1 in numbers[-1:]
    return is_enough and 2 * steps.count(-1) > len(steps)


def times_fall(stamps: Iterable[str]) -> bool:
    """Whether these times or dates mostly fall, whichever of day and month comes first."""
    distinct = [stamp for stamp, _ in islice(groupby(stamps), _STAMPS_COMPARED)]
    if len(distinct) < 2:
        return False
    for day_first in (False, True):
        moments = filter(None, (_moment(stamp, day_first) for stamp in distinct))
        falls = [_is_a_fall(*pair) for pair in pairwise(moments) if pair[0] != pair[1]]
        if 2 * sum(falls) <= len(falls):
            return False
    return True


def _moment(stamp: str, day_first: bool) -> datetime | None:
    # Slow to load, and most lists have no times.
    from dateutil import parser

    if re.fullmatch(r"1\d{9,12}", stamp):
        # Seconds since 1970, perhaps with their thousandths.
        return datetime(1970, 1, 1) + timedelta(seconds=int(stamp[:10]))
    is_year_first = bool(re.match(r"\d{4}", stamp))
    try:
        return parser.parse(stamp, dayfirst=day_first and not is_year_first, ignoretz=True)
    except (ValueError, OverflowError):
        return None


def _is_a_fall(before: datetime, after: datetime) -> bool:
    if before.date() != after.date():
        return after < before
    # Passing midnight is no fall, and nor is passing 12:59 on a clock of twelve hours.
    return (before - after) % _DAY < _LONGEST_FALL


class Reversal:
    """Collects the rolls of a newest-first list, at a byte each, and gives them in playing order.

    The lines are reversed, and the rolls of each line keep their order. A list on one line is
    reversed roll by roll.
    """

    def __init__(self) -> None:
        self._backward = bytearray()
        self._line, self._rolls_of_line = 0, bytearray()

    def add(self, line: int, rolls: bytes) -> None:
        """A very long line comes in several calls."""
        if rolls and line != self._line:
            self._backward += self._rolls_of_line[::-1]
            self._line, self._rolls_of_line = line, bytearray()
        self._rolls_of_line += rolls

    def in_playing_order(self) -> bytes:
        if not self._backward:
            return bytes(self._rolls_of_line[::-1])
        return bytes(self._rolls_of_line + self._backward[::-1])
