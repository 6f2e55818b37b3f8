"""What may stand before a line's rolls: a bullet, a time or a date, and the line's number."""

import re
from collections.abc import Iterable, Sequence

from .dates import WHEN
from .words import compile_verbose, to_number

#: "8:15 pm - " or "[2026-03-14] ". The lookahead rules out a lone roll and a line number, which is
#: much faster than trying every form of date on them.
_TIMESTAMP = rf"""(?:(?!\d\d?$|\d\W\d$|\d++[.)]\ )
    [\[("]?{WHEN}[\])"]?(?:\ ?[-:,;|]\ +|[,;|\t\ ]\ *)(?=\S))"""
#: A bullet, or the index that R prints before each line of a vector, such as "[13]".
_BULLET_OR_INDEX = r"(?:[-*•>]\ +|\[(?P<index>1|\d+(?=,)|(?!1[0-2]\])\d\d+),?\]\ +(?=\d))"
#: "#3 ", "3)", "3: " or "3. ", when more text follows.
_LINE_NUMBER = r"""(?=\#\d+\ +\S|\#?\d+(?:\)|:\ |\.(?!.*\d\.$)(?:\ |(?=[1-6][-,]\d$)))\ *\S)
    \#?(?P<number>\d+)[):.]?\ *"""
#: The prompts that `craps-web play` prints.
_PROMPTS = r"(?:Your\ bet\ \(-1\ to\ quit\):\ (?=[A-Z]))? (?:Press\ Enter\ to\ roll\.\ )?"
_PREFIX = rf"""^[\ \t]*+
    {_BULLET_OR_INDEX}?
    (?P<time>{_TIMESTAMP}{{0,2}})
    (?:{_LINE_NUMBER}(?P<later_time>{_TIMESTAMP}?))?
    {_PROMPTS}"""
#: Every part is optional, so this matches any line.
PREFIX = compile_verbose(_PREFIX)
_PREFIX_AND_REST = compile_verbose(f"(?m){_PREFIX}(.*)")
_TIMESTAMP_PUNCTUATION = ' \t[]()"-:,;|'


class Prefixes:
    """Many lines, each split into its prefix's parts and the rest, with one regex call for speed.

    Each list has one item for each line. The item is empty or None if the line lacks that part.
    """

    def __init__(self, lines: Sequence[str]) -> None:
        # For each line, the split gives the text before the match and then the five groups.
        parts: list[str] = _PREFIX_AND_REST.split("\n".join(lines))
        self.indexes = parts[1::6]
        self._times = parts[2::6]
        self.numbers = parts[3::6]
        self._later_times = parts[4::6]
        self.rests = parts[5::6]

    def cut_counter(self, counter: re.Pattern[str]) -> None:
        """Also cut off line numbers that have no punctuation of their own, as in "12,3,4"."""
        for index, match in enumerate(map(counter.match, self.rests)):
            if match:
                self.numbers[index] = match[1]
                self.rests[index] = match.string[match.end() :]
        inner = Prefixes(self.rests)
        self._later_times += inner._times
        # A second line number is left in its line, which puts that line in doubt.
        lines = zip(self.rests, inner.numbers, inner.rests, strict=True)
        self.rests = [uncut if number else rest for uncut, number, rest in lines]

    def timestamps(self) -> list[str]:
        """Return the timestamps that were found, with their punctuation."""
        return [*filter(None, self._times), *filter(None, self._later_times)]


def strip_timestamp(timestamp: str) -> str:
    return timestamp.strip(_TIMESTAMP_PUNCTUATION)


def could_be_a_roll(number: int) -> bool:
    return 2 <= number <= 12


class LineNumbering:
    """Follows a text's line numbers, to tell them from a first roll such as the 6 of "6: 8 5 6".

    A number from 2 to 12 is proven to be a line number only if it continues a count by ones that
    began outside that range.
    """

    def __init__(self) -> None:
        self._last: int | None = None

    def unproven(self, numbered_lines: Iterable[tuple[int, str]]) -> list[int]:
        """Take each line's index and number. Return the indexes whose number may be a roll."""
        indexes = []
        for index, digits in numbered_lines:
            number = to_number(digits)
            if could_be_a_roll(number) and number - 1 != self._last:
                indexes.append(index)
            else:
                self._last = number
        return indexes
