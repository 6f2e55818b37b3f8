"""A list that is kept newest first."""

import json
import random

import pytest

from craps_web.engine.dice import ROLLS
from craps_web.rolls.errors import Unsettled
from craps_web.rolls.reader import RollReader
from tests.support import drafted, read, spelled

NEWEST_FIRST = {"order": "newest-first"}
BACKWARD = {
    "3. 7\n2. 8\n1. 6": "6 8 7",
    "Hand 2: 5 9 7\nHand 1: 6 8 7": "6 8 7 5 9 7",
    "8:17 pm 7\n8:16 pm 8\n8:15 pm 6": "6 8 7",
    "00:01 7\n23:59 8\n23:58 6": "6 8 7",
    "Roll,Total\n3,7\n2,8\n1,6": "6 8 7",
    "When,Total\n3/15/26 1:00,7\n3/14/26 22:10,8\n3/14/26 22:09,6": "6 8 7",
    '[{"n": 2, "rolls": [5, 9, 7]}, {"n": 1, "rolls": [6, 8, 7]}]': "6 8 7 5 9 7",
    '{"t": 1773000060, "total": 7}\n{"t": 1773000000, "total": 6}\n': "6 7",
    "".join(f"{n},{n % 5 + 4}\n" for n in range(10, 0, -1)): "5 6 7 8 4 5 6 7 8 4",
}


@pytest.mark.parametrize("text", BACKWARD)
def test_numbers_or_times_that_fall_are_asked_about(text):
    with pytest.raises(Unsettled, match="newest first"):
        read(text)
    assert spelled(read(text, answers=NEWEST_FIRST)) == BACKWARD[text]
    assert spelled(read(drafted(text, NEWEST_FIRST))) == BACKWARD[text]
    assert spelled(read(text, answers={"order": "oldest-first"})) != BACKWARD[text]


@pytest.mark.parametrize(
    "text",
    [
        "23:59 6\n00:01 8\n00:02 7",
        "2026-03-07 23:59 6 8\n2026-03-07 00:01 7",
        "12:59 6 8\n1:01 7",
        "1/2/2026 6 8\n2/1/2026 7",
        "Table 4: 6 8\nTable 3: 7",
        "Total,Bankroll\n6,100\n8,99\n7,98",
    ],
)
def test_what_does_not_run_backward_is_not_asked_about(text):
    assert spelled(read(text)) == "6 8 7"


def test_a_list_on_one_line_is_reversed_roll_by_roll():
    assert spelled(read("7 8 6", answers=NEWEST_FIRST)) == "6 8 7"


def test_a_long_list_is_reversed_across_its_blocks(monkeypatch):
    monkeypatch.setattr("craps_web.rolls.text.BLOCK_SIZE", 1000)
    rolls = random.Random(1).choices(ROLLS, k=2000)
    for written in (str, lambda roll: json.dumps({"dice": [roll.first, roll.second]})):
        lines = (f"{written(roll)}\n" for roll in reversed(rolls))
        start = "".join(next(lines) for _ in range(5))
        found = b"".join(RollReader([start, *lines], NEWEST_FIRST))
        assert found == bytes(roll.index for roll in rolls)


def test_each_name_stays_with_its_hand():
    list(reader := RollReader(["Sue: 5 7\nMike: 6 8 9 7"], NEWEST_FIRST))
    assert reader.ledger.shooters == {0: "Mike", 4: "Sue"}
