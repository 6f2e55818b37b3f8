"""The rolls in the picked cells of a table's row or a JSON object."""

import re
from collections.abc import Iterator, Sequence

from ..engine import codes
from ..errors import excerpt
from ..files.typography import in_plain_type
from .errors import READING, Answers
from .fields import WHOLE, Pick, whole
from .marks import Fate, Mark, Span, rolls_in
from .plain import DATED, MANGLED, SPREADSHEET_DATE
from .reading import AS_PAIRS, Reading, most, settle
from .runs import NO_PARTNER, Past, bare_rolls, read_run
from .words import is_name, is_run, read_one


class Cells:
    def __init__(self, pick: Pick, line: int, answers: Answers) -> None:
        self.fields, self.pick, first = pick.among, pick, pick.fields[0]
        #: Each column's name, rolls and past, if they are taken column by column.
        self.columns = [(s[0].heading, bytearray(), Past()) for s in pick.sources if pick.by_column]
        reading, chosen = Reading(AS_PAIRS), ""
        if len(pick.sources[0]) == 1:
            runs, chosen = [run for f in pick.fields for run in f.runs], answers.get(READING, "")
            # Beside [4, 8, 7], [6, 6] is a hand too.
            is_hands = first.name == "rolls" and most(runs, re.compile(r"\[[^\[-]*$").match)
            has_totals = is_hands and re.search(r"[7-9]|\d\d", "".join(runs))
            reading = settle(runs, chosen, "total" if has_totals else first.name, line)
        names = [f"“{excerpt(field.heading, 30)}”" for field in pick.fields if field.heading]
        names = names if len(names) < 3 else [names[0], "the columns after it"]
        because = reading.because if chosen else f"they are taken from {' and '.join(names)}"
        self.reading = reading._replace(because=because, in_cells=True)

    def read_cells(self, cells: Sequence[Span], past: Past) -> list[Mark]:
        """`cells` has one for each field."""
        marks: list[Mark] = []
        for at, source in enumerate(self.pick.sources):
            _, held, past = self.columns[at] if self.columns else ("", bytearray(), past)
            picked = [cells[f.at]._replace(text=in_plain_type(cells[f.at].text)) for f in source]
            found = [*_dice(picked, past)] if source[1:] else self._rolls(picked[0], past)
            marks += found
            held += rolls_in(found)
        rolls = rolls_in(marks)
        for cell in (cells[field.at] for field in self.pick.totals):
            if len(rolls) == 1 and whole(cell.text) not in (None, made := codes.TOTAL[rolls[0]]):
                marks.append(cell.mark(Fate.FAULT, f"disagrees with its dice, which make {made}."))
            elif whole(cell.text) and not marks:
                marks.append(cell.doubt("is a total whose dice are missing."))
        for cell in (cells[field.at] for field in self.fields if "shooter" in field.roles):
            if rolls and is_name(name := cell.text.strip('" ')):
                marks.append(cell.mark(Fate.SHOOTER, name))
        return marks

    def _rolls(self, cell: Span, past: Past) -> list[Mark]:
        cell = cell.part(*found.span(1)) if (found := WHOLE.fullmatch(cell.text)) else cell
        if len(cell.text) > 5_000 and (rolls := bare_rolls(cell.text, self.reading)):
            past.add(rolls)
            return [cell.read_as(rolls)]
        is_rolls = is_run(cell.text) and not DATED.fullmatch(cell.text)
        return [*read_run(cell, self.reading, past)] if is_rolls else _stray(cell)


def _dice(cells: list[Span], past: Past) -> Iterator[Mark]:
    firsts, seconds = map(_faces, cells)
    if len(firsts) != len(seconds):
        yield cells[not firsts].mark(Fate.FAULT, NO_PARTNER)
    elif not firsts:
        yield from _stray(cells[0]) + _stray(cells[1])
    for first, second in zip(firsts, seconds, strict=False):
        yield (mark := first.read_as(*read_one(f"{first.text} {second.text}")))
        yield from [second.mark(Fate.ROLL)] * len(mark.rolls)
        past.add(mark.rolls)


def _faces(cell: Span) -> list[Span]:
    """One die or, in JSON, an array of them."""
    is_faces = WHOLE.fullmatch(cell.text) or re.fullmatch(r'\[[\s\d,."]*\]', cell.text)
    found = re.finditer(r"(\d{1,9})(?:[.,]0+\b)?", cell.text) if is_faces else ()
    return [cell.part(*match.span(1)) for match in found]


def _stray(cell: Span) -> list[Mark]:
    if MANGLED.fullmatch(cell.text) or DATED.fullmatch(cell.text):
        return [cell.mark(Fate.FAULT, SPREADSHEET_DATE)]
    return [cell.doubt("stands where a roll should.")] if re.search(r"[\w?]", cell.text) else []
