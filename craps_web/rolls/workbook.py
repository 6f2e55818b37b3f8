"""A workbook as the text that its cells would give if they were pasted."""

import csv
import datetime
import io
import re
import warnings
import zipfile
from typing import Any

from ..errors import excerpt
from .errors import SHEET, Answers, Problem, Unreadable, answer_to

MAX_UNPACKED = 30 * 1024 * 1024
_MOST_CELLS = 600_000
#: Starts the line above each sheet's rows, where there are several.
SHEET_HEADING = "# Sheet: "
_TOO_LARGE = (
    f"This workbook unpacks to more than {MAX_UNPACKED >> 20} MB or {_MOST_CELLS:,} cells, "
    "the limit. Save its sheet as CSV."
)


def workbook_text(data: bytes) -> str:
    # Slow to load, and few lists need it.
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # zipfile never unpacks more than a member declares.
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
                raise Unreadable(_TOO_LARGE)
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = _sheets(book)
    except Unreadable:
        raise
    except Exception:
        # A damaged workbook can make its parsers raise nearly anything.
        raise Unreadable(
            "This file is not a workbook in the .xlsx format, or it is damaged. "
            "Copy its cells and paste them, or save it as CSV."
        ) from None
    if len(sheets) == 1:
        return "".join(sheets.values())
    return "".join(f"{SHEET_HEADING}{title}\n{text}" for title, text in sheets.items())


def _sheets(book: Any) -> dict[str, str]:
    sheets, cells = {}, 0
    for sheet in book.worksheets:
        # The size that a sheet declares may be wrong, and would cut rows off.
        sheet.reset_dimensions()
        out = io.StringIO()
        writer = csv.writer(out, delimiter="\t", lineterminator="\n")
        for row in sheet.iter_rows():
            cells += len(row) + 1
            if cells > _MOST_CELLS or out.tell() > MAX_UNPACKED:
                raise Unreadable(_TOO_LARGE)
            texts = list(map(_as_shown, row))
            writer.writerow(texts if any(texts) else ())
        if re.search(r"[\d⚀-⚅]", out.getvalue()):
            sheets[excerpt(sheet.title)] = out.getvalue().rstrip("\n") + "\n"
    return sheets


def _as_shown(cell: Any) -> str:
    value = cell.value
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        # With no year it is most likely a pair that was taken for a date, and must look it.
        has_year = "y" in cell.number_format.lower()
        return str(value.date()) if has_year else f"{value.day}-{value:%b}"
    return "" if value is None else str(value)


def one_sheet(text: str, answers: Answers) -> str:
    """The text with the lines of all sheets but the chosen one blank, so that line numbers hold."""
    sheets = dict(
        re.findall(rf"(?ms)^{SHEET_HEADING}([^\n]*+)(.*?)(?=^{SHEET_HEADING}|\Z)", text)[:50]
    )
    if len(sheets) < 2:
        return text
    options = {title: f"“{title}”" for title in sheets}
    question = Problem(1, "This workbook has numbers on several sheets. Which one?", SHEET, options)
    title = answer_to(question, answers)
    start = text.index(f"{SHEET_HEADING}{title}\n")
    return "\n" * text.count("\n", 0, start) + SHEET_HEADING + title + str(sheets[title])
