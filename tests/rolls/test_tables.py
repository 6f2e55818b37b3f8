"""Tables and JSON give what their cells show."""

import json

import pytest

from craps_web.engine import codes
from craps_web.rolls.errors import Unreadable, Unsettled
from craps_web.rolls.reader import RollReader
from craps_web.scoring.report import Report
from tests.support import drafted, read, spelled


@pytest.mark.parametrize("others", [{}, {"bet": 5}])
@pytest.mark.parametrize(
    ("friday", "saturday"),
    [({"total": 7}, {"total": 2}), ({"d1": 3, "d2": 4, "sum": 7}, {"d1": 1, "d2": 1, "sum": 2})],
)
def test_objects_under_a_later_key_are_not_lost(friday, saturday, others):
    text = json.dumps({"friday": [friday | others] * 400, "saturday": [saturday] * 400})
    with pytest.raises(Unsettled, match="friday"):
        read(text)
    assert list(codes.totals(read(text, answers={"column": "all"}))) == [7] * 400 + [2] * 400


def test_a_key_that_first_appears_late_is_asked_about(monkeypatch):
    objects = [{"total": 7}] * 500 + [{"sum": 2}]
    assert len(read(json.dumps(objects), answers={"column": "all"})) == 501
    monkeypatch.setattr("craps_web.rolls.text.BLOCK_SIZE", 1000)
    with pytest.raises(Unsettled, match=r"Line 501.*not under the key"):
        list(RollReader((json.dumps(each) + "\n" for each in objects), {}))


def test_numbered_objects_far_down_keep_their_own_rolls():
    lines = [json.dumps({str(n): {"total": 2 + n % 11}}) for n in range(400)]
    assert list(codes.totals(read("\n".join(lines)))) == [2 + n % 11 for n in range(400)]


def test_json_has_a_limit_on_its_keys():
    with pytest.raises(Unreadable, match="more than 200 keys"):
        read(json.dumps({"n": 1, "x" * 100_000: {f"k{n}": 7 for n in range(10_000)}}))


def test_a_stray_value_in_json_can_be_left_out():
    text = '[{"total": 7}, {"total": null}, {"total": 4}]'
    with pytest.raises(Unsettled) as asked:
        drafted(text)
    assert (asked.value.problems[0].topic, drafted(text, {"stray cells": "skip"})) == (
        "stray cells",
        f"# Values that are no rolls: leave out\n{text}\n",
    )


def test_escapes_and_curly_quotes_stay_inside_their_strings():
    assert spelled(read('[{"dice": "3\\u002b4", "note": "“a”, \\"b\\""}]')) == "[3,4]"
    assert spelled(read("Total,Note\n7,“a\n11,b”\n2,c\u2028d")) == "7 11 2"


def test_one_column_for_each_shooter():
    reader = RollReader(["Mike,Sue\n6,8\n7,4\n,7 out"], {"column": "columns"})
    assert spelled(b"".join(reader)) == "6 7 8 4 7"
    assert reader.ledger.shooters == {0: "Mike", 2: "Sue"}
    assert spelled(read("Mike,Sue\n6,8\n7,4\n,7", answers={"column": "all"})) == "6 8 7 4 7"


def test_a_title_merged_over_two_dice():
    text = "Shooter,Dice,\nAl,3,4\nAl,1,1"
    assert spelled(read(text, answers={"column": "Dice+the next"})) == "[3,4] [1,1]"


@pytest.mark.parametrize("text", ["2-5 8 8", "6 3-3 2-5 11", "2,5 1,1 3,3 4,2", "4 4 5 5 7"])
def test_our_own_csv_of_games_reads_back(text):
    rolls = read(text)
    assert read(Report(rolls).games_csv()) == rolls


@pytest.mark.parametrize(
    "text",
    [
        "[ 7 11  2 ...  8  6  6]",
        "array([ 7, 11,  2, ...,  8,  6,  6], shape=(2000,))",
        "[[3 4]\n [1 1]\n ...\n [5 6]]",
        "array([[3, 4],\n       ...,\n       [5, 6]])",
    ],
)
def test_a_shortened_print_is_refused_even_as_a_draft(text):
    with pytest.raises(Unreadable, match="shortened"):
        drafted(text)


def test_a_row_in_doubt_is_drafted_within_its_table():
    text = "n,Shooter,Total,Bet\n1,Al,6,5\n2,Al,8 (pressed the 6),10\n3,Al,7,5\n"
    assert drafted(text) == text.replace("2,Al", "# 2,Al").replace(
        ",10\n", ",10  [counted below]\nMarked: 8\n"
    )
    assert spelled(read(drafted(text))) == "6 8 7"


@pytest.mark.parametrize("header", ["Total,total", "Mike,MIKE", "Mike,Columns"])
def test_each_answer_about_columns_picks_its_own_column_whatever_the_headings(header):
    text = f"{header}\n6,8\n9,10\n7,7"
    with pytest.raises(Unsettled) as asked:
        read(text)
    options = asked.value.problems[0].options
    readings = [spelled(read(text, answers={"column": answer})) for answer in options]
    assert readings == ["6 9 7", "8 10 7", "6 8 9 10 7 7", "6 9 7 8 10 7"]


def test_a_column_that_is_not_offered_can_be_named_in_any_case():
    header = ",".join(f"Guy{letter}" for letter in "ABCDEFGHIJKLMN")
    text = f"{header}\n{'8,' * 12}9,8\n{'7,' * 13}7"
    assert spelled(read(text, answers={"column": "guym"})) == "9 7"
