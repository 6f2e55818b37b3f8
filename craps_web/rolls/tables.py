"""The route for rows under a header: CSV files, pasted cells and workbooks."""

import csv
import re
from collections.abc import Hashable
from operator import itemgetter

from . import plain
from .cells import CellRoute
from .choices import CHOICE_LINE
from .confirmed import MARKED, recover_original
from .errors import Answers
from .fields import Field
from .history import RollHistory
from .left_out import LeftOut, Omission
from .marks import Span, TextMark, rolls_in, unsettled
from .picks import FieldPick, pick_fields
from .reading import holds_for_most
from .text import Block
from .words import CONTENT, CRAPS_TERM, compile_verbose, is_run

#: The delimiters, in the order in which they are tried.
_DELIMITERS = "\t;,|│┃║ "
_MAX_HEADER_LINE = 40
_SAMPLE_ROWS = 400
_MAX_SAMPLED_LINE_LENGTH = 5_000
#: The first cell of a summary row, such as "Total" or "Average".
_SUMMARY = compile_verbose(
    r"\W*+(?:(?:grand\ )?totals?|sum|average|avg|mean|count|sevens|min|max)\W*+"
)
#: A comment, or a line that a draft wrote. "#REF!", "#N/A" and "#12," are cells, not comments.
_NOT_A_ROW = re.compile(r" *+#(?![A-Z/0]{3,5}[!?]|N/A|\d++\W)|Marked: ")
#: A cell that starts as a row number, a date or a time does. A dice set such as "3V" does not.
_STARTS_WITH_NUMBER = compile_verbose(r"\d++(?!-?[a-z]\b)")
#: A cell that cannot be a heading: it has no letter and is not "#", or it is like "3-4", "Bet: 5"
#: or "rolled 6 then".
_NOT_A_HEADING = re.compile(r"^[^\w#]*+[\W\d]*+$(?<!#)|\d\W++\d|: ?\d|\w \d+ \w")
#: The space inside "Die 1" or "Roll #", which does not separate two columns.
_SPACE_IN_HEADING = re.compile(r"(?<=[a-z]) (?=[12#](?: |$))")


def _split_rows(records: list[str], delimiter: str, strict: bool = False) -> list[list[str]]:
    stripped = [record.strip(" ") for record in records]
    return list(csv.reader(stripped, delimiter=delimiter, skipinitialspace=True, strict=strict))


def find_table(sample: Block, answers: Answers) -> "TableRoute | None":
    """Return the route for a table, if the sample has a header before its first line of rolls.

    Raises Unsettled if the player must answer a question about the table.
    """
    # The original lines are used, so that confirming a row cannot change which columns are picked.
    originals = map(recover_original, sample.text.split("\n"))
    # A very long line is slow to split, so a single roll stands in for it.
    lines = [
        (number, text if len(text) < _MAX_SAMPLED_LINE_LENGTH else "7")
        for number, text in enumerate(originals, sample.first_line)
        if CONTENT.search(text)
    ]
    for index, (number, header) in enumerate(lines[:_MAX_HEADER_LINE]):
        if plain.parse(header).form is plain.LineForm.SETTING:
            continue
        below = _possible_rows(lines[index + 1 : index + _SAMPLE_ROWS])
        for delimiter in _DELIMITERS:
            fields = _fields_under(header, below, delimiter)
            if pick := pick_fields(fields, number, answers):
                titles = set(_possible_rows(lines[:index]))
                return TableRoute(pick, number, answers, delimiter, header, titles)
        if plain.parse(header).run.text:
            break
    return None


def _possible_rows(lines: list[tuple[int, str]]) -> list[str]:
    return [text for _, text in lines if not _NOT_A_ROW.match(text)]


def _fields_under(line: str, below: list[str], delimiter: str) -> list[Field]:
    """Return the columns that `line` heads, or no columns if it cannot be a header."""
    header = _headings_in(line, delimiter)
    if not header:
        return []
    width = len(header)
    rows = [row for text in below for row in _split_rows([text], delimiter)]
    if rows and _is_group_titles(header, rows[0]):
        return []
    # A title such as "Vegas, rolls" has too few cells for the rolls below it.
    if holds_for_most(rows, lambda row: any(map(is_run, row[width:])), share=0.34):
        return []

    is_aligned = holds_for_most(rows, lambda row: len(row) == width)
    data = [row + [""] * width for row in rows if row != header and not _SUMMARY.fullmatch(row[0])]
    fields = [Field(index, name, [row[index] for row in data]) for index, name in enumerate(header)]
    recognized = sum(field.is_named_as_rolls or field.is_named_otherwise for field in fields)
    if delimiter == " ":
        # Any sentence has spaces, so all the headings but one must be familiar.
        is_header = is_aligned and recognized >= max(2, width - 1)
    elif any(field.is_named_as_rolls for field in fields):
        is_header = is_aligned or recognized == width
    else:
        # With no familiar heading, the text must look as if a program wrote it.
        is_header = is_aligned and "" not in header[1:] and ", " not in line
    return fields if is_header else []


def _headings_in(line: str, delimiter: str) -> list[str]:
    """Return the line's cells, or no cells if one of them cannot be a heading."""
    if delimiter not in line.strip(" ") or line.lstrip().startswith(("# ", MARKED)):
        return []
    if delimiter == " ":
        line = _SPACE_IN_HEADING.sub("", line)
    cells = [cell.strip() for cell in _split_rows([line], delimiter)[0]]
    # In "Shooter,1,2,3", the numbers are headings.
    is_numbered = cells[1:4] == ["1", "2", "3"]
    checked = cells[:1] if is_numbered else cells
    return [] if any(_NOT_A_HEADING.search(cell) for cell in checked if cell) else cells


def _is_group_titles(cells: list[str], next_row: list[str]) -> bool:
    """Return whether the cells, such as "Mike,,Sue,", only group the real headings below them."""
    headings_below = [Field(0, cell, []) for cell in next_row if not is_run(cell)]
    return "" in cells[1:-1] and sum(field.is_named_as_rolls for field in headings_below) > 1


class TableRoute(CellRoute):
    """Reads a table row by row. `titles` are the lines that stand above its header."""

    UNUSED_FIELD = Omission.COLUMN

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
        self.header = header
        self._delimiter = delimiter
        self._titles = titles
        self._picked_indexes = [field.at for field in (*pick.fields, *pick.totals)]
        self._is_first_picked = 0 in self._picked_indexes
        #: True if the first column holds row numbers, dates or times.
        self._is_numbered = not self._is_first_picked and holds_for_most(
            self.fields[0].filled, _STARTS_WITH_NUMBER.match
        )
        # A record is one line, except that a quoted cell may run over several.
        quoted_cell = rf'(?<![^\n{delimiter}]) *+"[^"]*+(?:""[^"]*+)*"(?!")'
        self._record = re.compile(rf"(?m)^(?:(?:# |{MARKED}).*|(?:{quoted_cell}|.)*)")

    def records(self, text: str) -> list[str]:
        return self._record.findall(text) if '"' in text else text.split("\n")

    def cell(self, record: str, index: int) -> str:
        """Return the text of one cell, or "" if the record has no such cell."""
        row = [] if _NOT_A_ROW.match(record) else _split_rows([record], self._delimiter)[0]
        return row[index] if index < len(row) else ""

    def cache_keys(self, records: list[str], left_out: LeftOut) -> list[Hashable]:
        """Return a key for each row, or None for a row that must be read in full.

        A key has the picked cells, and enough of the first cell to tell a note or a summary.
        """
        try:
            rows = [] if self.columns else _split_rows(records, self._delimiter, strict=True)
        except csv.Error:
            rows = []
        if len(rows) != len(records):
            return [None] * len(records)
        picked_cells = itemgetter(*self._picked_indexes)
        width = len(self.fields)
        start = slice(1 if self._is_numbered else 8)
        return [(row[0][start], picked_cells(row)) if len(row) == width else None for row in rows]

    def marks(self, record: str, history: RollHistory) -> list[TextMark]:
        whole = Span(record)
        is_blank = not CONTENT.search(record) and "?" not in record
        if is_blank or record == self.header or CHOICE_LINE.match(record):
            return [whole.ignored()]
        if record in self._titles:
            return [whole.left_out(Omission.LINE)]
        if _NOT_A_ROW.match(record):
            marks = plain.read(record, self.reading, history)
            if self.columns and rolls_in(marks):
                return [whole.fault("is in no column. Put its rolls in the table.")]
            return marks
        try:
            (row,) = _split_rows([record], self._delimiter, strict=True)
        except csv.Error:
            return [whole.fault("has a quote that is never closed, or closed too soon.")]
        return self._read_row(record, row, history)

    def _read_row(self, record: str, row: list[str], history: RollHistory) -> list[TextMark]:
        whole = Span(record)
        width = len(self.fields)
        is_short = len(row) < width
        is_summary = _SUMMARY.fullmatch(row[0])
        if is_summary and (self._is_numbered or is_short or self._is_first_picked):
            return [whole.left_out(Omission.LINE)]
        # A last column of remarks may hold the delimiter without quoting it.
        ends_in_remarks = not self.fields[-1].numbers and width - 1 not in self._picked_indexes
        if any(map(str.strip, row[width:])) and not ends_in_remarks:
            return [whole.fault("has more cells than the header.")]

        marks = self.read_cells(_locate_cells(record, row + [""] * (width - len(row))), history)
        if is_summary and unsettled(marks):
            return [whole.left_out(Omission.LINE)]
        is_unlike_others = (is_summary or self._is_odd_first_cell(row[0])) and rolls_in(marks)
        if is_unlike_others or (is_short and not marks and self._may_be_rolls_alone(record)):
            return [whole.doubt("is unlike the other rows.")]
        return marks or [whole.left_out(Omission.LINE)]

    def _may_be_rolls_alone(self, record: str) -> bool:
        """Return whether the record, read as an ordinary line, has or may have rolls."""
        marks = plain.read(record, self.reading, RollHistory())
        return bool(unsettled(marks) or rolls_in(marks))

    def _is_odd_first_cell(self, cell: str) -> bool:
        """Return whether the cell is a word among row numbers, or a bet among shooters' names."""
        if self._is_numbered:
            return cell[:1].isalpha()
        first = self.fields[0]
        if self._is_first_picked or not ("shooter" in first.roles or cell[-1:].isdigit()):
            return False
        return bool(CRAPS_TERM.search(cell)) and not holds_for_most(first.filled, CRAPS_TERM.search)


def _locate_cells(record: str, row: list[str]) -> list[Span]:
    """Return each cell with its offset in the record, which the csv module does not report."""
    cells = []
    position = 0
    for text in row:
        # A cell with an escaped quote is not found, and is placed right after the cell before it.
        start = max(position, record.find(text, position))
        cells.append(Span(text, start))
        position = start + len(text)
    return cells
