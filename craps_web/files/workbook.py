"""A workbook as the text that its cells would give if they were pasted."""

import csv
import datetime
import io
import re
import warnings
import zipfile
from itertools import chain
from typing import Any

from ..errors import Refusal, excerpt

MAX_UNPACKED, _MOST_CELLS = 30 * 1024 * 1024, 600_000
#: Starts the line above each sheet's rows, where there are several.
SHEET_HEADING = "# Sheet: "
PASTE_OR_CSV_ADVICE = "Copy its cells and paste them, or save it as CSV."
_TOO_LARGE = (
    f"This workbook unpacks to more than {MAX_UNPACKED >> 20} MB or {_MOST_CELLS:,} cells, "
    "the limit. Save its sheet as CSV."
)


def workbook_text(data: bytes) -> str:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            # zipfile never unpacks more than a member declares.
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
                raise Refusal(_TOO_LARGE)
            if b"purl.oclc.org/ooxml" in archive.read("_rels/.rels"):
                raise Refusal(
                    f"This workbook is in the Strict Open XML format. {PASTE_OR_CSV_ADVICE}"
                )
            sheets = _sheet_texts(data)
    except (Refusal, MemoryError):
        raise
    except Exception:
        # A damaged workbook can make its parsers raise nearly anything.
        raise Refusal(
            f"This file is no .xlsx workbook, or it is damaged. {PASTE_OR_CSV_ADVICE}"
        ) from None
    return "".join(
        f"{SHEET_HEADING}{title}\n" * (len(sheets) > 1) + text for title, text in sheets.items()
    )


def _sheet_texts(data: bytes) -> dict[str, str]:
    # Slow to load, and few lists need it.
    from openpyxl import load_workbook

    values, formulas = (load_workbook(io.BytesIO(data), True, data_only=v) for v in (True, False))
    sheets: dict[str, str] = {}
    cells = length = 0
    for sheet, typed in zip(values.worksheets, formulas.worksheets, strict=True):
        rows, blanks, width = [], set(), 0
        for row in _rows(sheet) if sheet.sheet_state == "visible" else ():
            rows.append(texts := list(map(_displayed_text, row)))
            blanks |= {
                c.coordinate
                for c in row
                if c.value is None and c.data_type == "n" and hasattr(c, "row")
            }
            width = max([width, *(at for at, text in enumerate(texts, start=1) if text)])
            cells, length = cells + len(row) + 1, length + sum(map(len, texts))
            if max(cells, width * len(rows)) > _MOST_CELLS or length > MAX_UNPACKED:
                raise Refusal(_TOO_LARGE)
        for cell in chain.from_iterable(_rows(typed) if blanks else ()):
            if cell.data_type == "f" and cell.coordinate in blanks:
                raise Refusal(
                    f"Cell {cell.coordinate} of “{excerpt(sheet.title)}” is a formula with no "
                    "saved value. Open the workbook in a spreadsheet and save it again."
                )
        writer = csv.writer(out := io.StringIO(), delimiter="\t", lineterminator="\n")
        writer.writerows((row + [""] * width)[:width] if any(row) else () for row in rows)
        title = excerpt(sheet.title)
        while title.casefold() in map(str.casefold, sheets):
            title += " again"
        if re.search(r"[\d⚀-⚅]", out.getvalue()):
            sheets[title] = out.getvalue().rstrip("\n") + "\n"
    return sheets


def _rows(sheet: Any) -> Any:
    # The size that a sheet declares may be wrong, and would cut rows off.
    sheet.reset_dimensions()
    return sheet.iter_rows()


def _displayed_text(cell: Any) -> str:
    value, form = cell.value, cell.number_format or ""
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        # With no year it is most likely a pair that was taken for a date, and must look it.
        return str(value.date()) if "y" in form.lower() else f"{value.day}-{value:%b}"
    if isinstance(value, int | float) and re.search(r"%|[£€¥]|\$(?!-)", form):
        return f"{value:.0%}" if "%" in form else f"${value}"
    return "" if value is None else str(value)
