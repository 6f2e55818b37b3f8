import json
import re
from contextlib import suppress
from itertools import product

import crapssim
import pytest

from craps_web import Craps
from craps_web.engine import codes
from craps_web.files.text import split_text
from craps_web.rolls.draft import Draft
from craps_web.rolls.errors import NoRolls, Unreadable, Unsettled
from craps_web.rolls.reader import RollReader
from craps_web.rolls.tokens import OFF
from craps_web.scoring.score import Score
from tests.support import CASES, ROOT, read, spelled

LISTS = json.loads((CASES / "roll-lists.json").read_text("utf-8"))["cases"]
NOTES = json.loads((CASES / "real-notes.json").read_text("utf-8"))["cases"]


@pytest.mark.parametrize("case", LISTS, ids=lambda case: case["name"])
def test_case(case):
    if "error_mentions" in case:
        with pytest.raises(Unreadable) as refusal:
            read(case["text"])
        assert all(word.lower() in str(refusal.value).lower() for word in case["error_mentions"])
    else:
        score = Score()
        score.add(read(case["text"]))
        assert (score.wins, score.losses, score.open_point) == (
            case["wins"],
            case["losses"],
            case["open_point"],
        )


def figures_of(rolls):
    score = Score()
    score.add(rolls)
    return score.rolls, score.wins, score.losses, score.open_point


class Marking(Draft):
    """A player who marks each line in doubt with the next of these choices."""

    def __init__(self, text, answers, choices):
        super().__init__(split_text(text), answers)
        self.choices, self.offered = iter(choices), []

    def choose(self, draft_line):
        marks = [{OFF, token.state_as_roll} for token in draft_line.tokens]
        self.offered.append(sorted(map("".join, product(*marks))))
        return next(self.choices, draft_line.suggested)


def within_reach(text, answers):
    """Yield the figures for every set of answers and choices, starting with the suggested one."""
    try:
        yield figures_of(b"".join(first := Marking(text, answers, ())))
    except Unsettled as unsettled:
        problem = unsettled.problems[0]
        for answer in problem.options:
            yield from within_reach(text, answers | {problem.topic: answer})
        return
    for choices in product(*first.offered):
        with suppress(NoRolls):
            yield figures_of(b"".join(Marking(text, answers, choices)))


@pytest.mark.parametrize("case", NOTES, ids=lambda case: case["name"])
def test_real_notes(case):
    right = tuple(map(case.get, ("rolls", "wins", "losses", "open_point")))
    try:
        figures = figures_of(read(case["text"]))
    except Unreadable:
        assert case.get("error") or (case["may_ask"] and right in within_reach(case["text"], {}))
    else:
        assert figures == right


@pytest.mark.parametrize(
    ("rolls", "difference"),
    [
        (["2,4", "1,1", "3,4", "2,4"], -1),
        (["6,1", "1,1", "5,6", "5,5", "2,3", "6,4", "2,3", "1,4"], 3),
        (["1,1"], -1),
        (["1,1", "3,4"], 0),
        (["3, 4"] * 60, 60),
        ([], 0),
    ],
)
def test_difference(rolls, difference):
    assert Craps().difference(rolls) == difference


@pytest.mark.parametrize("roll", ["3,7", "7", "1,1 3,4", "", None, (3, 4)])
def test_difference_names_a_bad_roll(roll):
    with pytest.raises(ValueError, match="Roll 2"):
        Craps().difference(["1,1", roll])


PAIRS = [
    "2;4\n1;1\n5;6",
    "2 + 4\n1 + 1\n5 + 6",
    "2/4 1/1 5/6",
    "2:4 1:1 5:6",
    "2 4, 1 1, 5 6",
    "2, 4; 1, 1; 5, 6",
    "2, 4 1, 1 5, 6",
    "2-4,1-1,5-6",
    "2,4 | 1,1 | 5,6",
    "2,4 -> 1,1 -> 5,6.",
    "2 4 1 1 5 6",
    "2,4,1,1,5,6",
    "2 and 4\n1 and 1\n5 and 6",
    "['2,4', '1,1', '5,6']",
    'String[] rolls = {"2,4",\n  "1,1",\n  "5,6"};',
    '"2","4"\n"1","1"\n"5","6"',
    "[[2,4],[1,1],[5,6]]",
    "[\n  [\n    2,\n    4\n  ],\n  [\n    1,\n    1\n  ],\n  [\n    5,\n    6\n  ]\n]",
    '{\n    "rolls": [\n        [\n            2,\n            4\n        ],\n'
    "        [\n            1,\n            1\n        ],\n        [\n            5,\n"
    "            6\n        ]\n    ]\n}",
    '[\n {\n  "die1": 2,\n  "die2": 4\n },\n {\n  "die1": 1,\n  "die2": 1\n },\n {\n'
    '  "die1": 5,\n  "die2": 6\n }\n]',
    '{"d1": 2, "d2": 4, "total": 6}\n{"d1": 1, "d2": 1, "total": 2}\n'
    '{"d1": 5, "d2": 6, "total": 11}',
    "⚁ ⚃\n⚀ ⚀\n⚄ ⚅",
    "- 2,4\n- 1,1\n* 5,6",
    "1) 2-4\n2) 1-1\n3) 5-6",
    "1.2,4\n2.1,1\n3.5,6",
    "#1 2,4\n#2 1,1\n#3 5,6",
    "2,4,6\n1,1,2\n5,6,11",
    "2+4=6\n1+1=2\n5+6=11",
    "2-4 (6)\n1-1 (2)\n5-6 (11)",
    "6 (2,4)\n2 (1,1)\n11 (5,6)",
    "Die 1: 2, Die 2: 4, Total: 6\nDie 1: 1, Die 2: 1, Total: 2\nDie 1: 5, Die 2: 6, Total: 11",
    "20:01 2,4\n20:02 1,1\n8:03 pm 5,6",
    "2024-03-05 20:01:00,2,4\n2024-03-05 20:02:00,1,1\n2024-03-05 20:03:00,5,6",
    "Session 1\n2,4\n1,1\nSession 2\n5,6\n-----\nTotal: 3 rolls",
    "2.0,4.0\n1.0,1.0\n5.0,6.0",
    "n,d1,d2\n#REF!,2,4\n# 3,3\n2,1,1\n3,5,6",
    "array([[2, 4],\n       [1, 1],\n       [5, 6]], dtype=int32)",
    '{"n": 1, "dice": [2, 4], "sum": 6}\n{"n": 2, "dice": [1, 1]}\n{"n": 3, "dice": [5, 6]}',
    "[1] 2 4\n[1] 1 1\n[1] 5 6",
    "Dice set: 3-3\n2|4\n1|1\n5|6",
    "x,y\n2,4\n1,1\n5,6",
    "Würfel 1;Würfel 2\n2;4\n1;1\n5;6",
    'sep=;\nRoll #;First die;Second die;Notes\n1;2;4;"a;\nb"\n;;;\n2;1,0;1.0;\n'
    "3;5;6;yo\nTotal;8;11;",
    "My log,,\n,,\nd1,d2,sum\n2,4,6\n1,1,2\nd1,d2,sum\n5,6,11\n,,0",
    ",die_1,die_2\n0,2.0,4.0\n1,1.0,1.0\n2,5.0,6.0",
    "Roll Die 1 Die 2 Total\n1 2 4 6\n2 1 1 2\n3 5 6 11",
    "| Roll | Red | White |\n|---|---|---|\n| 1 | 2 | 4 |\n| 2 | 1 | 1 |\n| 3 | 5 | 6 |",
    "Roll 1,Roll 2\n2,4\n1,1\n5,6",
    "Time\tRoll\tTotal\tResult\n8:01\t2-4\t6\tpoint\n8:02\t1-1\t2\t\n8:03\t5-6\t11\t",
    "dice,bet\n24,10\n11,10\n56,5",
    "Dice\n2,4\n1,1\n5,6",
    "Shooter,Rolls\nAnn,2-4 1-1\nBo,5-6",
    "Dice out! (roll 1, shooter 1)\nShooter rolled 6 (2, 4)\nPoint is On (6)\n"
    "Shooter rolled 2 (1, 1)\n"
    "Player 0: Bankroll=95.0, Bets=[Place(6, amount=6.0)]\n"
    "Shooter rolled 11 [5, 6]",
]

TOTALS = [
    "6 8 7 11 4",
    "6-8-7-11-4",
    "6, 8,7 11; 4.",
    "6\n8\n7\n11\n4",
    "6.0\n8.0\n7.0\n11.0\n4.0",
    "06 08 07 11 04",
    "6E 8h 7 11 H4",
    "6 8 7 seven out\n11 4",
    "6,8,7,,,\n11,4,,,,",
    "1. 6\n2. 8\n3. 7\n4. 11\n5. 4",
    "1: 6 8 7\n2: 11 4",
    "Roll,Total\n1,6\n2,8\n3,7\n4,11\n5,4",
    "Shooter,Roll,Point\n1,6,\n1,8,6\n1,7,6\n2,11,\n2,4,",
    "Roll\tResult\tBet\n1\t6\t10\n2\t8\t10\n3\t7\t5\n4\t11\t5\n5\t4\t5",
    "Shooter,Roll 1,Roll 2,Roll 3\n1,6,8,7\n2,11,4,",
    "Total\n6\n8\n7\n11\n4",
    "Rolled: 6 8 7 11 4",
    '{"seed": 7, "rolls": [6,8,7,11,4], "wins": 2}',
    "[np.int64(6), np.int64(8), np.int64(7), np.int64(11), np.int64(4)]",
    "Shooter,Rolls,Total\nMike,6 8 7,3\nSue,11 4,2",
    "Shooter,Come Out,Roll 1,Roll 2\nMike,6,8,7\nSue,11,4,\n\nSevens,2",
    "Vegas, rolls\n6,8,7\n11,4",
    "My rolls Friday\n6 8 7\n11 4",
    "1. 6\n2. 8\n3. 7\n11 4",
]


@pytest.mark.parametrize("text", PAIRS)
def test_ways_to_write_pairs(text):
    assert spelled(read(text)) == "[2,4] [1,1] [5,6]"


@pytest.mark.parametrize("text", TOTALS)
def test_ways_to_write_totals(text):
    assert spelled(codes.without_faces(read(text))) == "6 8 7 11 4"


@pytest.mark.parametrize(
    ("text", "line", "named"),
    [
        ("1,1\n3,7", 2, "3,7"),
        ('{"3,7"}', 1, "3,7"),
        ('{"2,4","abc","1,1"}', 1, "abc"),
        ('{"2,4","abc"}', 1, "abc"),
        ("2,4\n2,x\n1,1", 2, "2,x"),
        ("2,4\n2,four\n1,1", 2, "four"),
        ("2,4\n3,\n1,1", 2, "partner"),
        ("NaN,1\n2,4\n1,1", 1, "NaN"),
        ("#DIV/0!,1\n2,4\n1,1", 1, "#DIV"),
        ("6\n#N/A\n7", 2, "#N/A"),
        ("about 6,1\n2,4\n1,1", 1, "about"),
        ("2,4\n3,oops\n1,1", 2, "oops"),
        ("3,oops\n2,4\n1,1", 1, "oops"),
        ("2,4\n3 whoa\n1,1", 2, "whoa"),
        ("2,4\n3,-4\n1,1", 2, "-4"),
        ("2,4\n3.4\n1,1", 2, "decimal"),
        ("2,4\n11\n3,3", 2, "11"),
        ("2,4\n?\n1,1", 2, "?"),
        ("2,4 1,1 3 5,6", 1, "partner"),
        ("24 11 37 56", 1, "37"),
        ("⚁⚃ ⚀ ⚄⚅", 1, "“⚀”"),
        ("4-Feb\n5-6\n1-1", 1, "spreadsheet"),
        ("5-6\n2/4/2026\n1-1", 2, "spreadsheet"),
        ("2+4=6\n1+1=3", 2, "make 2"),
        ("2,4,6\n1,1,2\n3,3,6\n5,6,10", 4, "make 11"),
        ("6 8 1 7 9", 1, "“1”"),
        ("6 8 13 7", 1, "13"),
        ("6 7H 8 9", 1, "7H"),
        ("6,8,7\n9,$4,5,6,7", 2, "$4"),
        ("6\n8\npoint 9\n4", 3, "point 9"),
        ("6 8 7\n\nSue: 4 10 4\n\n5 9 7", 3, "Sue"),
        ("6 8 oops 5 7", 1, "oops"),
        ("6 8 9 seven", 1, "seven"),
        ("6\n8 press it\n7", 2, "8 press it"),
        ("6\nseven\n8", 2, "seven"),
        ("6 8 7\nBo 5 9 7\n4 4 7", 2, "Bo 5 9 7"),
        ("d1,d2\n2,4\n3,\n1,1", 3, "partner"),
        ("d1,d2\n2,4\n3,4,5\n1,1", 3, "more cells"),
        ("n,d1,d2,total\n1,2,4,6\n2,,,7", 3, "missing"),
        ("n,total\n1,6\n2,x\n3,7", 3, "x"),
        ("n,dice\n1,2-4\n2,4-Feb\n3,1-1", 3, "spreadsheet"),
        ('d1,d2,note\n2,4,"open\n1,1,\n3,4,', 2, "quote"),
        ("You rolled a 3 and a 9 for a total of 12", 1, "1 to 6"),
        ("[4,3] 7 you win\n[4,2] point=6 [6,2][5] 6 you win", 2, "[5]"),
        ("[4,3] 8 you win", 1, "disagrees"),
        ("You rolled 2 + 4 = 6\nComputer rolls 3 + 4 = 8", 2, "make 7"),
    ],
)
def test_what_looks_like_a_roll_is_never_skipped(text, line, named):
    with pytest.raises(Unreadable) as refusal:
        read(text)
    (problem,) = refusal.value.problems
    assert (problem.line, named in problem.message) == (line, True)


def test_the_first_several_errors_come_together():
    with pytest.raises(Unreadable) as refusal:
        read("1,1\n1,1\n3,7\n" * 50)
    assert [problem.line for problem in refusal.value.problems] == list(range(3, 25, 3))


def test_the_users_choice_settles_an_open_reading():
    with pytest.raises(Unsettled, match=r"pairs.*totals"):
        read("4 5 6 6")
    assert spelled(read("4 5 6 6", "pairs")) == "[4,5] [6,6]"
    assert spelled(read("4 5 6 6", "totals")) == "4 5 6 6"
    assert spelled(read("3,4", "totals")) == "3 4"
    assert spelled(read("d1,d2\n3,4", "totals")) == "[3,4]"
    assert spelled(read("3-4 5-6", "totals")) == "[3,4] [5,6]"


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Ann,Bo\n6,9\n8,7\n7,4", "no column"),
        ("Shooter,Rolls,Points\nAnn,8,1\nBo,4,0\nCy,11,2", "may only count"),
        ("Total,Frequency\n2,1\n3,4\n4,2", "counts each total"),
        ("Roll,Total,Roll,Total\n1,6,3,11\n2,2,4,8", "more than one column"),
    ],
)
def test_a_table_whose_rolls_cannot_be_told_is_not_guessed(text, why):
    with pytest.raises(Unreadable, match=why):
        read(text)


def test_the_point_that_a_log_begins_on_is_no_roll():
    reader = RollReader(split_text("Starting point: 6\n5,3\nThe point is 6.\n4,2"), {})
    assert (spelled(b"".join(reader)), reader.ledger.first_point) == ("[5,3] [4,2]", 6)


def test_what_crapssim_prints(capsys):
    table = crapssim.Table(seed=3)
    table.add_player(bankroll=2000, strategy=crapssim.strategy.examples.IronCross(10))
    table.run(max_rolls=60, verbose=True)
    text = capsys.readouterr().out
    thrown = re.findall(r"rolled \d+ \((\d), (\d)\)", text)
    assert (spelled(read(text)), len(thrown)) == (" ".join(f"[{a},{b}]" for a, b in thrown), 60)


def test_no_possessive_group():
    """Python 3.11.2, which Debian 12 ships, matches possessive groups wrongly."""
    for path in (ROOT / "craps_web").rglob("*.py"):
        assert not re.findall(
            r"(?<!\\)\)(?:[*+?]|\{+[\d,]+\}+)\+|\(\?>", path.read_text("utf-8")
        ), path
    assert spelled(read("Mike (12 rolls): 6 8 7")) == "6 8 7"
