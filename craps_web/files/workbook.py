"""Converts an .xlsx workbook to the tab-separated text that pasting its cells would give."""

import csv
import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterable
from itertools import chain
from typing import Any

from ..errors import Refusal, excerpt

#: The most bytes that a workbook may unzip to, and the most characters in its cells.
MAX_UNPACKED = 30 * 1024 * 1024
_MAX_CELLS = 600_000
#: If a workbook has several sheets, a line with this and the title comes before each sheet's rows.
SHEET_HEADING = "# Sheet: "
PASTE_OR_CSV_ADVICE = "Copy its cells and paste them, or save it as CSV."
_TOO_LARGE = (
    f"This workbook is too large: it unpacks to more than {MAX_UNPACKED >> 20} MB or "
    f"{_MAX_CELLS:,} cells. Save the sheet with the rolls as CSV."
)
#: Only a workbook in the Strict Open XML format has this, and openpyxl cannot read that format.
_STRICT_NAMESPACE = b"purl.oclc.org/ooxml"
_DIGIT_OR_DIE = re.compile(r"[\d⚀-⚅]")
#: A currency sign in a number format, as in "$#,##0". In "[$-409]", the "$" only names a locale.
_CURRENCY_FORMAT = re.compile(r"[£€¥]|\$(?!-)")


def workbook_text(data: bytes) -> str:
    """Return the text of each visible sheet that might hold rolls.

    Raises Refusal if the workbook is too large, is damaged, or has a formula with no saved value.
    """
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            # The declared sizes can be trusted, because zipfile never unpacks more than them.
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
                raise Refusal(_TOO_LARGE)
            if _STRICT_NAMESPACE in archive.read("_rels/.rels"):
                raise Refusal(
                    "This workbook is in the Strict Open XML format, which cannot be read here. "
                    + PASTE_OR_CSV_ADVICE
                )
            sheets = _sheet_texts(data)
    except (Refusal, MemoryError):
        raise
    except Exception:
        # A damaged workbook can make the parsers raise almost any exception.
        raise Refusal(
            f"This file is not an .xlsx workbook, or it is damaged. {PASTE_OR_CSV_ADVICE}"
        ) from None
    if len(sheets) > 1:
        return "".join(f"{SHEET_HEADING}{title}\n{text}" for title, text in sheets.items())
    return "".join(sheets.values())


class _SheetReader:
    """Reads the sheets of one workbook, and applies the size limits to all of them together."""

    def __init__(self) -> None:
        self._cells = 0
        self._characters = 0

    def read(self, sheet: Any, formula_sheet: Any) -> str:
        """Return the text of `sheet`. `formula_sheet` is the same sheet, loaded with formulas."""
        rows = []
        empty_cells: set[str] = set()
        width = 0
        for row in _rows(sheet):
            texts = [_displayed_text(cell) for cell in row]
            rows.append(texts)
            empty_cells.update(cell.coordinate for cell in row if _is_stored_without_value(cell))
            last_column = max((column for column, text in enumerate(texts, 1) if text), default=0)
            width = max(width, last_column)
            # An empty row counts as one cell.
            self._cells += len(row) + 1
            self._characters += sum(map(len, texts))
            padded_cells = width * len(rows)
            if max(self._cells, padded_cells) > _MAX_CELLS or self._characters > MAX_UNPACKED:
                raise Refusal(_TOO_LARGE)
        if empty_cells:
            _check_formulas_have_values(formula_sheet, empty_cells)
        return _tab_separated(rows, width)


def _sheet_texts(data: bytes) -> dict[str, str]:
    """Return the text of each visible sheet that has a digit or a die symbol, by its title."""
    # openpyxl is slow to import, and few lists need it.
    from openpyxl import load_workbook

    values = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    formulas = load_workbook(io.BytesIO(data), read_only=True, data_only=False)
    reader = _SheetReader()
    sheets: dict[str, str] = {}
    for sheet, formula_sheet in zip(values.worksheets, formulas.worksheets, strict=True):
        if sheet.sheet_state != "visible":
            continue
        text = reader.read(sheet, formula_sheet)
        if _DIGIT_OR_DIE.search(text):
            sheets[_unique_title(sheet.title, sheets)] = text
    return sheets


def _rows(sheet: Any) -> Any:
    # The size that a sheet declares may be wrong, and openpyxl would drop the rows beyond it.
    sheet.reset_dimensions()
    return sheet.iter_rows()


def _is_stored_without_value(cell: Any) -> bool:
    """Return whether the cell is in the file but has no value, as an uncalculated formula is."""
    # openpyxl fills the gaps in a row with placeholder cells, which have no `row` attribute.
    return cell.value is None and cell.data_type == "n" and hasattr(cell, "row")


def _check_formulas_have_values(formula_sheet: Any, empty_cells: set[str]) -> None:
    """Raise Refusal if any of `empty_cells` is a formula, because a roll could be missing."""
    for cell in chain.from_iterable(_rows(formula_sheet)):
        if cell.data_type == "f" and cell.coordinate in empty_cells:
            raise Refusal(
                f"Cell {cell.coordinate} of “{excerpt(formula_sheet.title)}” is a formula with no "
                "saved value. Open the workbook in a spreadsheet program and save it again."
            )


def _tab_separated(rows: list[list[str]], width: int) -> str:
    """Return the rows as lines of `width` cells each. An empty row becomes an empty line."""
    output = io.StringIO()
    writer = csv.writer(output, delimiter="\t", lineterminator="\n")
    for row in rows:
        if any(row):
            writer.writerow(row[:width] + [""] * (width - len(row)))
        else:
            writer.writerow([])
    return output.getvalue().rstrip("\n") + "\n"


def _unique_title(title: str, earlier_titles: Iterable[str]) -> str:
    """Shorten a sheet's title, and make it differ from the earlier titles in any letter case."""
    taken = {earlier.casefold() for earlier in earlier_titles}
    title = excerpt(title)
    while title.casefold() in taken:
        title += " again"
    return title


def _displayed_text(cell: Any) -> str:
    """Return roughly what a spreadsheet shows, so that dates and money do not look like rolls."""
    value = cell.value
    if value is None:
        return ""
    number_format = cell.number_format or ""
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        if "y" in number_format.lower():
            return str(value.date())
        # A date with no year is probably a roll such as 3-4 that the spreadsheet turned into a
        # date. The roll reader recognizes that mistake in the form "4-Mar".
        return f"{value.day}-{value:%b}"
    if isinstance(value, int | float):
        if "%" in number_format:
            return f"{value:.0%}"
        if _CURRENCY_FORMAT.search(number_format):
            return f"${value}"
    return str(value)
