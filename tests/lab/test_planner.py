from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from craps_web import House
from craps_web.engine.house import CASINO_RULES
from craps_web.errors import Refusal
from craps_web.lab import planner, pocket_card, runs, screening
from craps_web.lab.advice import Advice, Option
from craps_web.lab.break_even import main_bets
from craps_web.lab.candidates import candidates_for, units_to_try
from craps_web.lab.exact import solve_exactly
from craps_web.lab.plan import Ending, Plan
from craps_web.lab.screening import TripChances, screen
from craps_web.lab.tabulate import machines_for
from craps_web.strategy.reading import parse

CANDIDATES = candidates_for(CASINO_RULES)


@pytest.fixture
def few_candidates(monkeypatch):
    monkeypatch.setattr(
        planner, "candidates_for", lambda house: {k: CANDIDATES[k] for k in ("pass", "pass-odds")}
    )


def test_the_reference_trip():
    advice = planner.advise(Plan(CASINO_RULES, 150_000, 1_200, win_goal=30_000, seed=1))
    found = {
        (option.candidate.key, option.unit): (round(option.success, 3), round(option.risk, 3))
        for option in advice.options
    }
    assert [found[key, 1_500] for key in ("pass", "pass-1x", "pass-2x", "pass-odds")] == [
        (0.215, 0),
        (0.503, 0.008),
        (0.665, 0.067),
        (0.786, 0.176),
    ]
    for figures in zip(*found.values(), strict=True):
        assert list(figures) == sorted(set(figures))
    assert advice.ceiling == 5 / 6
    assert all(option.success < advice.ceiling and option.cost > 0 for option in advice.options)
    assert [(pick.candidate.key, pick.pick_label) for pick in advice.picks] == [
        ("pass", "Safest"),
        ("five-count", "In between"),
        ("dont-pass-odds", "Best chance"),
    ]


@pytest.mark.usefixtures("few_candidates")
def test_a_short_night_needs_a_larger_unit():
    advice = planner.advise(Plan(CASINO_RULES, 150_000, 30, win_goal=30_000))
    assert advice.options[-1].unit >= 5_000
    assert advice.options[-1].success > 0.6


@pytest.mark.usefixtures("few_candidates")
def test_a_sampled_finalist_meets_fresh_dice_and_the_limit_is_a_risk(monkeypatch):
    seeds = []
    monkeypatch.setattr(
        planner, "screen", lambda some, plan: seeds.append(plan.seed) or screen(some, plan)
    )
    plan = Plan(CASINO_RULES, 150_000, 15, win_goal=9_000, loss_limit=6_000, days=2, seed=4)
    best = planner.advise(plan).options[-1]
    assert (best.is_exact, seeds[-1] in seeds[:-1]) == (False, False)
    sample = runs.play_all(machines_for(best.candidate.strategy, CASINO_RULES, best.unit), plan)
    assert best.risk == pytest.approx((sample.ending == Ending.LOSS_LIMIT).mean(), abs=0.02)


@pytest.mark.usefixtures("few_candidates")
def test_with_no_goal_success_is_to_leave_ahead_and_biased_dice_have_no_ceiling():
    advice = planner.advise(Plan(CASINO_RULES, 20_000, 30))
    assert [option.success for option in advice.options] == [
        option.chances.ahead for option in advice.options
    ]
    assert (advice.ceiling, advice.to_data()[0]["goal_rate"]) == (None, None)
    biased = Plan(win_goal=100, rolls_per_seven=Fraction(7))
    assert advice._replace(plan=biased).ceiling is None


@pytest.mark.parametrize(
    ("plan", "message"),
    [
        (Plan(rolls=1_001, days=5), "at most 5,000 rolls"),
        (Plan(CASINO_RULES, 1_400), "minimum of \\$15"),
    ],
)
def test_a_trip_past_the_limits_is_refused(plan, message):
    with pytest.raises(Refusal, match=message):
        planner.advise(plan)


def test_the_picks_among_those_that_nothing_beats():
    points = [(0.2, 0.0001), (0.3, 0.0004), (0.5, 0.01), (0.45, 0.02), (0.6, 0.1), (0.8, 0.2)]
    options = [
        Option(CANDIDATES["pass"], 1, TripChances([0, risk, 0, success], 0, 0), success)
        for success, risk in points
    ]
    assert [
        (option.success, option.pick_label)
        for option in planner.mark_picks(planner.unbeaten(options))
    ] == [
        (0.3, "Safest"),
        (0.5, "In between"),
        (0.6, ""),
        (0.8, "Best chance"),
    ]
    assert planner.mark_picks(options[:1])[0].pick_label == "Safest and best chance"


def test_strategies_screened_together_end_as_they_do_alone(monkeypatch):
    plan = Plan(CASINO_RULES, 15_000, 20, 300, 6_000, 9_000, days=2)
    strategies = [CANDIDATES[key].strategy for key in ("pass-2x", "martingale", "iron-cross")]
    strategies.insert(1, parse("bet $15 on pass while profit under $30"))
    machines = [machines_for(strategy, CASINO_RULES) for strategy in strategies]
    for parts, found in zip(machines, screen(machines, plan), strict=True):
        assert found.endings == pytest.approx(screen([parts], plan)[0].endings, abs=1e-12)
    monkeypatch.setattr(screening, "_MAX_LUCK", 0)
    for parts, found in zip(machines, screen(machines, plan), strict=True):
        alone = runs.play_all(parts, plan)
        assert found.endings == [(alone.ending == ending).mean() for ending in Ending]
        assert found.ahead == (alone.final > plan.bankroll).mean()


def test_screening_takes_the_luck_out_of_a_bold_trip():
    plan = Plan(CASINO_RULES, 50_000, 200, 400, 20_000)
    machines = machines_for(CANDIDATES["pass"].strategy, CASINO_RULES, 10_000)
    truth = solve_exactly(machines, plan)
    # 400 trips alone have a standard error of 0.023.
    for seed in range(8):
        (found,) = screen([machines], replace(plan, seed=seed))
        assert found.endings == pytest.approx(truth.endings, abs=0.006)
        assert found.cost == pytest.approx(-truth.mean, rel=0.15)


def test_a_sample_that_missed_a_rare_large_win_is_taken_as_it_is():
    endings, nets = np.zeros(400, dtype=np.int8), np.tile([-100, -100, -100, 100], 100)
    assert screening._correct_for_luck(endings, nets, cost=0).ahead == 0.25
    # Two cents of bad luck are one trip in a hundred that lost $1 and might have won it.
    assert screening._correct_for_luck(endings, nets, cost=48).ahead == pytest.approx(0.26)


@pytest.mark.parametrize("seed", range(4))
def test_no_pick_is_beaten_by_an_option_that_was_tried(monkeypatch, seed):
    keys = "pass", "dont-pass", "pass-2x", "pass-odds", "paroli"
    monkeypatch.setattr(
        planner, "candidates_for", lambda house: {key: CANDIDATES[key] for key in keys}
    )
    monkeypatch.setattr(planner, "_SECOND_PASS_SESSIONS", 30)
    advice = planner.advise(Plan(CASINO_RULES, 20_000, 40, win_goal=10_000, seed=seed))
    assert advice.picks[-1].success == pytest.approx(max(advice.tried)[0], abs=0.001)
    for pick in advice.picks:
        assert not [a for a, risk in advice.tried if a > pick.success + 0.001 and risk <= pick.risk]


def test_a_goal_that_is_nearly_sure_has_no_ceiling_to_speak_of():
    advice = Advice(Plan(CASINO_RULES, 10**8, win_goal=10_000), [], [])
    assert "A goal this small is nearly certain" in advice.caution


def test_the_line_is_tried_at_each_multiple_below_the_cap():
    assert [key for key in candidates_for(House(odds="2x")) if key.endswith("x")] == [
        "pass-1x",
        "dont-pass-1x",
        "dont-pass-2x",
    ]


def test_the_units_suit_the_money():
    trip = Plan(CASINO_RULES, 150_000, 1_200, win_goal=30_000)
    assert units_to_try(trip, 8) == [1_500, 2_500, 5_000, 10_000]
    assert units_to_try(trip, 2) == [1_500, 10_000]
    assert units_to_try(replace(trip, bankroll=10**8, win_goal=10**7), 8) == [
        150_000,
        250_000,
        500_000,
    ]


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
    ],
)
def test_the_pocket_cards_stakes(key, rows):
    card = pocket_card.sentences(CANDIDATES[key].strategy, CASINO_RULES, 2_500)
    assert [sentence.text for sentence in card] == CANDIDATES[key].strategy.text.splitlines()
    found = {row.label: row.stakes for sentence in card for row in sentence.rows}
    assert found == {
        label: tuple(100 * option for option in stakes) for label, stakes in rows.items()
    }


def test_where_the_main_bets_break_even():
    bets = {bet.label: bet for bet in main_bets(CASINO_RULES, Fraction(7))}
    assert {label: bet.break_even_text for label, bet in bets.items()} == {
        "Pass line with full odds": "6.04",
        "Pass line or come": "6.46",
        "Don't pass or don't come": "5.54",
        # 7 to 6 on five ways: 7 x 5 x (r - 1) / 30 = 6, so r = 43 / 7.
        "Place 6 or 8": "6.14",
        "Place 5 or 9": "6.36",
        "Place 4 or 10": "6.56",
        "Buy 4 or 10": "6.13",
        "Field": "8.50",
        "Hard 6 or 8": "7.00",
        "Hard 4 or 10": "7.00",
    }
    assert round(bets["Pass line or come"].gain, 5) == Fraction("0.01746")
    assert bets["Place 6 or 8"].gain == Fraction(1, 12)
    assert main_bets(CASINO_RULES, Fraction(6))[0].gain_text == "−0.37%"
    assert not any("Don't" in bet.label for bet in main_bets(House(crapless=True), Fraction(6)))
