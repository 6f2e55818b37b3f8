"""CSV files, pasted cells and workbooks: rows under a header."""

import csv
import re
from collections.abc import Hashable
from operator import itemgetter

from . import plain
from .cells import CellRoute
from .choices import CHOICE_LINE
from .confirmed import as_first_written
from .errors import Answers
from .fields import Field, FieldPick, pick_fields
from .left_out import LeftOut, Omission
from .marks import MarkKind, Span, TextMark, rolls_in, unsettled
from .reading import most
from .runs import RollHistory
from .text import Block
from .words import TERM, is_run, pattern

_HEADER_WITHIN, _SAMPLE_ROWS = 40, 400
_SUMMARY = pattern(r"\W*+(?:(?:grand\ )?totals?|sum|average|avg|mean|count|sevens|min|max)\W*+")
#: A comment, or a row that the player has marked.
_NO_ROW = re.compile(r" *+#(?![A-Z/0]{3,5}[!?]|N/A|\d++\W)|Marked: ")
#: A row's number, date or time, and not a dice set such as 3V.
_NUMBERED = pattern(r"\d++(?!-?[a-z]\b)")
_NO_NAME = re.compile(r"^[^\w#]*+[\W\d]*+$(?<!#)|\d\W++\d|: ?\d|\w \d+ \w")


def _rows(records: list[str], delimiter: str, strict: bool = False) -> list[list[str]]:
    stripped = [record.strip(" ") for record in records]
    return list(csv.reader(stripped, delimiter=delimiter, skipinitialspace=True, strict=strict))


def find_table(sample: Block, answers: Answers) -> "Table | None":
    """If a header comes before any line of rolls."""
    # Confirming a row must not change which columns are picked.
    lines = enumerate(map(as_first_written, sample.text.split("\n")), sample.first_line)
    filled = [(n, t if len(t) < 5_000 else "7") for n, t in lines if re.search(r"[\w⚀-⚅]", t)]
    for at, (line, header) in enumerate(filled[:_HEADER_WITHIN]):
        if plain.parse(header).form is plain.LineForm.SETTING:
            continue
        below = [text for _, text in filled[at + 1 : at + _SAMPLE_ROWS] if not _NO_ROW.match(text)]
        for delimiter in "\t;,|│┃║ ":
            fields = _columns(header, below, delimiter)
            if pick := pick_fields(fields, line, answers):
                titles = {text for _, text in filled[:at] if not _NO_ROW.match(text)}
                return Table(pick, line, answers, delimiter, header, titles)
        if plain.parse(header).run.text:
            break
    return None


def _columns(line: str, below: list[str], delimiter: str) -> list[Field]:
    """None, unless this line can be their header."""
    if delimiter not in line.strip(" ") or line.lstrip().startswith(("# ", "Marked: ")):
        return []
    if delimiter == " ":
        line = re.sub(r"(?<=[a-z]) (?=[12#](?: |$))", "", line)
    header = [cell.strip() for cell in _rows([line], delimiter)[0]]
    counts_off = header[1:4] == ["1", "2", "3"]
    if any(_NO_NAME.search(cell) for cell in header[: 1 if counts_off else None] if cell):
        return []
    width, rows = len(header), [row for text in below for row in _rows([text], delimiter)]
    is_aligned = most(rows, lambda row: len(row) == width)
    # Group titles stand above a fuller row of names.
    names_below = [name for name in rows[0] if not is_run(name)] if rows else []
    if sum(Field(0, name, []).is_known for name in names_below) > 1 and "" in header[1:-1]:
        return []
    # A title such as "Vegas, rolls" has too few cells for the lines below it.
    if most(rows, lambda row: any(map(is_run, row[width:])), 0.34):
        return []
    rows = [row + [""] * width for row in rows if row != header and not _SUMMARY.fullmatch(row[0])]
    fields = [Field(at, name, [row[at] for row in rows]) for at, name in enumerate(header)]
    named = sum(field.is_known or field.is_other for field in fields)
    if delimiter == " ":
        return fields if is_aligned and named >= max(2, width - 1) else []
    is_tidy = is_aligned and "" not in header[1:] and ", " not in line
    has_known = any(field.is_known for field in fields)
    return fields if is_tidy or (has_known and (is_aligned or named == width)) else []


class Table(CellRoute):
    FIELD = Omission.COLUMN

    def __init__(
        self,
        pick: FieldPick,
        line: int,
        answers: Answers,
        delimiter: str,
        header: str,
        titles: set[str],
    ) -> None:
        super().__init__(pick, line, answers)
        self._delimiter, self.header, self._titles = delimiter, header, titles
        first = pick.among[0]
        self._places = [field.at for field in (*pick.fields, *pick.totals)]
        self._is_numbered = 0 not in self._places and most(first.filled, _NUMBERED.match)
        # A quoted cell may run over several lines.
        quoted = rf'(?<![^\n{delimiter}]) *+"[^"]*+(?:""[^"]*+)*"(?!")'
        self._record = re.compile(rf"(?m)^(?:(?:# |Marked: ).*|(?:{quoted}|.)*)")

    def records(self, text: str) -> list[str]:
        return self._record.findall(text) if '"' in text else text.split("\n")

    def cell(self, record: str, at: int) -> str:
        row = [] if _NO_ROW.match(record) else _rows([record], self._delimiter)[0]
        return row[at] if at < len(row) else ""

    def keys(self, records: list[str], left_out: LeftOut) -> list[Hashable]:
        # How a row starts tells a note or a summary.
        picked, width = itemgetter(*self._places), len(self.fields)
        start = slice(1 if self._is_numbered else 8)
        try:
            rows = [] if self.columns else _rows(records, self._delimiter, strict=True)
        except csv.Error:
            rows = []
        if len(rows) != len(records):
            return [None] * len(records)
        return [(row[0][start], picked(row)) if len(row) == width else None for row in rows]

    def marks(self, record: str, history: RollHistory) -> list[TextMark]:
        whole, width = Span(record), len(self.fields)
        if record == self.header or CHOICE_LINE.match(record) or not re.search(r"[\w?⚀-⚅]", record):
            return [whole.ignored()]
        if record in self._titles:
            return [whole.left_out(Omission.LINE)]
        if _NO_ROW.match(record):
            marks = plain.read(record, self.reading, history)
            if self.columns and rolls_in(marks):
                return [whole.mark(MarkKind.FAULT, "is in no column. Put its rolls in the table.")]
            return marks
        try:
            (row,) = _rows([record], self._delimiter, strict=True)
        except csv.Error:
            return [
                whole.mark(MarkKind.FAULT, "has a quote that is never closed, or closed too soon.")
            ]
        is_summary = _SUMMARY.fullmatch(row[0])
        if is_summary and (self._is_numbered or len(row) < width or 0 in self._places):
            return [whole.left_out(Omission.LINE)]
        ends_in_words = not self.fields[-1].numbers and width - 1 not in self._places
        if any(map(str.strip, row[width:])) and not ends_in_words:
            return [whole.mark(MarkKind.FAULT, "has more cells than the header.")]
        cells = [Span()]
        for text in row + [""] * (width - len(row)):
            end = cells[-1].start + len(cells[-1].text)
            cells.append(Span(text, max(end, record.find(text, end))))
        marks = self.read_cells(cells[1:], history)
        if is_summary and unsettled(marks):
            return [whole.left_out(Omission.LINE)]
        is_odd = (is_summary or self._starts_oddly(row[0])) and rolls_in(marks)
        alone = (
            [] if marks or len(row) >= width else plain.read(record, self.reading, RollHistory())
        )
        if is_odd or unsettled(alone) or rolls_in(alone):
            return [whole.doubt("is unlike the other rows.")]
        return marks or [whole.left_out(Omission.LINE)]

    def _starts_oddly(self, cell: str) -> bool:
        first = self.fields[0]
        if self._is_numbered:
            return cell[:1].isalpha()
        may_be_a_bet = ("shooter" in first.roles or cell[-1:].isdigit()) and 0 not in self._places
        return bool(may_be_a_bet and TERM.search(cell)) and not most(first.filled, TERM.search)
