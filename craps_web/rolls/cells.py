"""The rolls in the picked cells of a table's row or a JSON object."""

import re
from collections.abc import Iterator, Sequence

from ..engine import codes
from ..errors import excerpt
from ..files.typography import in_plain_type
from .errors import COME_OUT, READING, Answers, Problem, Unreadable, answer_to
from .fields import WHOLE, Field, FieldPick, whole
from .marks import MarkKind, Span, TextMark, rolls_in
from .notes import DATED, MANGLED, SPREADSHEET_DATE
from .order import is_newest_first
from .reading import AS_PAIRS, Reading, most, settle
from .runs import NO_PARTNER, UNKNOWN, RollHistory, bare_rolls, read_run
from .words import is_name, is_run, read_one

_ROWS_COMPARED = 100


class CellRoute:
    def __init__(self, pick: FieldPick, line: int, answers: Answers) -> None:
        self.fields, self.pick = pick.among, pick
        #: Each column's name, rolls and past, if they are taken column by column.
        self.columns = [
            (s[0].heading, bytearray(), RollHistory()) for s in pick.sources if pick.by_column
        ]
        self.reading = _reading(pick, line, answers)
        others = [field for field in self.fields if field not in (*pick.fields, *pick.totals)]
        backward = next(filter(Field.runs_backward, others), None)
        evidence = f"“{excerpt(backward.heading, 30)}” runs backward." if backward else ""
        self.newest_first = is_newest_first(evidence, line, answers)
        if self.newest_first and self.columns:
            raise Unreadable("A table that is read column by column must be oldest first.")
        #: The column of points, if the come-out rolls are given there alone.
        self.come_outs = self._column_of_come_outs(others, line, answers)
        #: The headings of the fields that are left out.
        self.unused = {
            field.heading or f"column {field.at + 1}": None
            for field in others
            if (field.heading or field.filled) and field is not self.come_outs
            if not ("shooter" in field.roles and all(is_name(v.strip('"')) for v in field.filled))
        }

    def _column_of_come_outs(
        self, others: Sequence[Field], line: int, answers: Answers
    ) -> Field | None:
        points = next((field for field in others if "point" in field.roles), None)
        if not points or self.columns:
            return None
        if COME_OUT not in answers and not self._lacks_come_outs(points):
            return None
        name = f"“{excerpt(points.heading, 30)}”"
        why = f"{name} has points whose come-out rolls are not among the rolls. Count them?"
        options = {"point": f"Count each new {name} as a roll", "rolls": f"Leave {name} out"}
        return (
            points if answer_to(Problem(line, why, COME_OUT, options), answers) == "point" else None
        )

    def _lacks_come_outs(self, points: Field) -> bool:
        """Whether most new points were set by no roll of their own row, or of the row before."""
        rows = []
        for at, point in enumerate(points.values[:_ROWS_COMPARED]):
            cells = [Span(field.values[at]) for field in self.fields]
            marks = [
                m
                for source in self.pick.sources
                for m in self._source(source, cells, RollHistory())
            ]
            rows.append((whole(point), codes.totals(rolls_in(marks))))
        is_missing: list[bool] = []
        last_point, last_total = None, None
        for new_point, totals in reversed(rows) if self.newest_first else rows:
            if new_point and totals and (new_point != last_point or len(totals) > 1):
                # The last roll of a hand makes its point, and cannot have set it.
                is_missing.append(new_point not in (*(totals[:-1] or totals), last_total))
            last_point, last_total = new_point, totals[0] if len(totals) == 1 else None
        return most(is_missing, bool, 0.5)

    def read_cells(self, cells: Sequence[Span], history: RollHistory) -> list[TextMark]:
        """`cells` has one for each field."""
        marks = self._come_out(cells[self.come_outs.at], history) if self.come_outs else []
        for at, source in enumerate(self.pick.sources):
            _, held, history = self.columns[at] if self.columns else ("", bytearray(), history)
            found = self._source(source, cells, history)
            marks += found
            held += rolls_in(found)
        rolls = rolls_in(marks)
        for cell in (cells[field.at] for field in self.pick.totals):
            if len(rolls) == 1 and whole(cell.text) not in (None, made := codes.TOTAL[rolls[0]]):
                marks.append(
                    cell.mark(MarkKind.FAULT, f"disagrees with its dice, which make {made}.")
                )
            elif whole(cell.text) and not marks:
                marks.append(cell.doubt("is a total whose dice are missing."))
        for cell in (cells[field.at] for field in self.fields if "shooter" in field.roles):
            if rolls and is_name(name := cell.text.strip('" ')):
                marks.append(cell.mark(MarkKind.SHOOTER, name))
        return marks

    def _come_out(self, cell: Span, history: RollHistory) -> list[TextMark]:
        """A point is a roll unless it is on already."""
        point, rolls = history.point(), codes.of_total(whole(cell.text) or 0)
        if not rolls or point == whole(cell.text):
            return []
        if point == UNKNOWN and not any(field.holds_hands for field in self.pick.fields):
            return [cell.doubt("may be a come-out roll, or a point that is on already.")]
        history.add(rolls)
        return [cell.read_as(rolls)]

    def _source(
        self, source: Sequence[Field], cells: Sequence[Span], history: RollHistory
    ) -> list[TextMark]:
        picked = [cells[f.at]._replace(text=in_plain_type(cells[f.at].text)) for f in source]
        return [*_dice(picked, history)] if len(source) == 2 else self._rolls(picked[0], history)

    def _rolls(self, cell: Span, history: RollHistory) -> list[TextMark]:
        cell = cell.part(*found.span(1)) if (found := WHOLE.fullmatch(cell.text)) else cell
        if len(cell.text) > 5_000 and (rolls := bare_rolls(cell.text, self.reading)):
            history.add(rolls)
            return [cell.read_as(rolls)]
        is_rolls = is_run(cell.text) and not DATED.fullmatch(cell.text)
        return [*read_run(cell, self.reading, history)] if is_rolls else _stray(cell)


def _reading(pick: FieldPick, line: int, answers: Answers) -> Reading:
    reading, chosen, first = Reading(AS_PAIRS), "", pick.fields[0]
    if len(pick.sources[0]) == 1:
        runs, chosen = [run for f in pick.fields for run in f.runs], answers.get(READING, "")
        # Beside [4, 8, 7], [6, 6] is a hand too.
        is_hands = first.name == "rolls" and most(runs, re.compile(r"\[[^\[-]*$").match)
        has_totals = is_hands and re.search(r"[7-9]|\d\d", "".join(runs))
        reading = settle(runs, chosen, "total" if has_totals else first.name, line)
    names = [f"“{excerpt(field.heading, 30)}”" for field in pick.fields if field.heading]
    names = names if len(names) < 3 else [names[0], "the columns after it"]
    because = reading.because if chosen else f"they are taken from {' and '.join(names)}"
    return reading._replace(because=because, in_cells=True)


def _dice(cells: list[Span], history: RollHistory) -> Iterator[TextMark]:
    firsts, seconds = map(_faces, cells)
    if len(firsts) != len(seconds):
        yield cells[not firsts].mark(MarkKind.FAULT, NO_PARTNER)
    elif not firsts:
        yield from _stray(cells[0]) + _stray(cells[1])
    for first, second in zip(firsts, seconds, strict=False):
        yield (mark := first.read_as(*read_one(f"{first.text} {second.text}")))
        yield from [second.mark(MarkKind.ROLL)] * len(mark.rolls)
        history.add(mark.rolls)


def _faces(cell: Span) -> list[Span]:
    """One die or, in JSON, an array of them."""
    is_faces = WHOLE.fullmatch(cell.text) or re.fullmatch(r'\[[\s\d,."]*\]', cell.text)
    found = re.finditer(r"(\d{1,9})(?:[.,]0+\b)?", cell.text) if is_faces else ()
    return [cell.part(*match.span(1)) for match in found]


def _stray(cell: Span) -> list[TextMark]:
    if MANGLED.fullmatch(cell.text) or DATED.fullmatch(cell.text):
        return [cell.mark(MarkKind.FAULT, SPREADSHEET_DATE)]
    return [cell.doubt("stands where a roll should.")] if re.search(r"[\w?]", cell.text) else []
