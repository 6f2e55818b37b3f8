"""The rolls in each row of a table, once its columns are known."""

import csv
import re
from functools import lru_cache

from . import codes, words
from .codes import AS_PAIRS
from .errors import Fault
from .groups import EARLY_DATE, SPREADSHEET_DATE, Group, as_pairs, as_totals, groups_in
from .holds import Holds
from .lines import read_line
from .log import Log
from .statements import pair_symbol, rewrite_sums
from .tables import Columns, plain_cell, split_row

_MAX_LINES_IN_ROW = 20
_SUMMARY = re.compile(
    r"\W*+(?:grand |sub)?(?:total|sum|average|avg|mean|count|longest|sevens|wins|losses)s?\b", re.I
)


class RowReader:
    def __init__(self, columns: Columns, reading: str, log: Log) -> None:
        self._columns, self._reading, self._log = columns, reading, log
        #: A quoted cell may hold line ends: the lines of a row that is not complete yet.
        self._open: list[str] = []
        self._opened_at = 0
        self._read_cells = lru_cache(maxsize=256)(_read_cells)

    def read(self, first_line: int, texts: list[str]) -> bytes:
        return b"".join([self._read_line(*line) for line in enumerate(texts, first_line)])

    def finish(self) -> None:
        if self._open:
            fault = Fault(self._open[0], "has a quote that is not closed.")
            self._open = []
            self._log.fault(self._opened_at, fault)

    def _read_line(self, number: int, text: str) -> bytes:
        if not self._open:
            if not text.strip(" \t,;|-:\x1a"):
                return b""
            self._opened_at = number
        self._open.append(text)
        text = " ".join(self._open)
        try:
            is_comment = words.COMMENT.match(text)
            rolls = (
                None
                if is_comment
                else self._rolls_in(text, split_row(text, self._columns.delimiter))
            )
        except csv.Error:
            if len(self._open) > _MAX_LINES_IN_ROW:
                self.finish()
            return b""
        except Fault as fault:
            self._log.fault(self._opened_at, fault)
            rolls = b""
        self._open = []
        if rolls is None:
            self._log.skip(self._opened_at, text)
        return rolls or b""

    def _rolls_in(self, text: str, row: list[str]) -> bytes | None:
        """The rolls of one row, None for a row that holds none, or a Fault."""
        width, used = len(self._columns.header), self._columns.faces + self._columns.totals
        if len(self._columns.faces) == 1 and len(row) == width + 1:
            # A pair such as 2,4 that was written without its quotes.
            (at,) = self._columns.faces
            row = [*row[:at], f"{row[at]},{row[at + 1]}", *row[at + 2 :]]
        cells = tuple([row[at] if at < len(row) else "" for at in used])
        try:
            if len(row) > width and width - 1 in used and any(row[width:]):
                raise Fault(text, f"has more cells than the header's {width}.")
            rolls = self._read_cells(cells, len(self._columns.faces), self._reading)
        except Fault:
            if self._is_no_roll(text, row):
                return None
            raise
        if not rolls and len(row) < width and not self._is_no_roll(text, row):
            raise Fault(text, f"has fewer cells than the header's {width}.")
        return None if not rolls or _SUMMARY.match(row[0]) else rolls

    def _is_no_roll(self, text: str, row: list[str]) -> bool:
        """A repeated header, a line of sums, or a note that fills no row."""
        if [cell.strip() for cell in row] == self._columns.header or _SUMMARY.match(row[0]):
            return True
        sparse = sum(bool(cell.strip()) for cell in row) < 2 or len(row) != len(
            self._columns.header
        )
        return sparse and read_line(text).holds in (Holds.NOTE, Holds.NOTHING)


def _read_cells(cells: tuple[str, ...], face_columns: int, reading: str) -> bytes:
    faces = [plain_cell(cell) for cell in cells[:face_columns]]
    stated = [group for cell in cells[face_columns:] for group in _cell_groups(plain_cell(cell))]
    if not faces:
        return as_pairs(stated, run_together=True) if reading == AS_PAIRS else as_totals(stated)
    if not any(faces):
        if any(group.text != "0" for group in stated):
            raise Fault(stated[0].text, "is a total whose dice are missing.")
        return b""
    shown = ", ".join(cell.strip() for cell in cells)
    if len(faces) == 2:
        if not all(faces):
            raise Fault(shown, "has a die without its partner.")
        faces = [pair_symbol(shown, *(face.removeprefix("0") for face in faces))]
    rolls = as_pairs(_cell_groups(faces[0]), run_together=True)
    if stated and as_totals(stated) != codes.without_faces(rolls):
        made = " ".join(str(codes.TOTAL[roll]) for roll in rolls[:10])
        raise Fault(shown, f"has a total that disagrees with its dice, which make {made}.")
    return rolls if reading == AS_PAIRS else codes.without_faces(rolls)


def _cell_groups(cell: str) -> list[Group]:
    if EARLY_DATE.fullmatch(cell):
        raise Fault(cell, SPREADSHEET_DATE)
    return groups_in(rewrite_sums(re.sub(r"(?i)\b(?:hard|easy|out)\b", "", cell)))
