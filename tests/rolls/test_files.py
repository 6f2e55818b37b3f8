import datetime
import io

import openpyxl
import pytest

from craps_web.rolls.errors import Unreadable, Unsettled
from craps_web.rolls.reader import Reader
from craps_web.rolls.text import decoded
from tests.support import spelled


def read_file(data, **answers):
    return spelled(b"".join(Reader(decoded(io.BytesIO(data)), answers)))


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        for cell in sheet["A"]:
            cell.number_format = "d-mmm" if cell.is_date else "General"
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_files_as_they_are_saved(encoding, line_end):
    data = line_end.join(["Café night", "2–4", "“1,\xa01”", "5,6"]).encode(encoding)
    assert read_file(data) == "[2,4] [1,1] [5,6]"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("sniffed", [100, 104, 108, 112])
def test_a_file_longer_than_what_is_sniffed(encoding, sniffed, monkeypatch):
    monkeypatch.setattr("craps_web.rolls.text._SNIFFED", sniffed)
    assert read_file(("Zoë: 2–4\n" * 50).encode(encoding)) == " ".join(["[2,4]"] * 50)


@pytest.mark.parametrize(
    "data", [b"PK\x03\x04sheet", b"\xd0\xcf\x11\xe0", b"\x89PNG\r\n\x1a\n\0\0"]
)
def test_a_binary_file_is_named_as_one(data):
    with pytest.raises(Unreadable, match="save it as CSV"):
        read_file(data)


@pytest.mark.parametrize(
    "rows",
    [
        [["Friday"], [], ["Roll", "Die 1", "Die 2", "Total"], [1, 2, 4, 6], [2, 1.0, "1", 2]],
        [["At", "Dice", "Note"], [datetime.time(8, 1), "2-4", "a\nb"], [None, "1-1", 'a "c"']],
        [[2, 4], [1, 1]],
        [[None, None], [None, "2,4"], [None, "1,1"]],
    ],
)
def test_workbooks(rows):
    assert read_file(workbook(About=[["My rolls"]], Rolls=rows)) == "[2,4] [1,1]"


def test_a_pair_that_the_workbook_made_a_date_is_named():
    with pytest.raises(Unsettled, match=r"Line 2: “4-Feb”.*spreadsheet"):
        read_file(workbook(Rolls=[["5-6"], [datetime.date(2026, 2, 4)], ["1-1"]]))


def test_several_sheets_are_asked_about():
    data = workbook(Friday=[["Total"], [7]], Saturday=[["Total"], [11]])
    with pytest.raises(Unsettled) as asked:
        read_file(data)
    assert list(asked.value.problems[0].options) == ["Friday", "Saturday"]
    assert [read_file(data, sheet=name) for name in ("Friday", "saturday")] == ["7", "11"]


@pytest.mark.parametrize(("limit", "value"), [("MAX_UNPACKED", 20_000), ("_MOST_CELLS", 100)])
def test_a_workbook_has_a_limit(limit, value, monkeypatch):
    monkeypatch.setattr(f"craps_web.rolls.workbook.{limit}", value)
    with pytest.raises(Unreadable, match="unpacks to more"):
        read_file(workbook(Rolls=[[3, 4]] * 1000))
