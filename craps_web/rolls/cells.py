"""Reading the rolls in the picked cells of a table's row or of a JSON object."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..engine import codes
from ..errors import excerpt
from ..files.typography import normalize_typography
from .errors import COME_OUT, READING, Answers, Problem, Unreadable, require_answer
from .fields import WHOLE_NUMBER, Field, whole_number
from .history import UNKNOWN, RollHistory
from .marks import MarkKind, Span, TextMark, rolls_in
from .notes import PAIR_AS_FULL_DATE, PAIR_AS_SHORT_DATE, SPREADSHEET_DATE
from .order import is_newest_first
from .picks import FieldPick, Source
from .reading import AS_PAIRS, Reading, decide_reading, holds_for_most
from .runs import NO_PARTNER, read_run, read_run_fast
from .words import is_name, is_run, parse_roll

_ROWS_CHECKED_FOR_COME_OUTS = 100
#: A longer cell gets one mark for all of its rolls, to save time and memory.
_MAX_MARKED_CELL_LENGTH = 5_000
#: An array with no arrays or dashes inside, such as "[4, 8, 7]".
_FLAT_ARRAY = re.compile(r"\[[^\[-]*$")
_ARRAY_OF_NUMBERS = re.compile(r'\[[\s\d,."]*\]')


class RollColumn(NamedTuple):
    """The rolls so far of one column, in a table that is read column by column."""

    heading: str
    rolls: bytearray
    history: RollHistory


class CellRoute:
    """What the routes for tables and for JSON have in common.

    The constructor raises Unsettled if it needs an answer that is not in `answers`.
    """

    def __init__(self, pick: FieldPick, line: int, answers: Answers) -> None:
        self.pick = pick
        self.fields = pick.all_fields
        #: This is empty unless the table is read column by column.
        self.columns: list[RollColumn] = []
        if pick.by_column:
            for source in pick.sources:
                self.columns.append(RollColumn(source[0].heading, bytearray(), RollHistory()))
        self.reading = _reading_of(pick, line, answers)

        others = [field for field in self.fields if field not in (*pick.fields, *pick.totals)]
        backward = next(filter(Field.runs_backward, others), None)
        evidence = f"“{excerpt(backward.heading, 30)}” runs backward." if backward else ""
        self.newest_first = is_newest_first(evidence, line, answers)
        if self.newest_first and self.columns:
            raise Unreadable("A table that is read column by column must be oldest first.")

        #: The field of points, if it is the only record of the come-out rolls.
        self._come_out_field = self._find_come_out_field(others, line, answers)
        #: The headings of the fields that are left out. The dict serves as an ordered set.
        self.unused_headings = dict.fromkeys(
            field.heading or f"column {field.at + 1}"
            for field in others
            if (field.heading or field.filled)
            and field is not self._come_out_field
            and not _holds_shooters(field)
        )

    def _find_come_out_field(
        self, others: Sequence[Field], line: int, answers: Answers
    ) -> Field | None:
        points = next((field for field in others if "point" in field.roles), None)
        if not points or self.columns:
            return None
        if COME_OUT not in answers and not self._lacks_come_outs(points):
            return None
        name = f"“{excerpt(points.heading, 30)}”"
        message = f"{name} has points whose come-out rolls are not among the rolls. Count them?"
        options = {"point": f"Count each new {name} as a roll", "rolls": f"Leave {name} out"}
        answer = require_answer(Problem(line, message, COME_OUT, options), answers)
        return points if answer == "point" else None

    def _lacks_come_outs(self, points: Field) -> bool:
        """Return whether most new points were set by no roll in their row or in the row before."""
        rows = [
            (whole_number(point), self._totals_of_sample_row(index))
            for index, point in enumerate(points.values[:_ROWS_CHECKED_FOR_COME_OUTS])
        ]
        if self.newest_first:
            rows.reverse()
        is_missing: list[bool] = []
        last_point = last_total = None
        for point, totals in rows:
            if point and totals and (point != last_point or len(totals) > 1):
                # The last of several rolls decides the point, so it cannot have set it.
                candidates = totals[:-1] or totals
                is_missing.append(point not in (*candidates, last_total))
            last_point = point
            last_total = totals[0] if len(totals) == 1 else None
        return holds_for_most(is_missing, bool, share=0.5)

    def _totals_of_sample_row(self, index: int) -> bytes:
        cells = [Span(field.values[index]) for field in self.fields]
        marks = []
        for source in self.pick.sources:
            marks += self._read_source(source, cells, RollHistory())
        return codes.totals(rolls_in(marks))

    def read_cells(self, cells: Sequence[Span], history: RollHistory) -> list[TextMark]:
        """Return the marks of one row or object. `cells` has one span for each field."""
        marks = []
        if self._come_out_field:
            marks += self._read_come_out(cells[self._come_out_field.at], history)
        for index, source in enumerate(self.pick.sources):
            if self.columns:
                column = self.columns[index]
                source_marks = self._read_source(source, cells, column.history)
                column.rolls.extend(rolls_in(source_marks))
                marks += source_marks
            else:
                marks += self._read_source(source, cells, history)

        rolls = rolls_in(marks)
        for field in self.pick.totals:
            cell = cells[field.at]
            total = whole_number(cell.text)
            if len(rolls) == 1 and total not in (None, codes.TOTAL[rolls[0]]):
                reason = f"disagrees with its dice, which make {codes.TOTAL[rolls[0]]}."
                marks.append(cell.fault(reason))
            elif total and not marks:
                marks.append(cell.doubt("is a total whose dice are missing."))
        for cell in (cells[field.at] for field in self.fields if "shooter" in field.roles):
            name = cell.text.strip('" ')
            if rolls and is_name(name):
                marks.append(cell.mark(MarkKind.SHOOTER, name))
        return marks

    def _read_come_out(self, cell: Span, history: RollHistory) -> list[TextMark]:
        """Read a cell in the field of points. It counts as a roll unless that point is on."""
        current_point = history.point()
        number = whole_number(cell.text)
        rolls = codes.of_total(number or 0)
        if not rolls or number == current_point:
            return []
        if current_point == UNKNOWN and not any(field.holds_hands for field in self.pick.fields):
            return [cell.doubt("may be a come-out roll, or a point that is on already.")]
        history.add(rolls)
        return [cell.read_as(rolls)]

    def _read_source(
        self, source: Source, cells: Sequence[Span], history: RollHistory
    ) -> list[TextMark]:
        picked = [Span(normalize_typography(cells[f.at].text), cells[f.at].start) for f in source]
        if len(picked) == 2:
            return _read_dice(picked[0], picked[1], history)
        return self._read_rolls(picked[0], history)

    def _read_rolls(self, cell: Span, history: RollHistory) -> list[TextMark]:
        if number := WHOLE_NUMBER.fullmatch(cell.text):
            cell = cell.part(*number.span(1))
        is_long = len(cell.text) > _MAX_MARKED_CELL_LENGTH
        if is_long and (rolls := read_run_fast(cell.text, self.reading)):
            history.add(rolls)
            return [cell.read_as(rolls)]
        if is_run(cell.text) and not PAIR_AS_FULL_DATE.fullmatch(cell.text):
            return list(read_run(cell, self.reading, history))
        return _mark_stray_cell(cell)


def _holds_shooters(field: Field) -> bool:
    return "shooter" in field.roles and all(is_name(value.strip('"')) for value in field.filled)


def _reading_of(pick: FieldPick, line: int, answers: Answers) -> Reading:
    names = [f"“{excerpt(field.heading, 30)}”" for field in pick.fields if field.heading]
    if len(names) > 2:
        names = [names[0], "the columns after it"]
    reason = f"they are taken from {' and '.join(names)}"
    if len(pick.sources[0]) == 2:
        return Reading(AS_PAIRS, reason=reason, in_cells=True)

    runs = [run for field in pick.fields for run in field.runs]
    header = pick.fields[0].name
    # Next to "rolls": [4, 8, 7], the array [6, 6] is two totals and not a pair.
    are_hands = header == "rolls" and holds_for_most(runs, _FLAT_ARRAY.match)
    if are_hands and re.search(r"[7-9]|\d\d", "".join(runs)):
        header = "total"
    chosen = answers.get(READING, "")
    reading = decide_reading(runs, chosen, header, line)
    return reading._replace(reason=reading.reason if chosen else reason, in_cells=True)


def _read_dice(first_cell: Span, second_cell: Span, history: RollHistory) -> list[TextMark]:
    """Read the cells of the two dice. The mark of the first die carries the roll."""
    firsts, seconds = _faces_in(first_cell), _faces_in(second_cell)
    if not firsts and not seconds:
        return _mark_stray_cell(first_cell) + _mark_stray_cell(second_cell)
    marks = []
    if len(firsts) != len(seconds):
        marks.append((first_cell if firsts else second_cell).fault(NO_PARTNER))
    for first, second in zip(firsts, seconds, strict=False):
        mark = first.read_as(*parse_roll(f"{first.text} {second.text}"))
        marks.append(mark)
        if mark.rolls:
            marks.append(second.mark(MarkKind.ROLL))
        history.add(mark.rolls)
    return marks


def _faces_in(cell: Span) -> list[Span]:
    """Return the span of the cell's one number, or of each number in a JSON array."""
    if not (WHOLE_NUMBER.fullmatch(cell.text) or _ARRAY_OF_NUMBERS.fullmatch(cell.text)):
        return []
    matches = re.finditer(r"(\d{1,9})(?:[.,]0+\b)?", cell.text)
    return [cell.part(*match.span(1)) for match in matches]


def _mark_stray_cell(cell: Span) -> list[TextMark]:
    """Return a doubt or a fault for a cell that should hold rolls, or no marks if it is empty."""
    if PAIR_AS_SHORT_DATE.fullmatch(cell.text) or PAIR_AS_FULL_DATE.fullmatch(cell.text):
        return [cell.fault(SPREADSHEET_DATE)]
    return [cell.doubt("stands where a roll should.")] if re.search(r"[\w?]", cell.text) else []
