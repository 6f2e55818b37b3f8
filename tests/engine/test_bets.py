import json

import pytest

from craps_web import Roll, RuleError, Table
from tests.support import CASES, act, play, stakes

BETS = json.loads((CASES / "bets.json").read_text("utf-8"))["cases"]
POINTS = ", ".join(
    f"roll {a} {b}, roll {a} {b}" for a, b in ((1, 3), (2, 3), (2, 4), (3, 5), (4, 5))
)
SMALL = "roll 1 1, roll 1 2, roll 2 2, roll 2 3, roll 3 3"
TALL = "roll 4 4, roll 4 5, roll 5 5, roll 5 6, roll 6 6"
UP_FRONT, DOLLARS = {"commission": "up_front"}, {"rounding": "dollar"}
CRAPLESS, PUT = {"crapless": True}, {"put_bets": True}
LIMITS = {"minimum": 1000, "maximum": 10_000}


@pytest.mark.parametrize("case", BETS, ids=lambda case: case["name"])
def test_case(case):
    table = play(",".join(case["play"]), **case.get("house", {}))
    if "refused" in case:
        with pytest.raises(RuleError):
            act(table, case["refused"])
    assert table.bankroll + sum(table.stakes.values()) - 1_000_000 == case["net_cents"]
    assert stakes(table) == case["stakes"]


@pytest.mark.parametrize(
    ("steps", "house", "net", "left"),
    [
        ("bet big:8 5, roll 4 4", {}, 500, {"big:8": 5}),
        ("bet field 5, roll 6 6", {"triple_12": True}, 1500, {}),
        ("bet field 5, roll 1 1", {"triple_12": True}, 1000, {}),
        ("bet horn 1, roll 6 6", {}, 675, {}),
        ("bet horn 1, roll 6 6", DOLLARS, 600, {}),
        ("bet hard:6 1, roll 3 3", {}, 0, {"hard:6": 1}),
        ("bet hard:6 1, roll 3 3", {"hardways_on_come_out": True}, 900, {"hard:6": 1}),
        ("bet place:4 5, call place:4 on, roll 2 2", {}, 900, {"place:4": 5}),
        ("bet place:4 5, call place:4 on, call place:4 auto, roll 3 4", {}, 0, {"place:4": 5}),
        (
            "bet place:4 5, call place:4 on, take_down place:4, bet place:4 5, roll 3 4",
            {},
            0,
            {"place:4": 5},
        ),
        ("bet lay:4 40, roll 3 4", {}, 1900, {"lay:4": 40}),
        ("bet lay:4 40, call lay:4 off, roll 2 2", {}, 0, {"lay:4": 40}),
        ("roll 2 4, bet buy:4 5, roll 2 2", {}, 975, {"buy:4": 5}),
        ("roll 2 4, bet buy:4 5, roll 2 2", DOLLARS, 900, {"buy:4": 5}),
        ("roll 2 4, bet buy:4 39, roll 2 2", DOLLARS, 7700, {"buy:4": 39}),
        ("bet lay:4 1, roll 3 4", DOLLARS, 0, {"lay:4": 1}),
        ("bet lay:4 40, roll 2 2", UP_FRONT, -4100, {}),
        (
            "roll 2 4, bet come 5, roll 2 2, bet come_odds:4 5, "
            "call come_odds:4 on, roll 2 4, roll 2 2",
            {},
            1500,
            {},
        ),
        (
            "roll 2 4, bet dont_come 5, roll 2 2, bet dont_come_odds:4 6, "
            "call dont_come_odds:4 off, roll 3 4",
            {},
            500,
            {},
        ),
        ("roll 2 4, bet dont_come 5, roll 6 6", {}, 0, {}),
        (f"bet fire 1, {POINTS}, roll 5 5, roll 3 4", {}, 24_900, {}),
        (f"bet fire 1, {POINTS}, roll 5 5, roll 5 5", {}, 99_900, {}),
        ("bet fire 1, " + "roll 2 2, " * 9 + "roll 3 4", {}, -100, {}),
        (f"bet small 1, bet tall 1, bet all 1, {SMALL}, {TALL}", {}, 21_000, {}),
        (f"bet small 1, bet all 1, {SMALL}, {TALL}", {"bonus_pays": "34-175"}, 20_900, {}),
        ("bet tall 1, roll 3 4", {}, -100, {}),
        (
            "roll 5 6, bet place:2 2, bet buy:3 20, roll 1 1, roll 1 2",
            CRAPLESS,
            7000,
            {"place:2": 2, "buy:3": 20},
        ),
        ("roll 2 4, bet come 5, roll 5 6", CRAPLESS, 0, {"come:11": 5}),
        (
            "roll 2 4, bet pass 5, bet come:4 5, bet come_odds:4 15, roll 2 2, roll 2 4",
            PUT,
            4000,
            {},
        ),
        ("bet place:6 18, take_down place:6 6", {}, 0, {"place:6": 12}),
        (
            "bet dont_pass 10, roll 2 2, bet dont_pass_odds 60, take_down dont_pass 4",
            {},
            0,
            {"dont_pass": 6, "dont_pass_odds": 36},
        ),
        (
            "bet pass 100, roll 2 2, bet pass_odds 300, bet hard:4 1, bet horn 1",
            LIMITS,
            0,
            {"pass": 100, "pass_odds": 300, "hard:4": 1, "horn": 1},
        ),
    ],
)
def test_settles(steps, house, net, left):
    table = play(steps, **house)
    assert (table.funds - 1_000_000, stakes(table)) == (net, left)


@pytest.mark.parametrize(
    ("steps", "house", "why"),
    [
        (
            "bet pass 10, roll 2 2, bet pass_odds 31",
            {},
            r"^Odds on the 4 stop at \$30 behind a \$10 bet\.$",
        ),
        ("bet dont_pass 7, roll 2 4, bet dont_pass_odds 17", {"odds": "2x"}, r"stop at \$16"),
        ("bet pass 5, roll 1 2, bet pass_odds 11", CRAPLESS, r"stop at \$10"),
        ("bet pass 10, bet pass_odds 10", {}, "once it has a point"),
        ("roll 2 2, bet come_odds:4 5", {}, "once it has a point"),
        ("bet come 5", {}, "once a point is on"),
        ("roll 2 2, bet pass 5", {}, "closed while a point is on"),
        ("roll 2 2, bet come:6 5", {}, "by a roll"),
        ("roll 2 2, bet dont_pass 5", PUT, "cannot be made or raised"),
        ("roll 2 2, bet dont_come 5, roll 2 3, bet dont_come:5 5", PUT, "cannot be made or raised"),
        ("roll 2 2, bet come 5, roll 2 3, take_down come:5", {}, "stays until 5 or 7"),
        ("bet fire 1, roll 3 4, take_down fire", {}, "first roll"),
        ("bet all 1, roll 1 1, bet all 1", {}, "just after a 7"),
        ("roll 3 4, bet fire 1", {}, "next seven-out"),
        ("bet place:2 5", {}, "crapless"),
        ("bet lay:4 5", CRAPLESS, "crapless"),
        ("bet fire 5", CRAPLESS, "crapless"),
        ("bet hop:3-1 5", {}, "no bet called"),
        ("bet field 9", LIMITS, r"at least \$10"),
        ("bet field 60, bet field 41", LIMITS, r"stops at \$100"),
        ("bet place:6 12, take_down place:6 6", LIMITS, r"at least \$10"),
        ("bet place:6 12, take_down place:6 13", {}, r"only \$12"),
        ("take_down field", {}, "no bet on Field"),
        ("bet big:6 5, call big:6 off", {}, "always works"),
        ("bet pass 5, roll 2 2, bet pass_odds 5, call pass_odds off", {}, "always works"),
        ("bet buy:4 10000", UP_FRONT, r"takes \$10,500"),
    ],
)
def test_refuses_and_says_why(steps, house, why):
    allowed, _, last = steps.rpartition(",")
    table = play(allowed, **house)
    with pytest.raises(RuleError, match=why):
        act(table, last)


@pytest.mark.parametrize("amount", [0, -100, 150, 100.0, True, "100", None])
def test_a_stake_is_whole_dollars_in_cents(amount):
    with pytest.raises(RuleError, match="whole number of dollars"):
        Table().bet("pass", amount)


def test_up_front_commission_follows_the_spots_total():
    table = play("bet buy:4 10, bet buy:4 30", **UP_FRONT, **DOLLARS)
    assert table.bankroll == 1_000_000 - 4200
    assert table.take_down("buy:4", 2000).bankroll == 1_000_000 - 2100


def test_a_table_never_changes():
    table = Table().bet("pass", 1000)
    table.roll(Roll(1, 1))
    table.stakes.clear()
    assert (table.bankroll, table.stakes) == (999_000, {"pass": 1000})
