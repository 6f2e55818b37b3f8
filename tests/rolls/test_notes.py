"""Texts as players and their programs write them."""

import pytest

from craps_web.rolls.errors import Unsettled
from tests.support import outcomes, read, spelled

READ = {
    "Oct 12\nMike: 6, 8, hard 8, 9, 7 out\nSue: yo, 8, 4-4, 5, 7-out": (
        "6 8 [4,4] 9 7 11 8 [4,4] 5 7"
    ),
    "Mike: 4-2, yo, hard 8, 5-4, 7out": "[4,2] 11 [4,4] [5,4] 7",
    "Mike: 6, 5, 7 out\nSue: 4, 6, 7 out": "6 5 7 4 6 7",
    "Mike: 6 5 7 out": "6 5 7",
    "Friday 10/12\nChris: 6 8 7\nJames: 5 9 7\nGus: 4 4 11": "6 8 7 5 9 7 4 4 11",
    "Odds: 3-4\nDice set: 3-3\nMike: 4-2 5-4 4-3\nHop: 5-4\nSue: 6-2 5-2": (
        "[4,2] [5,4] [4,3] [6,2] [5,2]"
    ),
    "Mike: 6 8 7\nPlace: 6, 8\nSue: 5 9 7\nField: 5\nPass line: 10": "6 8 7 5 9 7",
    "Mike 6 8 7\nJune 5-4 9 7\nSue 4 7": "6 8 7 [5,4] 9 7 4 7",
    "May 5\nMike: 6 8 7": "6 8 7",
    "May 5, 2026\n6 8 7\nMay 6\n5 9 7": "6 8 7 5 9 7",
    "Mike - 6, 8, 7\nSue - 5, 9, 7": "6 8 7 5 9 7",
    "Mike — 4-2, 5-4, 7 out\nSue — 6-2, 5-2": "[4,2] [5,4] 7 [6,2] [5,2]",
    "6 8 7\nbought in for 300\n5 9 7\nup 50\ncashed out 420": "6 8 7 5 9 7",
    "6 8 7\nwaited 10 minutes\n5 9 7\nleft at 9pm": "6 8 7 5 9 7",
    "6 8 7\nmoved to table 4\n5 9 7": "6 8 7 5 9 7",
    "6 (point) 8 9 6 (winner) 5 7 (out)": "6 8 9 6 5 7",
    "6 8 7 +25\n5 9 7 -$30": "6 8 7 5 9 7",
    "8:15 PM - 6\n8:16 PM - 8\n8:17 PM - 7": "6 8 7",
    "[12/10/24, 8:15 PM] Mike: 6 8 7\n[12/10/24, 8:19 PM] Mike: 5 9 7": "6 8 7 5 9 7",
    "2026-03-05T20:01:00Z 3 4\n2026-03-05T20:01:30Z 2 2": "[3,4] [2,2]",
    "time,d1,d2,bankroll\n20:01,3,4,1000\n20:02,2,2,1010": "[3,4] [2,2]",
    "Roll 1: 6\nRoll 2: 8\nRoll 3: 7": "6 8 7",
    "Roll 6\nRoll 8\nRoll 7": "6 8 7",
    "Roll 1\n6\nRoll 2\n8\nRoll 3\n7": "6 8 7",
    "Shooter: Mike\nRolls: 6, 8, 7\nShooter: Sue\nRolls: 5, 9, 7": "6 8 7 5 9 7",
    "Mike\n6 8 7\n\nSue\n5 9 7": "6 8 7 5 9 7",
    "Shooter 1 - Mike: 6 8 7\nShooter 2 - Sue: 5 9 7": "6 8 7 5 9 7",
    "Mike (12 rolls): 6 8 7\nSue (3): 5 9 7": "6 8 7 5 9 7",
    "Mike rolled 6 8 7\nSue rolled 5 9 7": "6 8 7 5 9 7",
    "Mike rolled a 6\nMike rolled an 8\nMike rolled a 7": "6 8 7",
    "Come out: 6\nThen: 8, 5, 7": "6 8 5 7",
    "Come out 6, then 8 5 7": "6 8 5 7",
    "6* 8 6* 5 7": "6 8 6 5 7",
    "6,8,7 W\n5,9,7 L": "6 8 7 5 9 7",
    "6 8 sevened out": "6 8 7",
    "6 8 7 SO\n2 craps 5 7 craps 12 4": "6 8 7 2 5 7 12 4",
    "Craps\n6-6 craps 3-4": "[6,6] [3,4]",
    "6 > 8 > 7": "6 8 7",
    "6/8/7\n5/9/7": "6 8 7 5 9 7",
    "3 & 4\n2 & 2": "[3,4] [2,2]",
    "(3,4) (2,2) 7 out": "[3,4] [2,2] 7",
    "6, 8, (3,3), 9, 7": "6 8 [3,3] 9 7",
    "6\n8\n3-3\n7": "6 8 [3,3] 7",
    "3-4\n8\n5-2\n9\n6-1\n10": "[3,4] 8 [5,2] 9 [6,1] 10",
    '{"rolls": [{"d1":3,"d2":4},{"d1":2,"d2":2}], "total": 2}': "[3,4] [2,2]",
    '{"total": 3, "rolls": [6,8,7]}': "6 8 7",
    '{"total": 3, "rolls": [{"total":6},{"total":8}]}': "6 8",
    '{"session": {"table": 4, "rolls": ["3-4","2-2"]}}': "[3,4] [2,2]",
    '[{"roll": 1, "value": 6},{"roll": 2, "value": 8},{"roll": 3, "value": 7}]': "6 8 7",
    '[{"roll": 6, "point": null},{"roll": 8, "point": 6},{"roll": 7, "point": 6}]': "6 8 7",
    '[{"dice": {"a": 3, "b": 4}, "total": 7},{"dice": {"a": 2, "b": 2}, "total": 4}]': (
        "[3,4] [2,2]"
    ),
    '[{"shooter":"Ann","rolls":[6,8,7]},{"shooter":"Bo","rolls":[5,9,7]}]': "6 8 7 5 9 7",
    '[{"shooter":"Ann","rolls":[[3,3],[3,4]]},{"shooter":"Bo","rolls":[[5,6]]}]': (
        "[3,3] [3,4] [5,6]"
    ),
    "[{'total': 7}, {'total': 4}]": "7 4",
    '[{"total": 7}, {"total": 4}]': "7 4",
    "6.00\n8.00\n7.00": "6 8 7",
    "6, 4-4": "6 [4,4]",
    "Max: 6 8 7\nMin: 5 7\nSun: 4 7": "6 8 7 5 7 4 7",
    "Mike: 6 8 7\nHard 8: 5\nSue: 5 9 7": "6 8 7 5 9 7",
    "Ann: 6\nAnn: 7\nCharles: 7\nLucas: 4": "6 7 7 4",
    '{"games":[{"id":2,"rolls":[4,7]},{"id":3,"rolls":[6,6]}]}': "4 7 6 6",
    '{"rolls":[[3,4,7],[2,2,4]]}': "[3,4] [2,2]",
    '{"total": 7}': "7",
    '{"total": 7}\n{"event":"bet","amount":5}\n{"total": 4}': "7 4",
    '{"die1":[3,2],"die2":[4,2]}': "[3,4] [2,2]",
    '{"1":[3,4],"2":[2,2]}': "[3,4] [2,2]",
    '[{"x":3,"y":4,"bets":[{"amount":5,"number":6}]},{"x":2,"y":2,"bets":[]}]': "[3,4] [2,2]",
    '[{"total":6,"bets":[{"amount":5,"number":6}]},{"total":8,"bets":[{"number":8}]}]': "6 8",
    "Roll,Total\n1,6\n2,8\nBreak\n3,7": "6 8 7",
    "Roll,Total\n1,6\n2,8\n\nSession 2\nRoll,Total\n1,7": "6 8 7",
    "Roll,Total,Notes\n1,6,pressed 6, 8\n2,8,\n3,7,out": "6 8 7",
    "Roll,Total,Point\n1,6,6\n2,8,6\n3,7 out,6": "6 8 7",
    "Shooter,Die 1,Die 2\nAnn,3,3\nAnn,3,4\nBo,5,6": "[3,3] [3,4] [5,6]",
    "Die A,Die B,Total\n3,4,7\n1,2,3": "[3,4] [1,2]",
    "Date,Roll\n3/4/2026,6\n3/4/2026,8\n3/4/2026,7": "6 8 7",
    "Roll\n4\n5\n6\n6": "4 5 6 6",
    "Total\n11\n12": "11 12",
    "   die1  die2\n0     3     4\n1     2     2\n2     5     6": "[3,4] [2,2] [5,6]",
    "Roll Total Bet\n1 6 10\n2 8 10\n3 7 5": "6 8 7",
    "The dice show 3 and 4\nThe dice show 2 and 2": "[3,4] [2,2]",
    "Roll 1: 3 + 4 = 7\nPlayer wins\nRoll 2: 2 + 2 = 4\nPoint is 4": "[3,4] [2,2]",
    "Roll: 6\nBet: 10\nOdds: 5\nRoll: 7": "6 7",
    "Roll: 6, Bet: 10\nRoll: 7, Bet: 5": "6 7",
    "6 8 7 out\n7 11 4": "6 8 7 7 11 4",
    "Table 3: 6 8 7\nTable 4: 5 9 7": "6 8 7 5 9 7",
    "6 8 7\nDealer: Tom\n5 9 7\nMin $10, 3-4-5x": "6 8 7 5 9 7",
    "Sat 5/3\n6 8 7\nSun 5/4\n5 9 7": "6 8 7 5 9 7",
    "Ann: 6\nAnn: 8\nTip: 5\nAnn: 7": "6 8 7",
    "Mary Ann: 6 8 7\nO'Neil: 5 9 7\nJosé: 4 7\nme: 11 4": "6 8 7 5 9 7 4 7 11 4",
    "Mike: 6 8 7 Sue: 5 9 7": "6 8 7 5 9 7",
    "Mike: 6, 8,\n5, 7 out\nSue: 5, 9, 7 out": "6 8 5 7 5 9 7",
}
#: With the line that is asked about, and the answers that it takes.
ASKED = [
    ('[{"total": 7}, {"total": null}, {"total": 4}]', 1, ["skip"]),
    ("Mike 6 8 7\nMarch 5 9 7\nSue 4 7", 2, ["roll", "skip"]),
    ("Mike: 6 8 7\nFavourites: 4, 10\nSue: 5 9 7", 2, ["roll", "skip"]),
    ("Roll: 6\nLuck: 5\nRoll: 8\nLuck: 2", 2, ["roll", "skip"]),
    ("1,3,4,7,10\n2,4,4,8,10\n3,5,6,11,5", 1, ["totals"]),
    ("Shooter,Total\nAnn,6\nodds,5\nAnn,7", 3, ["roll", "skip"]),
    ("Result,Total\nwins,7\ncount,2\npoint,4", 3, ["roll", "skip"]),
    ("Die 1,Die 2,Result\n3,4,7\n2,2,5\n1,1,9", 3, []),
    ('[{"dice":[3,4,5]},{"dice":[2,2,6]}]', 1, []),
    ("Mike: 6 8 7\nCoffee: 3\nSue: 5 9 7", 2, ["roll", "skip"]),
    ("Mike 6 8 7\nMay 5 9 7\nSue 4 7", 2, ["roll", "skip"]),
    ("6 8 7 (pressed the 6)\n5 9 7", 1, ["roll", "skip"]),
    ("6,10\n8,10\n7,5\n9,5\n5,10", 1, ["totals"]),
    ("six, eight, seven", 1, ["roll", "skip"]),
    ("Point: 6\nRolls: 8 5 7", 1, ["roll", "skip"]),
    ("CO 6 8 5 7\nCO 11\nCO 4 7", 2, ["roll", "skip"]),
    ("6 8 5 PSO", 1, ["seven", "skip"]),
    ("6. 8. 7. 5. 9.", 1, ["roll", "skip"]),
    ("3x4\n2x2", 1, []),
    ("6 8 3,3 9 7", 1, ["roll", "two"]),
    ('[{"total": 7}, {"total": 4}, {"total": 13}]', 1, []),
    ('[{"total": 7}, {"sum": 9}, {"total": 4}]', 1, ["all"]),
    ('[{"total": 7}, 9, {"total": 4}]', 1, []),
    ('{"die1":{"0":3,"1":2},"die2":{"0":4,"1":2}}', 1, []),
    ('{"ann":[6,8,7],"bo":[5,9,7]}', 1, ["ann", "bo", "all"]),
    ('[{"n":1,"a":6,"b":9},{"n":2,"a":8,"b":7}]', 1, ["a", "b"]),
    ("Die 1,Die 2,Die 3\n3,4,5\n1,2,3", 1, ["Die 1+Die 2"]),
    ("Mike,Sue\n3-4,2-2\n5-1,6-6", 1, ["Mike", "Sue", "all"]),
    ("Wurf;Summe\n1;6\n2;8\n3;7", 1, ["Summe"]),
    ("Throw was 3 and 4\nThrow was 2 and 2", 1, ["roll", "skip"]),
    ("6 8 7\n7 out\n11\n7\n7 out", 5, ["roll", "skip"]),
    ("Hot shooter!! 6 8 6 5 9 5 7", 1, ["roll", "skip"]),
    ("5/3\n6 8 7\n5/4\n5 9 7", 1, ["roll", "skip"]),
    ("6 8 7\nRoom 1204\n5 9 7\nFlight 7", 4, ["roll", "skip"]),
    ("Point 6: 8 9 6\nPoint 5: 4 7", 1, ["roll", "skip"]),
    ("6 8 7\nwon 10\nlost 5\n5 9 7", 2, ["roll", "skip"]),
    ("4-2 5-4 4-3\nwon 10\nscore 3-2\n6-2 5-2", 3, ["roll", "skip"]),
    ("6 8\n5 9\n4 7\n10 11", 1, ["totals"]),
    ("Ann: 6 8 7\nBo: 11\nCy: 4", 2, ["roll", "skip"]),
    ("P6 8 9 6 P5 4 7\n5 5 7", 1, ["roll", "skip"]),
    ("started with 6 8\n9 4 7", 1, ["roll", "skip"]),
    ("6 8 5 SO 9 4 9 10 SO", 1, ["seven", "skip"]),
    ("6 8 5 crapped out", 1, ["seven", "skip"]),
    ("6 8 8 5 x", 1, ["seven", "skip"]),
    ("6 8 6 craps 5 9 craps 4 4", 1, ["skip"]),
    ("8 press it\n6\n7", 1, ["roll", "skip"]),
]


@pytest.mark.parametrize("text", READ)
def test_what_is_plain_is_read(text):
    assert spelled(read(text)) == READ[text]


@pytest.mark.parametrize(("text", "line", "answers"), ASKED)
def test_what_is_not_is_asked(text, line, answers):
    with pytest.raises(Unsettled) as asked:
        read(text)
    first = asked.value.problems[0]
    assert (first.line, list(first.options)) == (line, answers)


def test_full_stops_between_rolls_number_no_lines():
    assert spelled(outcomes("6. 8. 5. 6. 4. 7.")[0]) == "6 8 5 6 4 7"
