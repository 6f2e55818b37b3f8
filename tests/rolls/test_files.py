import datetime
import io
import zipfile

import openpyxl
import pytest

from craps_web.errors import Refusal
from craps_web.files.text import read_text_pieces
from craps_web.rolls.errors import Unsettled
from craps_web.rolls.reader import RollReader
from tests.support import drafted, read, spelled


def read_file(data, **answers):
    return spelled(b"".join(RollReader(read_text_pieces(io.BytesIO(data)), answers)))


def workbook(then=None, **sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        for cell in sheet["A"]:
            cell.number_format = "d-mmm" if cell.is_date else "General"
    if then:
        then(book)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_files_as_they_are_saved(encoding, line_end):
    data = line_end.join(["Café night", "2,4", "“1,\xa01” 5–6"]).encode(encoding)
    assert read_file(data) == "[2,4] [1,1] [5,6]"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("sniffed", [100, 104, 108, 112])
def test_a_file_longer_than_what_is_sniffed(encoding, sniffed, monkeypatch):
    monkeypatch.setattr("craps_web.files.text._SAMPLE_BYTES", sniffed)
    assert read_file(("2–4 # Zoë\n" * 50).encode(encoding)) == " ".join(["[2,4]"] * 50)


@pytest.mark.parametrize(
    "data", [b"PK\x03\x04sheet", b"\xd0\xcf\x11\xe0", b"\x89PNG\r\n\x1a\n\0\0"]
)
def test_a_binary_file_is_named_as_one(data):
    with pytest.raises(Refusal, match="save it as CSV"):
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


@pytest.mark.parametrize(("limit", "value"), [("MAX_UNPACKED", 20_000), ("_MAX_CELLS", 100)])
def test_a_workbook_has_a_limit(limit, value, monkeypatch):
    monkeypatch.setattr(f"craps_web.files.workbook.{limit}", value)
    with pytest.raises(Refusal, match="unpacks to more"):
        read_file(workbook(Rolls=[[3, 4]] * 1000))


def test_utf_16_with_its_mark_and_an_empty_file(caplog):
    assert read_file("\ufeffSpaß\n2,4\n1,1".encode("utf-16-be")) == "[2,4] [1,1]"
    assert ("".join(read_text_pieces(io.BytesIO())), caplog.records) == ("", [])


def test_short_rows_read_as_their_cells_pasted_would():
    rows = [["Total", "Bet"], [7, 10], [11], [7], [2]]
    assert read_file(workbook(Rolls=rows)) == "7 11 7 2"
    assert spelled(read("Total,Bet\n7,10\n11\n7\n2")) == "7 11 7 2"


@pytest.mark.parametrize("form", ['"$"#,##0', "[$€-407] 0.00", '_("$"* #,##0_)'])
def test_a_cell_shown_as_money_is_no_roll(form):
    def as_money(book):
        for cell in book.active["B"]:
            cell.number_format = form

    assert read_file(workbook(as_money, Rolls=[[7, 10], [11, 5], [8, 5], [9, 6]])) == "7 11 8 9"


def test_a_formula_with_no_saved_value_is_named():
    with pytest.raises(Refusal, match="Cell A3 of “Rolls” is a formula"):
        read_file(workbook(Rolls=[["Total"], [7], ["=3+4"], [11]]))


def test_a_hidden_sheet_is_left_out():
    def hide(book):
        book["Old"].sheet_state, book.active = "hidden", 1

    assert read_file(workbook(hide, Old=[["Total"], [2]], New=[["Total"], [11]])) == "11"


def test_sheets_whose_names_differ_by_a_space_are_both_offered():
    data = workbook(**{"Day 1": [["Total"], [7]], "Day 1 ": [["Total"], [11]]})
    assert [read_file(data, sheet=name) for name in ("Day 1", "Day 1 again")] == ["7", "11"]


def test_a_later_sheet_is_shown_and_a_draft_keeps_the_others():
    data = workbook(Friday=[[7]] * 400, Saturday=[["8 8, pressed the 6"]], Sunday=[[9]])
    text, answers = "".join(read_text_pieces(io.BytesIO(data))), {"sheet": "Saturday"}
    rewritten = drafted(text, answers)
    confirmed = "# 8 8, pressed the 6  [counted below]\nMarked: 8, 8"
    assert rewritten == "# Sheet to count: Saturday\n" + text.replace(
        "8 8, pressed the 6", confirmed
    )
    list(reader := RollReader([rewritten], {}))
    assert [line for line, *_ in reader.ledger.shown] == [403, 404, 405]
    assert reader.ledger.left_out.phrases() == ["the sheets “Friday”, “Sunday”"]


def test_pairs_that_became_dates_with_a_year_are_named():
    def with_years(book):
        for cell in book.active["A"]:
            cell.number_format = "m/d/yyyy"

    dates = [[datetime.date(2026, 2, 4)], [datetime.date(2026, 5, 6)]]
    for rows in (dates, [["Dice"], *dates]):
        with pytest.raises(Refusal, match="spreadsheet makes of a pair"):
            read_file(workbook(with_years, Rolls=rows))
    with pytest.raises(Refusal, match="spreadsheet makes of a pair"):
        read("Shooter,Dice\nAl,2/4/2026\nAl,5/6/2026")


def test_a_strict_workbook_is_named():
    strict = io.BytesIO()
    usual = b"schemas.openxmlformats.org/officeDocument/2006", b"purl.oclc.org/ooxml/officeDocument"
    with (
        zipfile.ZipFile(io.BytesIO(workbook(Rolls=[[7]]))) as old,
        zipfile.ZipFile(strict, "w") as new,
    ):
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(*usual))
    with pytest.raises(Refusal, match="Strict Open XML"):
        read_file(strict.getvalue())
