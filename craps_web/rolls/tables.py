"""CSV files, pasted cells and workbooks: rows under a header."""

import csv
import re
from collections.abc import Hashable
from operator import itemgetter

from . import words
from .errors import Answers
from .fields import Field, Pick, pick_fields
from .grammar import runs_in
from .marks import HEADER, Cell, Mark, doubt, fault, is_plain, left_out, rolls_in, shape
from .records import RecordRoute
from .style import most
from .text import Block

_HEADER_WITHIN, _SAMPLE_ROWS = 40, 400
_SUMMARY = words.pattern(
    r"\W*+(?:(?:grand )?totals?|sum|average|avg|mean|count|sevens|min|max)\W*+"
)
_COMMENT = re.compile(r" *+#(?![A-Z/0]{3,5}[!?]|N/A|\d++\W)")
_NO_NAME = re.compile(r"^[^\w#]*+[\W\d]*+$(?<!#)|\d\W++\d|: ?\d")


def _rows(records: list[str], delimiter: str, strict: bool = False) -> list[list[str]]:
    stripped = [record.strip(" ") for record in records]
    return list(csv.reader(stripped, delimiter=delimiter, skipinitialspace=True, strict=strict))


def find_table(sample: Block, answers: Answers) -> "TableRoute | None":
    """If a header comes before any line of rolls."""
    lines = [text if len(text) < 5_000 else "7" for text in sample.text.split("\n")]
    filled = [(n, text) for n, text in enumerate(lines, sample.first_line) if text.strip(" \t,;")]
    for at, (line, header) in enumerate(filled[:_HEADER_WITHIN]):
        below = [text for _, text in filled[at + 1 : at + _SAMPLE_ROWS] if not _COMMENT.match(text)]
        for delimiter in "\t;,| ":
            fields = _columns(header, below, delimiter)
            if pick := pick_fields(fields, line, answers):
                titles = {text for _, text in filled[:at]}
                return TableRoute(fields, pick, line, answers, delimiter, titles, header)
        if any(c.is_about_rolls and not (c.remark or c.label) for c in runs_in([header])):
            break
    return None


def _columns(line: str, below: list[str], delimiter: str) -> list[Field]:
    """None, unless this line can be their header."""
    if delimiter not in line.strip(" ") or line.lstrip().startswith("# "):
        return []
    if delimiter == " ":
        line = re.sub(r"(?<=[a-z]) (?=[12#](?: |$))", "", line)
    header = [cell.strip() for cell in _rows([line], delimiter)[0]]
    counts_off = header[1:4] == ["1", "2", "3"]
    if any(_NO_NAME.search(cell) for cell in header[: 1 if counts_off else None] if cell):
        return []
    width, rows = (
        len(header),
        [row for text in below for row in _rows([text], delimiter) if row[1:]],
    )
    # A title such as "Vegas, rolls" has too few cells for the lines below it.
    if 2 * len(rows) < len(below) or most(rows, lambda row: runs_in(row[width:]), 0.34):
        return []
    is_aligned = most(rows, lambda row: len(row) == width)
    rows = [row + [""] * width for row in rows if row != header and not _SUMMARY.fullmatch(row[0])]
    fields = [Field(at, name, [row[at] for row in rows]) for at, name in enumerate(header)]
    named = sum(field.is_known or field.is_other for field in fields)
    if delimiter == " ":
        return fields if is_aligned and named >= max(2, width - 1) else []
    looks_typed = ", " in line or "" in header[1:] or not is_aligned
    return fields if any(field.is_known for field in fields) or not looks_typed else []


class TableRoute(RecordRoute):
    def __init__(
        self,
        fields: list[Field],
        pick: Pick,
        line: int,
        answers: Answers,
        delimiter: str,
        titles: set[str],
        header: str,
    ) -> None:
        super().__init__(fields, pick, line, answers)
        self._delimiter, self._above = delimiter, dict.fromkeys(titles, "a title")
        self._above[header] = HEADER
        self._is_numbered = 0 not in pick.places and most(
            fields[0].filled, lambda c: c[0].isdigit()
        )
        # A quoted cell may run over several lines.
        self._record = re.compile(rf'(?m)^(?:(?<![^\n{delimiter}]) *+"(?:[^"]|"")*+"|.)*+')

    def records(self, text: str) -> list[str]:
        return self._record.findall(text) if '"' in text else text.split("\n")

    def keys(self, records: list[str]) -> list[Hashable]:
        # How a row starts tells a note or a summary.
        picked, width = itemgetter(*self.pick.places), len(self.fields)
        start = slice(1 if self._is_numbered else 8)
        try:
            rows = _rows(records, self._delimiter, strict=True)
        except csv.Error:
            rows = []
        if len(rows) != len(records):
            return [None] * len(records)
        return [(row[0][start], picked(row)) if len(row) == width else None for row in rows]

    def marks(self, record: str) -> list[Mark]:
        whole, width = Cell(record), len(self.fields)
        if not re.search(r"[\w?⚀-⚅]", record):
            return []
        if record in self._above or _COMMENT.match(record):
            return [left_out(whole, self._above.get(record, "a comment"))]
        try:
            (row,) = _rows([record], self._delimiter, strict=True)
        except csv.Error:
            return [fault(whole, "has a quote that is never closed, or closed too soon.")]
        is_summary = _SUMMARY.fullmatch(row[0])
        if is_summary and (self._is_numbered or len(row) < width or 0 in self.pick.places):
            return [left_out(whole, "a summary")]
        ends_in_words = not self.fields[-1].numbers and width - 1 not in self.pick.places
        if any(map(str.strip, row[width:])) and not ends_in_words:
            return [fault(whole, "has more cells than the header.")]
        cells = [Cell()]
        for text in row + [""] * (width - len(row)):
            cells.append(Cell(text, max(cells[-1].end, record.find(text, cells[-1].end))))
        marks = self.read_cells(cells[1:])
        if is_summary and not is_plain(marks):
            return [left_out(whole, "a summary")]
        is_a_note = (is_summary or self._starts_oddly(row[0])) and rolls_in(marks)
        if is_a_note or (not marks and len(row) < width and runs_in([record])):
            rolls = rolls_in(marks) if is_plain(marks) else b""
            return [self.runs.take(doubt(whole, "is unlike the other rows.", shape(record), rolls))]
        return marks or [left_out(whole, "a row with no roll")]

    def _starts_oddly(self, cell: str) -> bool:
        first = self.fields[0]
        if self._is_numbered:
            return cell[:1].isalpha()
        may_be_a_bet = "shooter" in first.roles or cell[-1:].isdigit()
        is_a_term = may_be_a_bet and 0 not in self.pick.places and words.TERM.search(cell)
        return bool(is_a_term) and not most(first.filled, words.TERM.search)
