"""Texts as players and their programs write them."""

import pytest

from craps_web.rolls.errors import Unsettled
from tests.support import drafted, read, spelled

READ = {
    "     [,1] [,2]\n[1,]    2    4\n[2,]    1    1": "[2,4] [1,1]",
    "[1]  7 11  2\n[13]  6  6": "7 11 2 6 6",
    "[6] 8 7": "6 8 7",
    "Oct 12\nMike: 6, 8, hard 8, 9, 7 out\nSue: yo, 8, 4-4, 5, 7-out": (
        "6 8 [4,4] 9 7 11 8 [4,4] 5 7"
    ),
    "Mike: 4-2, yo, hard 8, 5-4, 7out": "[4,2] 11 [4,4] [5,4] 7",
    "Mike: 6, 5, 7 out\nSue: 4, 6, 7 out": "6 5 7 4 6 7",
    "Mike: 6 5 7 out": "6 5 7",
    "May 5\nMike: 6 8 7": "6 8 7",
    "May 5, 2026\n6 8 7\nMay 6\n5 9 7": "6 8 7 5 9 7",
    "6 8 7\nbought in for 300\n5 9 7\nup 50\ncashed out 420": "6 8 7 5 9 7",
    "6 8 7 +25\n5 9 7 -$30": "6 8 7 5 9 7",
    "8:15 PM - 6\n8:16 PM - 8\n8:17 PM - 7": "6 8 7",
    "[12/10/24, 8:15 PM] Mike: 6 8 7\n[12/10/24, 8:19 PM] Mike: 5 9 7": "6 8 7 5 9 7",
    "2026-03-05T20:01:00Z 3 4\n2026-03-05T20:01:30Z 2 2": "[3,4] [2,2]",
    "time,d1,d2,bankroll\n20:01,3,4,1000\n20:02,2,2,1010": "[3,4] [2,2]",
    "Roll 1: 6\nRoll 2: 8\nRoll 3: 7": "6 8 7",
    "Shooter: Mike\nRolls: 6, 8, 7\nShooter: Sue\nRolls: 5, 9, 7": "6 8 7 5 9 7",
    "Mike\n6 8 7\n\nSue\n5 9 7": "6 8 7 5 9 7",
    "Shooter 1 - Mike: 6 8 7\nShooter 2 - Sue: 5 9 7": "6 8 7 5 9 7",
    "Come out: 6\nThen: 8, 5, 7": "6 8 5 7",
    "6 8 sevened out": "6 8 7",
    "6 > 8 > 7": "6 8 7",
    "6/8/7\n5/9/7": "6 8 7 5 9 7",
    "3 & 4\n2 & 2": "[3,4] [2,2]",
    "(3,4) (2,2) 7 out": "[3,4] [2,2] 7",
    "6\n8\n3-3\n7": "6 8 [3,3] 7",
    '{"rolls": [{"d1":3,"d2":4},{"d1":2,"d2":2}], "total": 2}': "[3,4] [2,2]",
    '{"total": 3, "rolls": [6,8,7]}': "6 8 7",
    '{"total": 3, "rolls": [{"total":6},{"total":8}]}': "6 8",
    '{"session": {"table": 4, "rolls": ["3-4","2-2"]}}': "[3,4] [2,2]",
    '[{"roll": 1, "value": 6},{"roll": 2, "value": 8},{"roll": 3, "value": 7}]': ("6 8 7"),
    '[{"roll": 6, "point": null},{"roll": 8, "point": 6},{"roll": 7, "point": 6}]': ("6 8 7"),
    '[{"dice": {"a": 3, "b": 4}, "total": 7},{"dice": {"a": 2, "b": 2}, "total": 4}]': (
        "[3,4] [2,2]"
    ),
    '[{"shooter":"Ann","rolls":[6,8,7]},{"shooter":"Bo","rolls":[5,9,7]}]': ("6 8 7 5 9 7"),
    '[{"shooter":"Ann","rolls":[[3,3],[3,4]]},{"shooter":"Bo","rolls":[[5,6]]}]': (
        "[3,3] [3,4] [5,6]"
    ),
    "[{'total': 7}, {'total': 4}]": "7 4",
    '[{"total": 7}, {"total": 4}]': "7 4",
    "6.00\n8.00\n7.00": "6 8 7",
    "6, 4-4": "6 [4,4]",
    '{"games":[{"id":2,"rolls":[4,7]},{"id":3,"rolls":[6,6]}]}': "4 7 6 6",
    '{"rolls":[[3,4,7],[2,2,4]]}': "[3,4] [2,2]",
    '{"total": 7}': "7",
    '{"total": 7}\n{"event":"bet","amount":5}\n{"total": 4}': "7 4",
    '{"die1":[3,2],"die2":[4,2]}': "[3,4] [2,2]",
    '{"1":[3,4],"2":[2,2]}': "[3,4] [2,2]",
    '[{"x":3,"y":4,"bets":[{"amount":5,"number":6}]},{"x":2,"y":2,"bets":[]}]': ("[3,4] [2,2]"),
    '[{"total":6,"bets":[{"amount":5,"number":6}]},{"total":8,"bets":[{"number":8}]}]': ("6 8"),
    "Roll,Total\n1,6\n2,8\nBreak\n3,7": "6 8 7",
    "Roll,Total\n1,6\n2,8\n\nSession 2\nRoll,Total\n1,7": "6 8 7",
    "Roll,Total,Notes\n1,6,pressed 6, 8\n2,8,\n3,7,out": "6 8 7",
    "Roll,Total,Point\n1,6,6\n2,8,6\n3,7 out,6": "6 8 7",
    "Shooter,Die 1,Die 2\nAnn,3,3\nAnn,3,4\nBo,5,6": "[3,3] [3,4] [5,6]",
    "Die A,Die B,Total\n3,4,7\n1,2,3": "[3,4] [1,2]",
    "Date,Roll\n3/4/2026,6\n3/4/2026,8\n3/4/2026,7": "6 8 7",
    "Roll\n4\n5\n6\n6": "4 5 6 6",
    "Total\n11\n12": "11 12",
    "Roll Total Bet\n1 6 10\n2 8 10\n3 7 5": "6 8 7",
    "Roll 1: 3 + 4 = 7\nPlayer wins\nRoll 2: 2 + 2 = 4\nPoint is 4": "[3,4] [2,2]",
    "Roll: 6\nBet: 10\nOdds: 5\nRoll: 7": "6 7",
    "Set,Total\n3V,6\n3V,8\nHardway,9": "6 8 9",
    "Dice set: 3V\n6 8 7": "6 8 7",
    "6 8 7 out\n7 11 4": "6 8 7 7 11 4",
    "Table 3: 6 8 7\nTable 4: 5 9 7": "6 8 7 5 9 7",
    "6 8 7\nDealer: Tom\n5 9 7\nMin $10, 3-4-5x": "6 8 7 5 9 7",
    "Sat 5/3\n6 8 7\nSun 5/4\n5 9 7": "6 8 7 5 9 7",
}
#: These texts are not plain, and the draft's suggestion for each is right.
DRAFTED = {
    "6 8 7\n10/12\n-5\n12/25\n9 7": "6 8 7 9 7",
    "Friday 10/12\nChris: 6 8 7\nJames: 5 9 7\nGus: 4 4 11": "6 8 7 5 9 7 4 4 11",
    "Odds: 3-4\nDice set: 3-3\nMike: 4-2 5-4 4-3\nHop: 5-4\nSue: 6-2 5-2": (
        "[4,2] [5,4] [4,3] [6,2] [5,2]"
    ),
    "Mike: 6 8 7\nPlace: 6, 8\nSue: 5 9 7\nField: 5\nPass line: 10": "6 8 7 5 9 7",
    "Mike 6 8 7\nJune 5-4 9 7\nSue 4 7": "6 8 7 [5,4] 9 7 4 7",
    "Mike - 6, 8, 7\nSue - 5, 9, 7": "6 8 7 5 9 7",
    "Mike — 4-2, 5-4, 7 out\nSue — 6-2, 5-2": "[4,2] [5,4] 7 [6,2] [5,2]",
    "6 8 7\nwaited 10 minutes\n5 9 7\nleft at 9pm": "6 8 7 5 9 7",
    "6 8 7\nmoved to table 4\n5 9 7": "6 8 7 5 9 7",
    "6 (point) 8 9 6 (winner) 5 7 (out)": "6 8 9 6 5 7",
    "Roll 6\nRoll 8\nRoll 7": "6 8 7",
    "Mike (12 rolls): 6 8 7\nSue (3): 5 9 7": "6 8 7 5 9 7",
    "Mike rolled 6 8 7\nSue rolled 5 9 7": "6 8 7 5 9 7",
    "Mike rolled a 6\nMike rolled an 8\nMike rolled a 7": "6 8 7",
    "Come out 6, then 8 5 7": "6 8 5 7",
    "6* 8 6* 5 7": "6 8 6 5 7",
    "6,8,7 W\n5,9,7 L": "6 8 7 5 9 7",
    "6 8 7 SO\n2 craps 5 7 craps 12 4": "6 8 7 2 5 7 12 4",
    "Craps\n6-6 craps 3-4": "[6,6] [3,4]",
    "6, 8, (3,3), 9, 7": "6 8 [3,3] 9 7",
    "Ann: 6\nAnn: 7\nCharles: 7\nLucas: 4": "6 7 7 4",
    "The dice show 3 and 4\nThe dice show 2 and 2": "[3,4] [2,2]",
    "Roll: 6, Bet: 10\nRoll: 7, Bet: 5": "6 7",
    "Ann: 6\nAnn: 8\nTip: 5\nAnn: 7": "6 8 7",
    "Mary Ann: 6 8 7\nO'Neil: 5 9 7\nJosé: 4 7\nme: 11 4": "6 8 7 5 9 7 4 7 11 4",
    "Mike: 6 8 7 Sue: 5 9 7": "6 8 7 5 9 7",
    "Mike: 6, 8,\n5, 7 out\nSue: 5, 9, 7 out": "6 8 5 7 5 9 7",
}
DRAFTED |= dict.fromkeys(
    [
        "Roll 1: 2,4\nRoll #2: 1,1\nRoll 3 - 5,6",
        "Roll 1 2,4\nRoll 2 1,1\nRoll 3 5,6",
        "2,4 point\n1,1 nothing\n5,6 yo",
        "2,4 point is 6\n1,1 (lost $5)\n5,6 # eleven, 5,5 was cocked",
        "Ann: 2,4\nAnn: 1,1\nBo: 5,6",
        "Vegas trip 3/4\n2,4\n1,1\n5,6",
        "March 3, 2024\n2,4\n\n2024-03-05\n1,1\n5,6\nWins: 2\nScore: 3-2",
        "Die 1: 2\nDie 2: 4\nTotal: 6\nDie 1: 1\nDie 2: 1\nTotal: 2\nDie 1: 5\nDie 2: 6\nTotal: 11",
        "Dice: 2 4\nTotal: 6\nDice: 1 1\nTotal: 2\nDice: 5 6\nTotal: 11",
        "Come out roll: 2 + 4 = 6\nYou rolled 1 + 1 = 2\nYou rolled 5 + 6 = 11\n"
        "So you rolled an 11",
    ],
    "[2,4] [1,1] [5,6]",
)
#: These texts raise a question, and are listed with the line that it is about.
ASKED = [
    ('[{"total": 7}, {"total": null}, {"total": 4}]', 1),
    ("Mike: 6 8 7\nFavourites: 4, 10\nSue: 5 9 7", 2),
    ("Roll: 6\nLuck: 5\nRoll: 8\nLuck: 2", 2),
    ("Shooter,Total\nAnn,6\nodds,5\nAnn,7", 3),
    ("Result,Total\nwins,7\ncount,2\npoint,4", 3),
    ("Die 1,Die 2,Result\n3,4,7\n2,2,5\n1,1,9", 3),
    ('[{"dice":[3,4,5]},{"dice":[2,2,6]}]', 1),
    ("Mike: 6 8 7\nMay 5 9 7\nSue: 4 7", 2),
    ("Mike: 6 8\nMay 5\nSue: 4 7", 1),
    ("6 8\nMay 5\n4 7 9", 2),
    ("6 8 7 (pressed the 6)\n5 9 7", 1),
    ("6 8 7 (3)\n5 9 7", 1),
    ("six, eight, seven", 1),
    ("Point: 6\nRolls: 8 5 7", 1),
    ("Rolls: 3\n6 8 7", 1),
    ("6 8 5 PSO", 1),
    ("6 8 5\nout", 2),
    ("6. 8. 7. 5. 9.", 1),
    ("first shooter....6...8...7\n5 9 7", 1),
    ("3x4\n2x2", 1),
    ("6 8 3,3 9 7", 1),
    ('{"3,7"}', 1),
    ('[{"total": 7}, {"total": 4}, {"total": 13}]', 1),
    ('[{"total": 7}, 9, {"total": 4}]', 1),
    ("6 8 7\n7 out\n11\n7\n7 out", 5),
    ("6 8 4-4 hard 8 7", 1),
    ("5/3\n6 8 7\n5/4\n5 9 7", 1),
    ("6 8 7\n11-7\n5 9 7", 2),
    ("6 8 7\n3-4\n5 9 7", 2),
    ("6 8 7\nRoom 1204\n5 9 7\nFlight 7", 4),
    ("Point 6: 8 9 6\nPoint 5: 4 7", 1),
    ("6 8 7\nThe point is 9.\n5 7", 2),
    ("6 8 7\nStarting point: 6\n5 7", 2),
    ("Ann: 6 8 7\nBo: 11\nCy: 4", 2),
    ("Nina\n6 8 7", 1),
    ("Ann: 6 8 7\nCoffees: 7", 2),
    ("Ann: 6 8 7\nBo: 8 8 7", 2),
    ("Ann: 6 8 7\nmy own favourites: 6, 8, 7", 2),
    ("3 Point Molly\n6 8 7", 1),
    ("You rolled a 2 and a 4 for a total of 6\n25\n25\nYou rolled a 1 and a 1 for a total of 2", 2),
    ("You rolled a 2 and a 4 for a total of 6\n5\nYou rolled a 1 and a 1 for a total of 2", 2),
]
#: Questions about a whole text, with the answers that they take.
WHOLE = {
    "6,10\n8,10\n7,5\n9,5\n5,10": ["totals"],
    "1,3,4,7\n2,4,4,8\n3,5,6,11": ["rest", "all"],
    '[{"total": 7}, {"sum": 9}, {"total": 4}]': ["total", "sum", "all", "columns"],
    '{"ann":[6,8,7],"bo":[5,9,7]}': ["ann", "bo", "all", "columns"],
    "Die 1,Die 2,Die 3\n3,4,5\n1,2,3": ["Die 1+Die 2"],
    "Wurf;Summe\n1;6\n2;8\n3;7": ["Summe"],
}


@pytest.mark.parametrize("text", READ)
def test_what_is_plain_is_read(text):
    assert spelled(read(text)) == READ[text]


@pytest.mark.parametrize("text", DRAFTED)
def test_what_is_not_is_drafted(text):
    with pytest.raises(Unsettled):
        read(text)
    assert spelled(read(drafted(text))) == DRAFTED[text]


@pytest.mark.parametrize(("text", "line"), ASKED)
def test_what_could_be_a_roll_is_asked(text, line):
    with pytest.raises(Unsettled) as asked:
        read(text)
    assert asked.value.problems[0].line == line


@pytest.mark.parametrize("text", WHOLE)
def test_a_question_about_the_whole_text(text):
    with pytest.raises(Unsettled) as asked:
        read(text)
    assert list(asked.value.problems[0].options) == WHOLE[text]


def test_a_long_count_of_lines_needs_no_question():
    assert spelled(read("".join(f"{n}\t3\t4\n" for n in range(1, 13)))) == " ".join(["[3,4]"] * 12)
