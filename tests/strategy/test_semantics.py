"""What each word of the language does at a table, roll by roll."""

import pickle

import pytest

from craps_web import House
from craps_web.engine.house import CASINO_RULES
from craps_web.lab.plan import Plan
from craps_web.lab.replay import replay
from craps_web.lab.session import play_session
from craps_web.strategy.lint import warnings
from craps_web.strategy.model import StrategyError
from craps_web.strategy.reading import parse
from tests.strategy.test_player import stakes_by_roll
from tests.support import read, roll_of

COUNT = "n runs from 0 to 9\nbet $1 times n on horn\n"


@pytest.mark.parametrize(
    ("text", "faces", "spot", "dollars"),
    [
        ("bet $10 on field while profit under $20", "12 12 23 23", "field", "10 10 0 0"),
        ("bet $10 on field while profit over -2 units", "23 23 23", "field", "10 10 0"),
        ("bet $10 on field while profit at least -2 units", "23 23 23 23", "field", "10 10 10 0"),
        ("bet $5 on 6 while profit at most $5", "22 33 11", "place:6", "5 5 0"),
        # A come-out 7 brings no new shooter.
        (
            "bet $10 on pass\nbet $1 on horn while shooter profit under $5",
            "34 34 22 34 11",
            "horn",
            "1 0 0 0 1",
        ),
        ("bet $5 on field while point is not 6", "33 33 22 11", "field", "5 0 5 5"),
        ("bet $5 on field while last roll is 2, 12", "11 66 23 11", "field", "0 5 5 0"),
        ("bet $5 on field while last roll is not 7", "22 34 11", "field", "5 5 0"),
        (
            "bet $5 on field while point is 4 or rolls at least 1 and point is off",
            "11 22 22 33 11",
            "field",
            "0 5 5 5 0",
        ),
        ("bet $5 on field while rolls over 1 and rolls at most 2", "11 " * 4, "field", "0 0 5 0"),
        (
            "bet $5 on pass\nbet 1x odds on pass while it is 6",
            "22 22 33 11",
            "pass_odds",
            "0 0 0 5",
        ),
        ("bet $5 on 5, 9 while it is not 9", "11", "place:9", "0"),
        (
            "bet $12 on 6\npress 6 by $6 up to $28",
            "22 33 33 33 34 11",
            "place:6",
            "12 12 18 24 24 12",
        ),
        (
            "bet $12 on 6\npress 6 fully up to $100",
            "22 33 33 33 33 11",
            "place:6",
            "12 12 24 48 96 96",
        ),
        ("bet $12 on 6, 8\npress 6, 8 by $6", "22 33 44 11", "place:8", "12 12 12 18"),
        ("bet $44 inside\npress inside by $22 up to $66", "22 23 23 11", "place:5", "10 10 15 15"),
        ("bet 1 unit on 5\npress 5 by 0.7 units", "22 23 11", "place:5", "10 10 20"),
        ("bet $5 on field\npress field fully", "12 11 23 11", "field", "5 10 30 5"),
        # The press starts over with the new shooter, even though the bet was down for the 7.
        (
            "bet $5 on field until 1 point made\npress field by $5",
            "22 22 33 34 11",
            "field",
            "5 10 0 0 5",
        ),
        (
            "bet $12 on 6\npress 6 by $6\nbet $6 on 6 after 2 hits",
            "22 33 33 11",
            "place:6",
            "12 12 18 6",
        ),
        ("bet $12 on 6\ntake down 6 after 1 hit", "22 33 34 11", "place:6", "12 12 0 12"),
        ("take down 6\nbet $12 on 6 while point is on", "22 11", "place:6", "0 12"),
        (
            "bet $5 on pass with 2x odds\ntake down odds on pass while rolls at least 2",
            "22 11 11",
            "pass_odds",
            "0 10 0",
        ),
        (COUNT + "when point is set: n goes up by 1", "34 22 33 22 11", "horn", "0 0 1 1 1"),
        (COUNT + "when hard 6, 8 rolls: n goes up by 1", "26 44 33 11", "horn", "0 0 1 2"),
        (COUNT + "when 12, 6-1 rolls: n goes up by 1", "25 16 61 66 11", "horn", "0 0 1 2 3"),
        (
            COUNT + "when 2 rolls and point is on or n at least 1: n goes up by 1",
            "11 22 11 22 11 11",
            "horn",
            "0 0 0 1 1 2",
        ),
        *(
            (
                f"{COUNT}bet $5 on come\nwhen {event} loses: n goes up by 1",
                "22 23 24 34 11",
                "horn",
                f"0 0 0 0 {count}",
            )
            for event, count in (("come", 1), ("each come", 2))
        ),
    ],
)
def test_the_stake_before_each_roll(text, faces, spot, dollars):
    assert " ".join(str(table.get(spot, 0)) for table in stakes_by_roll(text, faces)) == dollars


def test_a_dont_pass_comes_down_with_its_odds_and_stays_down():
    text = "bet $10 on don't pass with 2x odds\ntake down don't pass while rolls at least 2"
    assert stakes_by_roll(text, "33 11 11")[1:] == [{"dont_pass": 10, "dont_pass_odds": 20}, {}]


@pytest.mark.parametrize("down", ["don't come 6, 8", "don't come while it is 6, 8"])
def test_a_dont_come_comes_down_from_the_numbers_named(down):
    tables = stakes_by_roll(f"bet $10 on don't come with $6 odds\ntake down {down}", "22 23 44 11")
    assert tables[-1] == {"dont_come": 10, "dont_come:5": 10, "dont_come_odds:5": 6}


def test_odds_go_by_their_own_bets_number():
    tables = stakes_by_roll("bet $5 on come\nbet 2x odds on come while it is 6, 8", "33 23 44 11")
    assert tables[-1] == {"come": 5, "come:5": 5, "come:8": 5, "come_odds:8": 10}


def test_a_bet_that_is_off_neither_wins_nor_loses():
    strategy = parse("bet $12 on 6\nbet $12 on 6 off after 1 hit")
    steps = play_session(strategy, Plan(), map(roll_of, ["22", "33", "33", "34", "22", "33"])).steps
    assert [step.outcome.net for step in steps] == [0, 1_400, 0, 0, 0, 1_400]


def test_an_event_that_needs_both_dice_cannot_be_replayed_on_totals():
    with pytest.raises(StrategyError, match=r"line 3: .*needs the faces"):
        replay([parse(COUNT + "when 3-3 rolls: n goes to 1")], Plan(), read("7 11 6 8"))


def test_a_strategy_survives_pickling_for_a_worker():
    strategy = parse("bet $6 on 6 while profit under $5 or hits under 2\npress 6 fully")
    assert pickle.loads(pickle.dumps(strategy)) == strategy


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("take down pass", "locked once it has a point"),
        ("take down come 6", "locked once it has a point"),
        ("press 8 by $6", "no line above this one bets Place 8"),
        ("press 6 fully\npress 6 by $6", "pressed already"),
        ("press come by $5", "does not work with come bets"),
        ("press 6 by nothing", "above zero"),
        ("bet $15, $20 on field by profit", "is money"),
        ("bet $15 on field while profit under 100", "needs “\\$”"),
        ("bet $15 on field while hits under $2", "a count, not money"),
        ("bet $15 on field off", "“off” does not go with Field"),
        ("bet $15 on field with 2x odds", "not Field"),
        ("bet $15 on come with 2x odds while hits under 2", "for the bet or for its odds"),
        ("bet $15 on come while it is 6", "Come has none"),
        ("bet $15 on 3-3", "write “hop 3-3”"),
        ("when each 6 rolls: n goes to 0", "“each” is for bets"),
        ("when 3-7 rolls: n goes to 0", "a die shows 1 to 6"),
        ("when hard 5 rolls: n goes to 0", "not a hardway"),
        ("bet $12 on 8", "Try \\$18, which pays in full"),
        ("bet $10 on 5", "Try \\$15"),
        ("bet $44 inside", "Try \\$66 inside"),
    ],
)
def test_mistakes(line, message):
    with pytest.raises(StrategyError, match=f"line [34]: .*{message}"):
        warnings(parse(f"n runs from 0 to 1\nbet $18 on 6\n{line}"), CASINO_RULES)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("bet 4x odds on pass", "trimmed to 3x on 4 or 10."),
        ("bet $45 odds on pass", "trimmed to $30 on 4 or 10; $40 on 5 or 9."),
        ("take down 8", "no line makes the bet that it takes down"),
        ("press pass by $5 up to $10", "starts at its cap of $10"),
        ("bet $6 on 8 off while point is on", "always off"),
        ("bet $6 on 8 while it is 6", "never true"),
        ("bet $6 on 8 while profit under $5 and profit over $5", "never true"),
        ("when point is set and point is off: n goes to 1", "when the point is on"),
    ],
)
def test_warnings(line, message):
    (warning,) = warnings(parse(f"n runs from 0 to 1\nbet $10 on pass\n{line}"), House())
    assert warning.startswith("Line 3 ")
    assert message in warning


@pytest.mark.parametrize(
    "line",
    [
        "bet 5x odds on pass while it is 6, 8",
        "bet max odds on pass",
        "bet $6 on 8 while point is on and point is off or hits under 1",
        "bet $5 on don't pass\ntake down don't pass while point is on",
    ],
)
def test_a_useful_line_gets_no_warning(line):
    assert warnings(parse(f"bet $10 on pass\n{line}"), House()) == []
