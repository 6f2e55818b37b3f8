"""The entries that a list makes, by its dates, times and dice sets."""

import json
from datetime import date
from functools import partial
from zoneinfo import ZoneInfo

import pytest

from craps_web.errors import Refusal
from craps_web.files.text import split_text
from craps_web.logbook.saving import ScoredList
from craps_web.logbook.splitting import SaveDetails
from craps_web.rolls.choices import choice_lines
from craps_web.rolls.reader import RollReader
from craps_web.scoring.report import Report
from tests.support import drafted

TODAY = date(2026, 10, 20)


def split(text, label="", answers=None, zone="UTC", **date_answers):
    text = choice_lines(answers or {}) + text
    reader = RollReader(split_text(text), {})
    rolls = b"".join(reader)
    report = partial(Report, rolls, False, reader.ledger.shooters, reader.ledger.first_point)
    scored = ScoredList(text, report, ZoneInfo(zone))
    entries, questions = scored.entries(SaveDetails(TODAY, label, "real", TODAY, date_answers))
    return [new.entry for new in entries], questions


def days(text, **options):
    return [(str(entry.day), entry.rolls) for entry in split(text, **options)[0]]


@pytest.mark.parametrize(
    "heading",
    [
        *("3/14/26", "3-14-26", "03/14/2026", "14.3.2026", "14/3/26", "2026-03-14", "2026/3/14"),
        *("14-Mar-2026", "14-Mar-26", "14 March 2026", "Sat, March 14th, 2026", "Mar. 14, 2026"),
        *("Date: 2026-03-14", "Date: 3/14/26", "Riverboat, March 14 2026", "# 3/14/26"),
        *("Sat 3/14/26 8:15 pm", "Session 2 (3/14/26)", "3/14/26, table 4 with 2 friends"),
        *(
            "March 14",
            "Sat 3/14",
            "Saturday 14 Mar",
            "Date: 3/14",
            "3/14",
            "Vegas on March 14, 2 hours",
        ),
    ],
)
def test_a_heading_dates_the_rolls_below_it(heading):
    text = drafted(f"9 5 7 11\n{heading}\n6 8 10 7\n")
    assert days(text)[-1][0] == "2026-03-14"
    assert days(text)[-1][1].endswith("6 8 10 7")
    assert days(text)[0] == (str(TODAY), "9 5 7 11")


@pytest.mark.parametrize(
    "line",
    [
        *("May: 6, 8, 7 out", "# May 6, 8, 7 out  [counted below]", "Marked: 6  # May 6"),
        *("# June 6  [counted below]", "# the 8 may be due", "# 3-4", "# odds 3-4-5x"),
        *("# phrase: March 14 2026", "# seed: 1773500000", "https://example.org/2026/03/14/"),
        *("# call 1800555123", "# 25/50", "# 0/5", "# made 3/15 points"),
    ],
)
def test_what_only_looks_like_a_date_is_none(line):
    assert [day for day, _ in days(f"9 5 7\n{line}\n6 8 10 7")] == [str(TODAY)]


@pytest.mark.parametrize(
    "cells",
    [
        ("2026-01-05", "2026-01-05", "2026-02-13", "2026-01-05"),
        ("1/5/2026", "", "2/13/26", "01/05/2026"),
        ("5.1.2026 20:15", "5.1.2026 20:16", "13.2.2026 9:00", "5.1.2026 23:00"),
        ("Mon Jan 5th 2026", "Jan 5 2026", "February 13 2026", "Jan 5 2026"),
        ("2026-01-05T20:15:00Z", "2026-01-05 20:16:03", "2026-02-13T01:00", "2026-01-05"),
        ("1767644100", "1767644160000", "1770944400", "1767644200"),
    ],
)
def test_a_column_of_dates_gives_one_entry_for_each_date(cells):
    rows = map("{},{}".format, cells, ("3,3", "3,4", "6,5", "1,2"))
    text = "\n".join(["When,Die 1,Die 2", *rows])
    assert days(text) == [("2026-01-05", "3-3 3-4 1-2"), ("2026-02-13", "6-5")]


SESSIONS = [
    {"date": "2025-12-27", "rolls": [[3, 3], [3, 4]]},
    {"rolls": [[6, 5]], "date": "2026-01-03"},
]


@pytest.mark.parametrize(
    "text",
    [
        "2025-12-27,3,3\n2025-12-27,3,4\n2026-01-03,6,5",
        "Sat Dec 27, 2025\nMay: 3-3, 3-4\n\n# 3 January 2026\n6-5",
        "Dec 27, 2025\n3-3, 3-4\nJan 3\n6-5",
        "Date,Die 1,Die 2\n20251227,3,3\n20251227,3,4\n20260103,6,5",
        "Date,Die 1,Die 2\nDec 27,3,3\n,3,4\nJan 3,6,5",
        "Date,Die 1,Die 2\n27-Dec,3,3\n,3,4\n3-Jan,6,5",
        "Date,Die 1,Die 2\n12/27,,\n,3,3\n,3,4\n1/3,6,5",
        "Riverboat 12/27/25\nDie 1,Die 2\n3,3\n3,4\n# 1/3/26\n6,5",
        "3-3 3-4  # 12/27/25\n# 1/3/26: yo, then 2 beers  [counted below]\nMarked: 6-5",
        "Date,Die 1,Die 2\n12/27/25,3,3\n,3,4\nMarked: 6-5  # 1/3/26,6,five",
        "Date,Die 1,Die 2\n12/27/25,3,3\n,3,4\n# 1/3/26,6,five  [counted below]\nMarked: 6-5",
        json.dumps(SESSIONS),
        json.dumps({"sessions": SESSIONS}, indent=2),
        "\n".join(map(json.dumps, SESSIONS)) + "\n",
        json.dumps(
            [{"date": s["date"], "throws": [{"dice": d} for d in s["rolls"]]} for s in SESSIONS]
        ),
    ],
)
def test_dates_in_any_layout_and_across_new_year(text):
    assert days(text) == [("2025-12-27", "3-3 3-4"), ("2026-01-03", "6-5")]


def test_dates_that_are_the_keys_of_json():
    text = json.dumps({"March 14 2026": [6, 8, 7], "March 15 2026": [9, 10, 7]})
    found = days(text, answers={"column": "columns"})
    assert found == [("2026-03-14", "6 8 7"), ("2026-03-15", "9 10 7")]


@pytest.mark.parametrize(
    ("cells", "asked"),
    [
        (["3/4/2026"], {"order": ["2026-03-04", "2026-04-03"]}),
        (["3.4.2026"], {"order": ["2026-04-03", "2026-03-04"]}),
        (["26-03-14"], {"order": ["2014-03-26", "2026-03-14"]}),
        (["3/4/2026", "3/14/2026"], {}),
        (["3/3/2026"], {}),
        (["12-Oct", "13-Oct"], {"year": ["2026-10-12", "2025-10-12"]}),
        (["Feb 29"], {"year": ["2024-02-29", "2020-02-29"]}),
        (["3/4"], {"order": ["2026-03-04", "2026-04-03"], "year": ["2026-03-04", "2025-03-04"]}),
    ],
)
def test_only_what_the_whole_list_leaves_open_is_asked(cells, asked):
    _, questions = split("\n".join(["Date,Total", *(f"{cell},8" for cell in cells)]))
    assert {q.topic: [*map(str, q.options.values())][:2] for q in questions} == asked


def test_no_suggestion_is_in_the_future_and_an_answer_overrules_it():
    assert days("Nov 2\n6 8 7") == [("2025-11-02", "6 8 7")]
    assert days("Nov 2\n6 8 7", year="2019") == [("2019-11-02", "6 8 7")]
    assert days("11/2/26\n6 8 7") == [("2026-02-11", "6 8 7")]
    assert days("11/2/26\n6 8 7", order="month first") == [("2026-11-02", "6 8 7")]


@pytest.mark.parametrize(
    ("headings", "first_day"),
    [
        (["Sun 12/28", "Mon 12/29"], "2025-12-28"),
        (["Sat 12/28", "Wed 1/1"], "2024-12-28"),
        (["Mon 12/28"], "2020-12-28"),
        (["Tues 14 Mar"], "2023-03-14"),
        # One weekday is wrong.
        (["Sat 12/28", "Mon 12/29", "Mon 12/30"], "2024-12-28"),
        # The week is not over yet.
        (["Mon 10/19", "Wed 10/21"], "2026-10-19"),
    ],
)
@pytest.mark.parametrize(("title", "row"), [("", "{}\n6 8 7\n"), ("Date,Total\n", "{},8\n")])
def test_the_suggested_year_fits_the_weekdays(title, row, headings, first_day):
    assert days(title + "".join(map(row.format, headings)))[0][0] == first_day


@pytest.mark.parametrize("cell", ["2026-01-32", "2026-13-01", "13/13/26", "Feb 30", "yesterday"])
def test_a_cell_that_is_no_date_is_refused_by_name(cell):
    with pytest.raises(Refusal, match=f"“{cell}” cannot be read as a date"):
        split(f"Date,Total\n2026-01-05,8\n{cell},7")


def test_two_orders_in_one_list_are_refused():
    with pytest.raises(Refusal, match="cannot be read as a date"):
        split("Date,Total\n3/14/26,8\n15/3/26,7")


@pytest.mark.parametrize(
    "template", ["Date,Time,Total\n{}", "When,Total\n{}", "{}"], ids=["two", "one", "lines"]
)
def test_a_night_that_passes_midnight_is_one_entry(template):
    rows = ["3/14/26,11:58 pm,6", "3/15/26,12:01 am,8", "3/15/26,1:30 am,9", "3/15/26,7:00 pm,11"]
    rows = [row if "Time" in template else row.replace(",", " ", 1) for row in rows]
    entries, _ = split(template.format("\n".join(rows)))
    found = [(str(entry.day), entry.rolls, entry.first_point) for entry in entries]
    assert found == [("2026-03-14", "6 8 9", None), ("2026-03-15", "11", None)]


def test_without_times_a_point_carries_over_to_the_next_day_only():
    entries, _ = split("3/14/26\n6 8\n3/15/26\n7 9 10\n3/22/26\n7 11")
    assert [entry.first_point for entry in entries] == [None, 6, None]
    assert entries[1].report().score.difference == -1


def test_a_time_in_utc_is_dated_in_the_players_zone():
    text = "Time,Total\n2026-03-15T03:00:00Z,8\n2026-03-20T03:00:00-04:00,9"
    assert days(text, zone="America/Los_Angeles") == [("2026-03-14", "8"), ("2026-03-20", "9")]


@pytest.mark.parametrize(
    "text",
    [
        "Date,Dice set,Total\n3/14/26,3V,6\n,,8\n,Hardway,9\n3/14/26,3v,10",
        "Total,Set\n6,3V\n8,3V\n9,Hardway\n10,3V",
        "Dice set: 3V\n6 8\nDice set: Hardway\n9\nSet: 3V\n10",
        '[{"set": "3V", "rolls": [6, 8]}, {"set": "Hardway", "rolls": [9]},'
        ' {"set": "3V", "rolls": [10]}]',
    ],
)
def test_dice_sets_give_the_labels(text):
    entries, _ = split(drafted(text), label="Mine")
    assert [(entry.label, entry.rolls) for entry in entries] == [("3V", "6 8 10"), ("Hardway", "9")]


@pytest.mark.parametrize(
    ("line", "label"),
    [
        ("Hardway set", "Hardway"),
        ("3/14/2026 Hardway set", "Hardway"),
        ("Sat 3/14 - 3V set", "3V"),
        ("Saturday, 3/14/26 8:15 pm: 3-V dice set:", "3-V"),
        ("Crossed sixes set", "Crossed sixes"),
        ("3/14/2026 Dice set: My own", "My own"),
        ("All set", ""),
        ("# Mike never uses the hardway set", ""),
    ],
)
def test_a_heading_may_name_the_dice_set(line, label):
    entries, _ = split(drafted(f"{line}\n6 8 10 7\n"))
    assert [(entry.label, entry.rolls) for entry in entries] == [(label, "6 8 10 7")]


def test_the_typed_label_replaces_the_only_dice_set():
    text = "Set,Total\n3V,6\n3V,8"
    assert [split(text, label)[0][0].label for label in ("", "Mine")] == ["3V", "Mine"]


def test_a_dice_set_that_cannot_be_a_label_is_named():
    with pytest.raises(Refusal, match=r"The dice set “x+…” cannot be a label.*60 characters"):
        split(f"Set,Total\n{'x' * 61},6\n3V,8")


def test_each_entry_has_its_own_shooters():
    entries, _ = split("3/14/26\nMike: 6 8 7\nSue: 9 7\n3/21/26\nAnn: 4 10 7")
    assert [entry.shooters for entry in entries] == [((0, "Mike"), (3, "Sue")), ((0, "Ann"),)]


def test_a_newest_first_sheet_gives_each_date_its_rolls_in_playing_order():
    text = "n,Date,Total\n4,2026-03-20,7\n3,2026-03-20,5\n2,2026-03-14,7\n1,2026-03-14,6"
    entries, _ = split(text, answers={"order": "newest-first"})
    assert [(entry.day.day, entry.rolls) for entry in entries] == [(14, "6 7"), (20, "5 7")]
