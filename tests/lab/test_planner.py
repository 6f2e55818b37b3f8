from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from craps_web import House
from craps_web.engine.house import CASINO_RULES
from craps_web.errors import Refusal
from craps_web.lab import planner, runs, screening
from craps_web.lab.advice import Advice
from craps_web.lab.break_even import main_bets
from craps_web.lab.candidates import bold_units, candidates_for, units_to_try
from craps_web.lab.exact import solve_exactly
from craps_web.lab.plan import Ending, Plan
from craps_web.lab.scaling import scaled_machines
from craps_web.lab.screening import TripChances, screen
from craps_web.lab.tabulate import machines_for
from craps_web.strategy.reading import parse

CANDIDATES = candidates_for(CASINO_RULES)


def try_only(monkeypatch, *keys):
    monkeypatch.setattr(planner, "candidates_for", lambda house: {k: CANDIDATES[k] for k in keys})


def exactly(key, unit, plan):
    machines = machines_for(CANDIDATES[key].strategy, plan.house, unit)
    return TripChances.from_exact(solve_exactly(machines, plan))


def test_the_reference_trip():
    advice = planner.advise(Plan(CASINO_RULES, 150_000, 1_200, win_goal=30_000, seed=1))
    found = {option.key: (round(option.aim, 3), round(option.risk, 3)) for option in advice.options}
    assert [found[key, 1_500] for key in ("pass", "pass-2x", "pass-odds")] == [
        (0.215, 0),
        (0.665, 0.067),
        (0.786, 0.176),
    ]
    assert found["pass", 30_000] == (0.821, 0.179)
    for figures in zip(*found.values(), strict=True):
        assert list(figures) == sorted(set(figures))
    assert advice.ceiling == 5 / 6
    assert all(option.aim < advice.ceiling and option.cost > 0 for option in advice.options)
    safest, _, boldest = advice.picks
    assert (safest.key, boldest.key) == (("pass", 1_500), ("pass", 30_000))
    assert (advice.time_text(safest), advice.time_text(boldest)) == ("11 hours", "10 minutes")
    assert advice.catch(boldest) == "It is usually over in minutes. That is why it looks cheap."
    assert "minutes" not in advice.catch(safest)


@pytest.mark.parametrize(("bankroll", "goal"), [(230, 70), (100, 250), (5_000, 5_000)])
def test_the_boldest_pick_is_within_a_point_of_any_flat_bet(monkeypatch, bankroll, goal):
    try_only(monkeypatch, "pass", "dont-pass")
    plan = Plan(CASINO_RULES, 100 * bankroll, 400, win_goal=100 * goal)
    # The gambler's ruin, for a player with all the time in the world.
    odds_against = 251 / 244
    best = max(
        (odds_against ** (bankroll // unit) - 1)
        / (odds_against ** (bankroll // unit - -goal // unit) - 1)
        for unit in range(15, bankroll + 1)
    )
    assert planner.advise(plan).picks[-1].aim == pytest.approx(best, abs=0.01)


def test_no_pick_is_beaten_by_a_candidate_at_any_round_unit(monkeypatch):
    keys = "pass", "pass-2x", "pass-odds", "paroli", "field"
    try_only(monkeypatch, *keys)
    plan = Plan(CASINO_RULES, 30_000, 30, win_goal=10_000)
    units = 1_500, 2_500, 5_000, 10_000
    rivals = [exactly(key, unit, plan).endings for key in keys for unit in units]
    for seed in range(2):
        for pick in planner.advise(replace(plan, seed=seed)).picks:
            assert pick.is_exact
            assert not any(
                endings[Ending.GOAL] > pick.aim + 0.01
                and endings[Ending.RAN_SHORT] < pick.risk - 0.01
                for endings in rivals
            )


def test_with_no_goal_the_aim_is_a_good_night_and_not_a_chase_of_losses(monkeypatch):
    try_only(monkeypatch, "pass", "pass-odds", "martingale", "fibonacci", "dalembert")
    advice = planner.advise(Plan(CASINO_RULES, 100_000, 100))
    assert {pick.candidate.key for pick in advice.picks} == {"pass", "pass-odds"}
    assert advice.picks[0].key == ("pass", 1_500)
    assert all(pick.aim == pick.chances.p95_net for pick in advice.picks)
    assert (advice.ceiling, advice.to_data()[0]["goal_rate"]) == (None, None)


def test_a_candidate_whose_payouts_would_be_rounded_is_not_tried(monkeypatch):
    try_only(monkeypatch, "pass", "five-rolls", "lay-4-10")
    tried = {option.key for option in planner.advise(Plan(House(), 5_000, 10)).tried}
    assert {("pass", 200), ("five-rolls", 500), ("lay-4-10", 1_000)} <= tried
    assert not {("five-rolls", 200), ("lay-4-10", 1_500)} & tried


def test_a_sampled_finalist_meets_fresh_dice_and_the_limit_is_a_risk(monkeypatch):
    try_only(monkeypatch, "pass", "pass-odds")
    seeds = []
    monkeypatch.setattr(
        planner, "screen", lambda some, plan: seeds.append(plan.seed) or screen(some, plan)
    )
    plan = Plan(CASINO_RULES, 150_000, 15, win_goal=9_000, loss_limit=6_000, days=2, seed=4)
    advice = planner.advise(plan)
    best = advice.picks[-1]
    assert (best.is_exact, seeds[-1] == seeds[0]) == (False, False)
    sample = runs.play_all(machines_for(best.candidate.strategy, CASINO_RULES, best.unit), plan)
    assert best.risk == pytest.approx((sample.ending == Ending.LOSS_LIMIT).mean(), abs=0.02)
    assert best.chances.mean_rolls == pytest.approx(sample.rolls_played / plan.sessions, rel=0.05)
    assert advice.ceiling == 12_000 / 21_000


def test_picks_for_biased_dice_are_played_unchanged_on_other_dice(monkeypatch):
    try_only(monkeypatch, "place-6-8", "dont-pass")
    plan = Plan(CASINO_RULES, 30_000, 20, win_goal=10_000, rolls_per_seven=Fraction(8))
    advice = planner.advise(plan, other_dice=[Fraction(5), Fraction(10)])
    pick = advice.picks[0]
    same = advice.same_pick_on_other_dice(pick)
    assert list(same) == [5, 6, 10]
    for dice, option in same.items():
        assert option.chances == exactly(*pick.key, replace(plan, rolls_per_seven=dice))
    assert pick.cost < 0 < same[6].cost < same[5].cost
    assert advice.to_data()[0]["on_fair_dice"]["mean_net"] == round(-same[6].cost) / 100
    assert advice.ceiling is None


def test_a_plan_says_when_no_way_lasts_or_reaches_the_goal(monkeypatch):
    try_only(monkeypatch, "pass")
    advice = planner.advise(Plan(CASINO_RULES, 3_000, 100, win_goal=10**7))
    assert "$100,000 is out of reach" in advice.verdict
    assert "lasts most of your 1 hour. The longest is Pass line at $15" in advice.verdict


@pytest.mark.parametrize(
    ("plan", "message"),
    [
        (Plan(rolls=401, days=30), "at most 12,000 rolls"),
        (Plan(CASINO_RULES, 1_400), "money must cover the table minimum of \\$15"),
        (Plan(CASINO_RULES, loss_limit=1_400), "limit must cover the table minimum of \\$15"),
    ],
)
def test_a_trip_past_the_limits_is_refused(plan, message):
    with pytest.raises(Refusal, match=message):
        planner.advise(plan)


@pytest.mark.parametrize("key", ["pass-odds", "iron-cross", "lay-4-10", "hammerlock", "paroli"])
def test_a_scaled_machine_is_the_one_that_tabulating_gives(key):
    strategy = CANDIDATES[key].strategy
    for unit in (1_500, 2_500, 5_000, 30_000):
        (scaled,) = scaled_machines(strategy, CASINO_RULES, unit)
        (tabulated,) = machines_for(strategy, CASINO_RULES, unit)
        assert all(map(np.array_equal, scaled, tabulated))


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
        nets = np.sort(alone.final - plan.bankroll)
        assert (found.p5_net, found.median_net, found.p95_net) == tuple(nets[[14, 149, 284]])
        assert found.mean_rolls == alone.rolls_played / plan.sessions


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
    assert screening._correct_for_luck(endings, nets, cost=0)[1] == 0.25
    # Two cents of bad luck are one trip in a hundred that lost $1 and might have won it.
    assert screening._correct_for_luck(endings, nets, cost=48)[1] == pytest.approx(0.26)


def test_a_goal_that_is_nearly_sure_has_no_ceiling_to_speak_of():
    advice = Advice(Plan(CASINO_RULES, 10**8, win_goal=10_000), 100, [], [], [], {})
    assert "A goal this small is nearly certain" in advice.caution


def test_the_line_is_tried_at_each_multiple_below_the_cap():
    assert [key for key in candidates_for(House(odds="2x")) if key.endswith("x")] == [
        "pass-1x",
        "dont-pass-1x",
        "dont-pass-2x",
    ]


def test_the_units_suit_the_money():
    trip = Plan(CASINO_RULES, 150_000, 1_200, win_goal=30_000)
    assert units_to_try(trip, 8) == [1_500, 2_500, 5_000, 10_000, 20_000, 30_000]
    assert units_to_try(trip, 2) == [1_500, 30_000]
    assert units_to_try(replace(trip, bankroll=10**8, win_goal=10**7), 8) == [
        150_000,
        250_000,
        500_000,
    ]
    # $34 wins $100 in three bets, and $65 is half of the money.
    assert {3_400, 6_500} < set(bold_units(replace(trip, bankroll=13_000, win_goal=10_000)))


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
