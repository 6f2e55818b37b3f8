"""The rolls in the picked cells of a table's row or a JSON object."""

import re
from abc import ABC
from collections.abc import Iterator, Sequence

from ..errors import excerpt
from . import codes, words
from .errors import READING, Answers
from .fields import WHOLE, Field, Pick, whole
from .grammar import runs_in
from .marks import Cell, Fate, Mark, dice, doubt, fault, rolls_in
from .notes import NoteReader
from .route import Route
from .runs import NO_PARTNER, REPEATS, SPREADSHEET_DATE
from .style import Style, most, survey

_FLAT_ARRAY = re.compile(r"\[[\s,]*+(?:(?:1[0-2]|[2-9])\b[\s,]*+)*+\]")


class RecordRoute(Route, ABC):
    def __init__(self, fields: Sequence[Field], pick: Pick, line: int, answers: Answers) -> None:
        self.fields, self.pick = fields, pick
        chosen = answers.get(READING, "")
        if pick.dice:
            style, chosen = Style(codes.AS_PAIRS), ""
        else:
            cells = [cell for field in pick.rolls for cell in field.filled]
            # Beside [4, 8, 7], [6, 6] is a hand too.
            name, has_totals = pick.rolls[0].name, re.search(r"[7-9]|\d\d", "".join(cells))
            is_hands = name != "faces" and name.endswith("s") and most(cells, _FLAT_ARRAY.fullmatch)
            style = survey(
                runs_in(cells), chosen, "total" if is_hands and has_totals else name, line
            )
        names = [f"“{excerpt(field.heading, 30)}”" for field in pick.dice or pick.rolls]
        if not chosen:
            names = names if len(names) < 3 else [names[0], "the columns after it"]
            style = style._replace(because=f"they are taken from {' and '.join(names)}")
        super().__init__(NoteReader(style, answers))

    def read_cells(self, cells: Sequence[Cell]) -> list[Mark]:
        """`cells` has one for each field."""
        picked = [cells[field.at] for field in self.pick.dice or self.pick.rolls]
        marks = list(self._dice(*picked) if self.pick.dice else self._rolls(picked))
        rolls = rolls_in(marks)
        for cell in (cells[field.at] for field in self.pick.total):
            total = whole(cell.text)
            if len(rolls) == 1 and total not in (None, made := codes.TOTAL[rolls[0]]):
                marks.append(fault(cell, f"disagrees with its dice, which make {made}."))
            elif total and not marks:
                why = "is a total whose dice are missing."
                marks.append(self.runs.take(doubt(cell, why, "bare totals", codes.of_total(total))))
        for cell in (cells[field.at] for field in self.fields if "shooter" in field.roles):
            if rolls and words.is_name(name := cell.text.strip('" ')):
                marks.insert(0, Mark(cell.start, cell.end, Fate.SHOOTER, name[:40]))
        return marks

    def _dice(self, one: Cell, other: Cell) -> Iterator[Mark]:
        firsts, seconds = _faces(one), _faces(other)
        if len(firsts) != len(seconds):
            yield fault(one if firsts else other, NO_PARTNER)
            return
        for first, second in zip(firsts, seconds, strict=True):
            mark = self.runs.take(dice(first, int(first.text), int(second.text)))
            yield mark
            if mark.rolls:
                yield mark._replace(start=second.start, end=second.end, rolls=b"")
        if not firsts:
            yield from (
                self._out_of_place(cell) for cell in (one, other) if re.search(r"\w", cell.text)
            )

    def _rolls(self, cells: list[Cell]) -> Iterator[Mark]:
        for cell in cells:
            if found := WHOLE.fullmatch(cell.text):
                cell = Cell(found[1], cell.start + found.start(1))
            marks = [mark.moved(cell.start) for mark in self.notes.read(cell.text)]
            fates = {mark.fate for mark in marks if mark.why != REPEATS}
            if fates and fates <= {Fate.LEFT_OUT, Fate.SHOOTER}:
                marks = [self._out_of_place(cell)]
            yield from marks

    def _out_of_place(self, cell: Cell) -> Mark:
        is_a_date = len(re.findall(r"\d++", cell.text)) == 3
        why = f"is a date, or {SPREADSHEET_DATE}" if is_a_date else "stands where a roll should."
        return self.runs.take(doubt(cell, why, "cells"))


def _faces(cell: Cell) -> list[Cell]:
    """One die or, in JSON, an array of them."""
    if cell.text.startswith("["):
        found = re.finditer(r"(\d{1,9})(?:\.0)?", cell.text)
    else:
        found = iter([match] if (match := WHOLE.fullmatch(cell.text)) else [])
    return [Cell(match[1], cell.start + match.start(1)) for match in found]
