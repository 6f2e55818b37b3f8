"""Tables with a header: which columns hold the rolls."""

import csv
import re
from collections.abc import Sequence
from typing import NamedTuple

from . import codes
from .groups import RUN_TOGETHER, total_code
from .lines import Holds, read_line
from .style import counts_up

_HEADER_WITHIN = 40
_SAMPLE_ROWS = 200
_SPACES = " "
_DELIMITERS = ("\t", ";", ",", "|", _SPACES)

# Column names, in lower case with all but letters and digits dropped.
_DIE = r"(?:die|dice|d|face|cube|roll|throw|value|dado|dé|würfel)"
_FIRST = re.compile(rf"{_DIE}(?:1|a|one)(?:value|face)?|(?:first|1st|left|red){_DIE}?|die|x")
_SECOND = re.compile(
    rf"{_DIE}(?:2|b|two)(?:value|face)?|(?:second|2nd|right|blue|white|green){_DIE}?|die|y"
)
_NTH = re.compile(r"(?:roll|throw|r)\d++")
# From the surest name to the least sure.
_ROLLS = [
    re.compile(names)
    for names in (
        r"(?:dice|roll)?(?:total|sum)s?(?:rolled|ofdice)?",
        r"dice(?:rolls?|rolled|results?|faces|pair|values?)?|pairs?|faces|combo|combination",
        r"(?:roll|throw)(?:value|result|outcome)|(?:number)?rolled|results?|outcomes?",
        r"(?:roll|throw|value|number)s?|score|sequence",
    )
]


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
            if delimiter in line.strip() and (found := _columns(at, line, below, delimiter)):
                return found
    return None


def _has_rolls(text: str) -> bool:
    """The digits in "die1" and in "Roll 1,Roll 2" are parts of names."""
    line = read_line(re.sub(r"(?i)\b(roll|throw) (?=\d++\"?(?:[,;\t]\W?[a-z]|$))", r"\1", text))
    numbers = any(not token[:1].isalpha() for group in line.groups for token in group.tokens)
    return numbers and line.holds in (Holds.ROLLS, Holds.STATEMENT)


def _columns(at: int, line: str, below: list[str], delimiter: str) -> Columns | None:
    if delimiter == _SPACES:
        line = re.sub(r"(?<=\w) (?=[12#]\B|[12#](?: |$))", "", line)
    header = [cell.strip() for cell in _cells(line, delimiter)]
    names = [re.sub(r"\(.*\)|[\W_]", "", cell.lower()) for cell in header]
    known = sum(any(p.fullmatch(name) for p in (_FIRST, _SECOND, _NTH, *_ROLLS)) for name in names)
    rows = [row for text in below if len(row := _cells(text, delimiter)) > 1] if known else []
    if len(header) < 2 or not rows:
        return None
    # A title such as "My rolls, Friday" is no header, though it has a word for rolls.
    overfull = 3 * sum(any(row[len(header) :]) for row in rows) > len(rows)
    aligned = sum(len(row) == len(header) for row in rows) >= 0.8 * len(rows)
    if delimiter == _SPACES and not (aligned and known > 1):
        return None

    def cells(column: int) -> list[str]:
        return [cell for row in rows if column < len(row) and (cell := plain_cell(row[column]))]

    def named(pattern: re.Pattern[str]) -> list[int]:
        return [column for column, name in enumerate(names) if pattern.fullmatch(name)]

    if len(wide := named(_NTH)) > 2:
        pairs = _hold_pairs(cells(wide[0]))
        return None if pairs else Columns(delimiter, header, at, (), tuple(wide))
    rolls = [column for pattern in _ROLLS for column in named(pattern)]
    surest = named(_ROLLS[0])
    rolls = [
        c for c in rolls if c in surest or ("#" not in header[c] and not _are_row_numbers(cells(c)))
    ]
    faces = next(((a, b) for a in named(_FIRST) for b in named(_SECOND) if a != b), ())
    unquoted = [c for c in named(_ROLLS[1]) if all(len(row) == len(header) + 1 for row in rows)]
    pairs_at = [c for c in rolls if _hold_pairs(cells(c))] or unquoted
    totals = [c for c in rolls if c not in pairs_at and _hold_totals(cells(c))]
    if faces or pairs_at:
        # Only a column that says it is the total is checked against the faces.
        checked = tuple(c for c in totals if c in surest)[:1]
        return Columns(delimiter, header, at, faces or (pairs_at[0],), checked)
    return Columns(delimiter, header, at, (), (totals[0],)) if totals and not overfull else None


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
