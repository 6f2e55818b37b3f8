"""Each chapter is played through the engine, to check that its text agrees with the payouts."""

import re
import tomllib

import pytest

from craps_web import House
from craps_web.engine.money import dollars
from craps_web.learn import card
from craps_web.learn.course import Task, chapters
from tests.support import ROOT

SOURCE = tomllib.loads((ROOT / "craps_web/learn/course.toml").read_text("utf-8"))
STEPS = pytest.mark.parametrize(
    ("step", "source"),
    [
        pytest.param(step, source, id=f"{name} {number}")
        for name, chapter in chapters().items()
        for number, (step, source) in enumerate(
            zip(chapter.steps, SOURCE[name]["steps"], strict=True), 1
        )
    ],
)


@STEPS
def test_the_engine_gives_the_answer_that_the_text_was_written_for(step, source):
    if step.task in (Task.BET, Task.TAKE_DOWN):
        assert (step.after.stake(step.answer) > 0) == (step.task is Task.BET)
        assert step.after.funds == step.before.funds
    else:
        assert step.answer == source["expected"]
    assert step.why_wrong(step.answer) is None
    assert bool(step.reason) == (step.task is Task.PREDICT)


@STEPS
def test_the_amounts_and_the_point_in_the_text_are_on_the_table(step, source):
    tables = (step.before, step.after)
    stakes = {bet.stake for table in tables for bet in table.bets}
    # The unit of a place bet on 6 or 8, and what it wins.
    units = {600, 700} if {"place:6", "place:8"} & step.before.stakes.keys() else set()
    on_the_table = {dollars(cents) for cents in {*stakes, *units, step.before.bankroll}}
    assert set(re.findall(r"\$[0-9]+", step.prompt)) <= on_the_table
    for point in re.findall(r"point is (?:still )?([0-9]+)|made ([0-9]+) the point", step.prompt):
        assert int("".join(point)) == step.before.point
    assert "{" not in step.prompt + step.follow_up + step.at_real_table


def test_a_question_about_two_bets_ends_on_their_total():
    steps = [
        step
        for chapter in chapters().values()
        for step in chapter.steps
        if "together" in step.prompt
    ]
    for step, total in zip(steps, ("$45", "$45", "$30"), strict=True):
        assert step.what_happened[2:] == [f"Together they win {total}."]
        assert step.why_wrong("1").endswith(f". Together they win {total}.")


def test_each_chapter_has_a_tip_about_a_real_table():
    assert all(any(step.at_real_table for step in chapter.steps) for chapter in chapters().values())


def test_payouts_and_edges_are_filled_into_the_text():
    text = " ".join(f"{step.prompt} {step.follow_up}" for step in chapters()["place"].steps)
    assert "The 6 and 8 pay 7 to 6, so" in text
    assert "cost 1.5% of each bet. The 5 and 9 cost 4.0%, and the 4 and 10 6.7%." in text


def test_a_wrong_move_gets_its_own_reason():
    bet, predict = chapters()["pass-line"].steps[:2]
    assert bet.why_wrong("field") == "That is Field. Look for Pass line, which is now outlined."
    assert predict.why_wrong("lost") == (
        "The dice make 7, and this is a come-out. A come-out 7 or 11 wins at once."
    )
    payout = chapters()["place"].steps[2]
    assert payout.why_wrong("39") == "That counts your own chips too. Give the winnings alone."
    assert payout.why_wrong("18") == "$18 on the 8 is three units of $6; each pays $7: $21."
    assert "Field costs 5.6%" in chapters()["leaving"].steps[2].why_wrong("field")


@pytest.mark.parametrize(
    ("spot", "minimum", "expected"),
    [
        ("place:{}", 15, "18:21 36:42, 15:21 30:42, 15:27 30:54"),
        ("place:{}", 25, "30:35 60:70, 25:35 50:70, 25:45 50:90"),
        ("pass_odds", 15, "15:18 75:90, 16:24 60:90, 15:30 45:90"),
        ("dont_pass_odds", 10, "12:10 60:50, 12:8 60:40, 10:5 60:30"),
    ],
)
def test_the_card_has_proper_amounts(spot, minimum, expected):
    rows = card.rows(spot, House(minimum=minimum * 100))
    assert [row.numbers for row in rows] == [[6, 8], [5, 9], [4, 10]]
    shown = (" ".join(f"{s.cents / 100:g}:{s.wins / 100:g}" for s in row.stakes) for row in rows)
    assert ", ".join(shown) == expected


def test_the_card_shows_no_odds_that_the_house_refuses():
    # On the 5, the least proper odds of $15 or more would be $16.
    _, fives, _ = card.rows("pass_odds", House(minimum=1_500, odds="1x"))
    assert fives.stakes == [(1_400, 2_100)] * 2
