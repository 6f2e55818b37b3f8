"""Tables with a header: which columns hold the rolls."""

import csv
import re
from collections.abc import Sequence
from typing import NamedTuple

from . import codes
from .errors import Unreadable
from .groups import RUN_TOGETHER, total_code
from .holds import Holds
from .lines import read_line
from .style import counts_up

_HEADER_WITHIN = 40
_SAMPLE_ROWS = 200
_SPACES = " "
_DELIMITERS = ("\t", ";", ",", "|", _SPACES)

# Column names, in lower case with all but letters and digits dropped.
_DIE = r"(?:die|dice|d|face|cube|roll|throw|value|v|dado|dé|würfel)"
_FIRST = re.compile(rf"{_DIE}(?:1|a|one)(?:value|face)?|(?:first|1st|left|red){_DIE}?|die|x|l")
_SECOND = re.compile(
    rf"{_DIE}(?:2|b|two)(?:value|face)?|(?:second|2nd|right|blue|white|green){_DIE}?|die|y|r"
)
_NTH = re.compile(r"(?:roll|throw|r)\d++|(?:first|second|third|fourth|fifth|comeout)(?:roll)?")
_SHOOTER = re.compile(r"shooter|hand|player|game")
_TALLY = re.compile(r"frequency|freq|count|times(?:rolled)?|occurrences")
_TOTAL = re.compile(r"(?:dice|roll)?(?:total|sum)s?(?:rolled|ofdice)?")
_DICE = re.compile(r"dice(?:rolls?|rolled|results?|faces|pair|values?)?|pairs?|faces|combo")
# From the surest name to the least sure.
_ROLLS = (
    _TOTAL,
    _DICE,
    re.compile(r"(?:roll|throw)(?:value|result|outcome)|(?:number)?rolled|results?|outcomes?"),
    re.compile(r"(?:roll|throw|value|number)s?|toss|call(?:ed)?|score|sequence|combination"),
)


class Columns(NamedTuple):
    """Where a table keeps its rolls."""

    delimiter: str
    header: list[str]
    #: The header's place among the lines.
    at: int
    #: Two die columns or one of pairs; none if the table has totals only.
    faces: tuple[int, ...]
    totals: tuple[int, ...]

    @property
    def because(self) -> str:
        names = " and ".join(f"“{self.header[at][:30]}”" for at in (self.faces or self.totals)[:2])
        return f"the header names {names}"


def plain_cell(cell: str) -> str:
    """Without the marks that keep a spreadsheet from reading a cell as a number, or the ".0"."""
    cell = cell.strip(" \t\"'=")
    return re.sub(r"^(\d++)(?:\.0++|,0{1,6})$", r"\1", cell)


def split_row(text: str, delimiter: str) -> list[str]:
    """Raises csv.Error while a quoted cell is still open."""
    if delimiter == _SPACES:
        return re.sub(r"(?<=\d), (?=\d)", ",", text).split()
    if '"' not in text:
        return text.split(delimiter)
    text = text.rstrip(" ")
    return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True, strict=True))


def find_columns(lines: list[str]) -> Columns | None:
    """The columns of rolls, if a header comes before any line of rolls."""
    filled = [(at, line) for at, line in enumerate(lines[:2000]) if line.strip(" \t,;")]
    for place, (at, line) in enumerate(filled[:_HEADER_WITHIN]):
        if len(line) > 2000 or _has_rolls(line):
            return None
        below = [text for _, text in filled[place + 1 : place + _SAMPLE_ROWS]]
        for delimiter in _DELIMITERS:
            if delimiter in line.strip() and (
                found := _Table(at, line, below, delimiter).columns()
            ):
                return found
    return None


def _has_rolls(text: str) -> bool:
    """The digits in "die1" and in "Roll 1,Roll 2" are parts of names."""
    line = read_line(re.sub(r"(?i)\b(roll|throw) (?=\d++\"?(?:[,;\t]\W?[a-z]|$))", r"\1", text))
    numbers = any(not token[:1].isalpha() for group in line.groups for token in group.tokens)
    return numbers and (line.holds in (Holds.ROLLS, Holds.STATEMENT) or line.is_telling)


class _Table:
    """A line taken as a header, with a sample of the rows below it."""

    def __init__(self, at: int, line: str, below: list[str], delimiter: str) -> None:
        if delimiter == _SPACES:
            line = re.sub(r"(?<=\w) (?=[12#]\B|[12#](?: |$))", "", line)
        header = [cell.strip() for cell in _cells(line, delimiter)]
        self._found = Columns(delimiter, header, at, (), ())
        names = [re.sub(r"\(.*\)|[\W_]", "", cell.lower()) for cell in header]
        if names[1:4] == ["1", "2", "3"] and _SHOOTER.fullmatch(names[0]):
            names = [f"roll{name}" if name.isdigit() else name for name in names]
        self._names = names
        self._known = {c for names in (_FIRST, _SECOND, _NTH, *_ROLLS) for c in self._named(names)}
        rows = (_cells(text, delimiter) for text in below if self._known and len(header) > 1)
        self._rows = [row for row in rows if len(row) > 1]

    def columns(self) -> Columns | None:
        """None if the line is no header of rolls. Unreadable if its table cannot be scored."""
        names, rows = self._names, self._rows
        aligned = sum(len(row) == len(names) for row in rows) >= 0.8 * len(rows)
        if not rows or (
            self._found.delimiter == _SPACES and not (aligned and len(self._known) > 1)
        ):
            return None
        once_only = [names[c] for c in self._named(_TOTAL) + self._named(_SECOND)]
        if any(once_only.count(name) > 1 for name in once_only if name != "die"):
            raise Unreadable("The header repeats its columns. Put all the rolls under one set.")
        if len(wide := self._named(_NTH)) > 2:
            return (
                None
                if _hold_pairs(self._column(wide[0]))
                else self._found._replace(totals=tuple(wide))
            )

        candidates = [c for names in _ROLLS for c in self._named(names) if not self._is_index(c)]
        totals = [c for c in candidates if _hold_totals(self._column(c))]
        if faces := self._faces(candidates):
            # Only a column that says it is the total is checked against the faces.
            checked = [c for c in totals if c in self._named(_TOTAL) and c not in faces]
            return self._found._replace(faces=faces, totals=tuple(checked[:1]))
        # A title such as "My rolls, Friday" has a word for rolls, but too few cells for its rows.
        overfull = 3 * sum(any(row[len(names) :]) for row in rows) > len(rows)
        found = () if overfull else self._totals(totals)
        return self._found._replace(totals=found) if found else None

    def _faces(self, candidates: list[int]) -> tuple[int, ...]:
        dice = [(a, b) for a in self._named(_FIRST) for b in self._named(_SECOND) if a != b]
        pairs = [(c,) for c in candidates if _hold_pairs(self._column(c))]
        unquoted = all(len(row) == len(self._names) + 1 for row in self._rows)
        found: list[tuple[int, ...]] = [
            *dice,
            *pairs,
            *((c,) for c in self._named(_DICE) if unquoted),
        ]
        return found[0] if found else ()

    def _totals(self, candidates: list[int]) -> tuple[int, ...]:
        for column in candidates:
            if any(read_line(cell).size > 1 for cell in self._column(column)):
                # Whole hands, whose come-out roll may have a column of its own.
                return (*(c for c in self._named(_NTH) if _hold_totals(self._column(c))), column)
        # Beside a shooter, a single number under "Rolls" is how many there were.
        counts = self._named(_SHOOTER)
        found = [c for c in candidates if not (counts and self._names[c] == "rolls")][:1]
        if found and self._named(_TALLY) and len(set(self._column(found[0]))) == len(self._rows):
            raise Unreadable("This table counts each total. A score needs the rolls in order.")
        return tuple(found)

    def _is_index(self, column: int) -> bool:
        if column in self._named(_TOTAL):
            return False
        return "#" in self._found.header[column] or _are_row_numbers(self._column(column))

    def _named(self, pattern: re.Pattern[str]) -> list[int]:
        return [column for column, name in enumerate(self._names) if pattern.fullmatch(name)]

    def _column(self, at: int) -> list[str]:
        return [cell for row in self._rows if at < len(row) and (cell := plain_cell(row[at]))]


def _cells(text: str, delimiter: str) -> list[str]:
    try:
        return split_row(text, delimiter)
    except csv.Error:
        return []


def _are_row_numbers(cells: Sequence[str]) -> bool:
    numbers = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 10]
    return bool(numbers) and (numbers[0] <= 1 or len(numbers) > 5) and counts_up(numbers)


def _hold_pairs(cells: Sequence[str]) -> bool:
    def is_pair(cell: str) -> bool:
        if cell in RUN_TOGETHER:
            return not total_code(cell)
        groups = read_line(cell).groups
        return bool(groups) and all(
            g.tokens in codes.OF_FACES or not g.text.isascii() for g in groups
        )

    return 2 * sum(map(is_pair, cells)) >= len(cells) > 0


def _hold_totals(cells: Sequence[str]) -> bool:
    firsts = [group.tokens[0] for cell in cells for group in read_line(cell).groups[:1]]
    return 2 * sum(bool(total_code(token)) for token in firsts) >= len(cells) > 0


def unknown_header(lines: list[str]) -> str | None:
    """A header over several columns of numbers, none of which is named as the rolls."""
    filled = [line for line in lines[:_HEADER_WITHIN] if line.strip()]
    for place, line in enumerate(filled):
        if _has_rolls(line):
            return None
        for delimiter in "\t;,":
            cells = line.split(delimiter)
            rows = filled[place + 1 : place + 4]
            tight = all(cell[:1].isalpha() or cell[:1] in ('"', "#") for cell in cells)
            aligned = [row.count(delimiter) == len(cells) - 1 for row in rows]
            if len(cells) > 1 and tight and len(rows) > 1 and all(aligned):
                return line
    return None
