"""Nothing is dropped without evidence, and whatever is dropped is listed."""

import json
import random
import re

import pytest

from craps_web.engine import codes
from craps_web.files.text import split_text
from craps_web.rolls import left_out
from craps_web.rolls.errors import Unreadable, Unsettled
from craps_web.rolls.left_out import Omission
from craps_web.rolls.marks import MarkKind
from craps_web.rolls.reader import RollReader
from tests.rolls.test_drafts import as_notes, hands_of, remark
from tests.support import FIXTURES, drafted, read, spelled


def finished(text, **answers):
    list(reader := RollReader(split_text(text), answers))
    return reader


def listed(text, **answers):
    return "; ".join(finished(text, **answers).ledger.left_out.phrases())


LISTED = {
    "Friday\n\n2,4 # lucky\n# note\n1,1": "the line “Friday”; the comments “# lucky”, “# note”",
    "6 8 7\ncold table\n5 9 7 +25": "the line “cold table”; the amount “+25”",
    "".join(f"{n}. 6 8 7\n" for n in range(1, 41)): "line numbers 1 to 40",
    "1. 6\n2. 7\n1. 8\n2. 7": "4 line numbers, such as “1”, “2”",
    "8:15 pm - 6 8\n[8:16] 7": "the time stamps “8:15 pm”, “8:16”",
    "Hand 1: 6 8 7\nMike (2 rolls): 5 7": "the labels “Hand 1”, “2 rolls”",
    "Mon 12/28\nDice set: 3V\n6 8 7": "the date “Mon 12/28”; the detail “Dice set: 3V”",
    "6 8 7\n7 out": "the repeated call “7 out”",
    "Shooter,Total,Point,\nAl,6,,x\nAl,7,6,": "the columns “Point”, “column 4”",
    '[{"total": 7, "bets": [{"number": 6}], "n": 1}]': "the keys “n”, “bets”",
    "Roll,Total\n1,6\n2,7\n,\nSevens,2": "the line “Sevens,2”; the column “Roll”",
}
CLEAN = [
    "2,4\n3,4",
    "Mike: 6, 8, 7 out\nSue\n5 9 7",
    "Die 1,Die 2,Total\n3,4,7",
    "Shooter,Rolls\nAl,6 8 7",
    "Totals:\n6\n8\n-----",
    "Starting point: 6\n5,3",
    "- 6 8 7\n- Rolls: 5 9 7",
    "# Read as: totals\n4, 4",
    drafted("Hours: 3\nMike: 6, pressed the 6, 7 out"),
    "Marked: 6, 7 out  # Mike: 6, pressed the 6, 7 out",
    next(FIXTURES.glob("receipt*")).read_text("utf-8"),
]


@pytest.mark.parametrize("text", LISTED)
def test_what_is_left_out_is_listed_in_the_players_words(text):
    assert listed(text) == LISTED[text]


@pytest.mark.parametrize("text", CLEAN)
def test_a_clean_list_has_nothing_listed(text):
    assert listed(text) == ""


def test_lines_that_are_answered_from_the_cache_are_counted(monkeypatch):
    monkeypatch.setattr("craps_web.files.text.PIECE_SIZE", 1000)
    monkeypatch.setattr("craps_web.rolls.text.BLOCK_SIZE", 1000)
    text = "6 8 7\n" * 1000 + "6 8 7 # nice\ncold table\n8:15 5 7 +25\n" * 900
    counts = finished(text).ledger.left_out.counts
    assert counts == dict.fromkeys(
        [Omission.COMMENT, Omission.LINE, Omission.TIME, Omission.MONEY], 900
    )


def test_a_draft_of_counted_lines_has_nothing_to_ask():
    text = "".join(f"{n},{n % 6 + 1},4\n" for n in range(1, 13))
    assert drafted(text) == text


def test_a_key_that_first_appears_far_down_is_listed(monkeypatch):
    monkeypatch.setattr("craps_web.files.text.PIECE_SIZE", 1000)
    monkeypatch.setattr("craps_web.rolls.text.BLOCK_SIZE", 1000)
    objects = [{"total": 7}] * 900 + [{"total": 7, "reroll": 6}]
    assert listed("\n".join(map(json.dumps, objects))) == "the key “reroll”"


#: Each text is scored at once, because it has evidence that its other numbers are not rolls.
DROPPED = {
    "1: 6 8 7\n2: 5 7\n1: 4 7\n2: 9 7": "6 8 7 5 7 4 7 9 7",
    "1. 6 8\n2. a break\n# 3. 4 4\n4. 7": "6 8 7",
    "6: 3-4\n9: 2-2": "[3,4] [2,2]",
    "6 8 7 // nice one\nShooter # 2: 5 7 # and 9": "6 8 7 5 7",
    "6 8 7 $44\n5 9 5 $10": "6 8 7 5 9 5",
    "6 $100\n8 $110\n7 $90": "6 8 7",
    "6 8 7\n5 wins, 3 losses": "6 8 7",
    "Winner!\n6 8 6\nmade the point\n7\nYou win\n5 7\nloser\n2\ncraps": "6 8 6 7 5 7 2",
    "6 8\nlove playing craps\nhit the ATM\nwon $20\n7": "6 8 7",
    "6-8-5-7\n6-7": "6 8 5 7 6 7",
    "Point,Rolls\n6,6 8 6\n4,7 4 9 7": "6 8 6 7 4 9 7",
    "Point,Total\n,6\n6,8\n6,7\n,4": "6 8 7 4",
}
#: Each text raises a question, and is listed with the expected guess.
ASKED = {
    "1. 6 8 7\n2. 5 7\n6: 8 6\n3. 4 7": "6 8 7 5 7 6 8 6 4 7",
    "1. 6 8 7\n3. 5 7": "6 8 7 5 7",
    "6 8 7 // 5 9 7": "6 8 7 5 9 7",
    "6 8 7\n6 8 $12\n9 4 $30": "6 8 7 9 4",
    "6 8\nhit it\n9 5\nWinner\n7": "6 8 6 9 5 9 7",
    "8, hard 8 (4-4), 5, 7": "8 [4,4] 5 7",
    "6 8 5 9\nsevened\n4 9": "6 8 5 9 7 4 9",
    "6 8 9 7 +10\n4 7 -10": "6 8 9 7 4 7",
    "6 8 7\nscratch that last one\n5 7": "6 8 7 5 7",
    "6 8\npair of sixes\n7": "6 8 [6,6] 7",
    "6 8 7\ncraps out\n5 7": "6 8 7 5 7",
    "7\nmade the point\n5 7": "7 5 7",
    "6-7\n9-4-9": "6 7 9 4 9",
    "rolled 3\nrolled 4\nrolled 1\nrolled 6": "[3,4] [1,6]",
    "Die: 3\nDie: 4\nDie: 2\nDie: 6\nDie: 5\nDie: 5": "[3,4] [2,6] [5,5]",
}


@pytest.mark.parametrize("text", DROPPED)
def test_with_evidence_it_is_dropped(text):
    assert spelled(read(text)) == DROPPED[text]


@pytest.mark.parametrize("text", ASKED)
def test_without_evidence_it_is_asked_about(text):
    with pytest.raises(Unsettled):
        read(text)
    assert spelled(read(drafted(text))) == ASKED[text]


@pytest.mark.parametrize(
    ("text", "rolls"),
    [
        ("Point,Rolls\n6,8 5 6\n6,6\n,11\n4,9 7", "6 8 5 6 6 6 11 4 9 7"),
        ("Roll,Point\n8,6\n6,6\n9,4\n7,4", "6 8 6 4 9 7"),
    ],
)
def test_come_out_rolls_that_only_the_point_column_has(text, rolls):
    with pytest.raises(Unsettled, match="come-out"):
        read(text)
    assert spelled(read(text, answers={"come-out": "point"})) == rolls
    assert listed(text, **{"come-out": "rolls"}) == "the column “Point”"


@pytest.mark.parametrize("text", ["3\n4\n1\n6", "3\n4\n2\n6\n5\n5", "n,value\n1,3\n2,4\n3,1\n4,6"])
def test_one_die_on_each_line_is_asked_about(text):
    with pytest.raises(Unsettled, match="none is above 6"):
        read(text)
    assert spelled(read(text, "pairs")).startswith("[3,4] [")
    with pytest.raises(Unreadable, match="without its partner"):
        read(text.rpartition("\n")[0], "pairs")


PREFIXES = ["", "", "", "- ", "{n}. ", "{n}) ", "{k}: ", "#{k} ", "8:{n:02} ", "Roll {k}: "]
ENDINGS = ["", "", "", " # {k}", " // {k}", " ${k}", " // nice", " +{k}5", " #{k}", " # {k} # {n}"]


def odd_notes(rand):
    lines = as_notes(rand, hands_of(rand)).split("\n")[: rand.choice([2, 5, 30])]
    prefix = rand.choice(PREFIXES)
    for at, line in enumerate(lines):
        start = rand.choice(PREFIXES) if rand.random() < 0.05 else prefix
        end = rand.choice(ENDINGS) if rand.random() < 0.2 else ""
        numbers = {"n": at + 1, "k": rand.randint(2, 12)}
        lines[at] = start.format(**numbers) + line + end.format(**numbers)
    if rand.random() < 0.3:
        lines.insert(rand.randint(0, len(lines)), remark(rand))
    return "\n".join(lines)


@pytest.mark.parametrize("batch", range(2))
def test_every_number_is_scored_asked_about_or_listed(batch, monkeypatch):
    """Apart from shooters' names, these notes have nothing that may go unlisted."""
    monkeypatch.setattr(left_out, "MAX_EXAMPLES", 1000)
    monkeypatch.setattr(left_out, "_EXAMPLE_LENGTH", 1000)
    rand, scored = random.Random(batch), 0
    for _ in range(600):
        text = odd_notes(rand)
        try:
            ledger = finished(text).ledger
        except Unreadable:
            continue
        scored += 1
        examples = [example for some in ledger.left_out.examples.values() for example in some]
        for _, line, marks in ledger.shown:
            rest = list(line)
            for mark in marks:
                if mark.kind in (MarkKind.ROLL, MarkKind.SHOOTER):
                    rest[mark.start : mark.end] = " " * (mark.end - mark.start)
            told = " ".join(example for example in examples if example in line)
            assert set(re.findall(r"\d+", "".join(rest))) <= set(re.findall(r"\d+", told)), text
        marked = b"".join(mark.rolls for _, _, marks in ledger.shown for mark in marks)
        assert codes.totals(marked) == codes.totals(read(text))
    assert scored > 100
