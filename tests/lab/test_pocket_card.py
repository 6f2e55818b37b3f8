"""The stakes of the planner's ways to play, and their pocket cards."""

import re
from dataclasses import replace

import pytest

from craps_web import House
from craps_web.engine.house import CASINO_RULES
from craps_web.lab.candidates import candidates_for
from craps_web.lab.pocket_card import pocket_card
from craps_web.lab.tabulate import machines_for

PROGRAM_TEXT = re.compile(r"\bunits?\b|runs from|goes (up|down|to)|while .* under|by own|[{}]")


def card_for(key, dollars, house=CASINO_RULES):
    candidate = candidates_for(house)[key].at_unit(house, 100 * dollars)
    return pocket_card(candidate, house, 100 * dollars)


def test_every_way_to_play_has_a_card_in_a_players_words():
    house = replace(CASINO_RULES, odds="100x")
    for key in candidates_for(house):
        card = card_for(key, 15, house)
        assert card.rows
        assert len(card.steps) > 1
        assert not PROGRAM_TEXT.search(" ".join(card.steps)), key
    assert (
        "bet $15 more than last time, but never more than $300" in card_for("dalembert", 15)[0][1]
    )


@pytest.mark.parametrize(
    ("key", "rows"),
    [
        ("press-6-8", {"Place 6 and 8": (30, 48, 60, 78)}),
        ("pass-2x", {"Pass line": (25,), "Pass line odds": (50,)}),
        (
            "doey-dont",
            {"Pass line": (25,), "Don't pass": (25,), "Pass line odds on 4 and 10": (75,)}
            | {"Pass line odds on 5 and 9": (100,), "Pass line odds on 6 and 8": (125,)},
        ),
        ("five-count", {"Come": (25,), "Come odds": (50,)}),
        (
            "pass-1x",
            {"Pass line": (25,), "Pass line odds on 4, 6, 8 and 10": (25,)}
            | {"Pass line odds on 5 and 9": (26,)},
        ),
        ("dont-pass-1x", {"Don't pass": (25,), "Don't pass odds": (24,)}),
    ],
)
def test_the_pocket_cards_stakes(key, rows):
    found = {
        row.label: tuple(cents / 100 for _, cents in row.stakes) for row in card_for(key, 25).rows
    }
    assert found == rows


@pytest.mark.parametrize(
    ("key", "dollars", "name", "ending"),
    [
        ("dont-pass-3x", 3, "Don't pass with $12 odds", "the odds are $12 on every point."),
        ("pass-1x", 15, "Pass line with $15 to $16 odds", "8 or 10; $16 on the 5 or 9."),
        ("five-count", 3, "5-count", "are $5 on the 6 or 8; $6 on the 4, 5, 9 or 10."),
        ("pass-2x", 15, "Pass line with 2x odds", "with 2x odds once there is a point."),
    ],
)
def test_a_picks_words_state_the_odds_that_it_really_bets(key, dollars, name, ending):
    strategy = candidates_for(House())[key].at_unit(House(), 100 * dollars).strategy
    assert (strategy.name, strategy.about[-len(ending) :]) == (name, ending)


def test_a_ladder_says_when_each_stake_is_bet():
    assert card_for("paroli", 15).rows[0].stakes[1] == ("Step 2", 3_000)
    assert card_for("two-hits-and-down", 10, House()).rows[0].stakes == [
        ("At first", 3_000),
        ("After 1 win", 3_000),
        ("After 2 wins", 0),
    ]


@pytest.mark.parametrize(
    ("key", "house", "dollars"),
    [
        ("pass-1x", House(), 15),
        ("dont-pass-1x", House(), 15),
        ("pass-odds", House(odds="1x"), 1),
        ("dont-pass-odds", House(odds="3x"), 7),
        ("pass-odds", House(odds="5x", crapless=True), 15),
        ("five-count", House(odds="1x"), 7),
    ],
)
def test_rounded_odds_pay_whole_dollars_at_a_table_that_pays_cents(key, house, dollars):
    candidate = candidates_for(house)[key]
    unit = 100 * dollars
    (before,) = machines_for(candidate.strategy, house, unit)
    (after,) = machines_for(candidate.at_unit(house, unit).strategy, house, unit)
    assert ((before.net % 100).any(), (after.net % 100).any()) == (True, False)
