"""What may stand before a line's rolls: a bullet, a time or a date, and the line's number."""

import re
from collections.abc import Iterable, Sequence

from .dates import WHEN
from .words import pattern

#: It first rules out a lone roll and a line's number, which is far quicker than trying each date.
_STAMP = rf"""(?:(?!\d\d?$|\d\W\d$|\d++[.)]\ )
    [\[("]?{WHEN}[\])"]?(?:\ ?[-:,;|]\ +|[,;|\t\ ]\ *)(?=\S))"""
#: `index` is R's, as in "[13]". The last two lines are our terminal game's prompts.
_PREFIX = rf"""^[\ \t]*+
    (?:[-*•>]\ +|\[(?P<index>1|\d+(?=,)|(?!1[0-2]\])\d\d+),?\]\ +(?=\d))?
    (?P<time>{_STAMP}{{0,2}})
    (?:(?=\#\d+\ +\S|\#?\d+(?:\)|:\ |\.(?!.*\d\.$)(?:\ |(?=[1-6][-,]\d$)))\ *\S)
       \#?(?P<number>\d+)[):.]?\ *(?P<later_time>{_STAMP}?))?
    (?:Your\ bet\ \(-1\ to\ quit\):\ (?=[A-Z]))?
    (?:Press\ Enter\ to\ roll\.\ )?"""
PREFIX = pattern(_PREFIX)
_PREFIX_AND_REST = pattern(f"(?m){_PREFIX}(.*)")
_AROUND_A_STAMP = ' \t[]()"-:,;|'


class Prefixes:
    """Many lines, split at once. Each list has an item for each line, false if it has none."""

    def __init__(self, lines: Sequence[str]) -> None:
        parts: list[str] = _PREFIX_AND_REST.split("\n".join(lines))
        self.indexes, self._times, self.numbers, self._later_times, self.rests = (
            parts[group::6] for group in range(1, 6)
        )

    def cut_counter(self, counter: re.Pattern[str]) -> None:
        """Also cut off line numbers that have no punctuation of their own, as in "12,3,4"."""
        for at, found in enumerate(map(counter.match, self.rests)):
            if found:
                self.numbers[at], self.rests[at] = found[1], found.string[found.end() :]
        after = Prefixes(self.rests)
        self._later_times += after._times
        # A second number stays in its line, which is then in doubt.
        lines = zip(self.rests, after.numbers, after.rests, strict=True)
        self.rests = [before if number else rest for before, number, rest in lines]

    def times(self) -> list[str]:
        """Those that there are, each with the punctuation that follows it."""
        return [*filter(None, self._times), *filter(None, self._later_times)]


def bare_stamp(stamp: str) -> str:
    return stamp.strip(_AROUND_A_STAMP)


def could_be_a_roll(number: int) -> bool:
    return 2 <= number <= 12


class LineCount:
    """Follows the lines' numbers, to tell a line number from a first roll such as "6: 8 5 6".

    A number that could be a roll is a line number only if it continues a count by ones, which
    began at a number that could not.
    """

    def __init__(self) -> None:
        self._last: int | None = None

    def unproven(self, numbered_lines: Iterable[tuple[int, str]]) -> list[int]:
        """Takes each line's place and number, and returns the places that break the count."""
        tokens = []
        for place, digits in numbered_lines:
            number = int(digits[:12])
            if could_be_a_roll(number) and number - 1 != self._last:
                tokens.append(place)
            else:
                self._last = number
        return tokens
