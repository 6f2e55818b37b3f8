"""Days, shooters and biased dice, on a real table, in the sampler and in the solver."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from types import SimpleNamespace

import numpy as np
import pytest

from craps_web import House
from craps_web.engine.dice import EXAMPLE_ROLLS, ROLLS
from craps_web.lab import dice, runs
from craps_web.lab.cost import sampled_cost
from craps_web.lab.exact import solve_exactly
from craps_web.lab.long_run import long_run
from craps_web.lab.plan import Ending, Plan
from craps_web.lab.session import play_days
from craps_web.lab.tabulate import machines_for
from craps_web.strategy.reading import parse
from tests.lab.test_runs import PRESETS, RICH, assert_paths_agree

SEVEN = Fraction(7)
#: Waiting for a 7 and waiting for a 4 or 10 are one state to the solver, but only on fair dice.
TWO_WAITS = """n runs from 0 to 5
bet $18 on field while n at least 5
when any roll and n at least 5: n goes to 2
when 4, 10 rolls and n at least 1 and n under 2: n goes to 5
when 7 rolls and n under 1: n goes to 5
when any roll and n at least 2 and n under 5: n goes to 1"""


def machines(name):
    return machines_for(PRESETS.get(name) or parse(name), House())


def days(*totals, **plan):
    thrown = [[EXAMPLE_ROLLS[int(total)] for total in day.split()] for day in totals]
    session = play_days(PRESETS["pass"], Plan(**{"days": len(totals)} | plan), thrown)
    return session.ending, session.table.funds // 100, session.rolls_played


def test_fair_dice_are_lemires_for_every_16_bits():
    every = np.arange(2**16, dtype="<u2")
    bits = SimpleNamespace(random_raw=lambda words: np.resize(every.view("<u8"), words))
    rows = islice(dice._fair(bits, 2**12), 16)
    wanted = [value * 36 >> 16 for value in range(2**16) if value * 36 % 2**16 >= 16]
    assert np.concatenate(list(rows))[: len(wanted)].tolist() == wanted


def test_a_loss_limit_ends_the_day_and_counts_from_its_start():
    found = days("7 7 7 7", "2 2 2 2", "2 7 7 7", bankroll=10_000, rolls=4, loss_limit=2_000)
    assert found == (Ending.LOSS_LIMIT, 140, 10)


def test_the_goal_counts_all_days_and_ends_the_trip():
    found = days("7 7", "7 7", "2 2", bankroll=10_000, rolls=2, win_goal=3_000)
    assert found == (Ending.GOAL, 130, 3)


def test_the_bankroll_carries_on_and_each_day_is_rolled_out():
    assert days("2 4 5 7", "2 7", "7 7", bankroll=3_000, rolls=2) == (Ending.RAN_SHORT, 0, 3)


def test_only_a_seven_out_ends_a_shooter():
    found = days("7 4 4 6 7 7 5 7 7 7", bankroll=10_000, rolls=1, shooters=2)
    assert found == (Ending.LAST_ROLL, 110, 8)


@pytest.mark.parametrize("name", ["three-point-molly", "field", "martingale"])
@pytest.mark.parametrize(
    "more", [{"days": 3}, {"shooters": 3, "rolls_per_seven": SEVEN}, {"shooters": 2, "days": 2}]
)
def test_the_sampler_agrees_with_the_real_table(name, more):
    plan = Plan(bankroll=9_000, rolls=20, sessions=16, win_goal=6_000, loss_limit=8_000, **more)
    assert len(assert_paths_agree(PRESETS[name], plan)) > 1


@pytest.mark.parametrize(
    ("name", "more"),
    [
        ("pass-odds", {"days": 3}),
        ("two-hits-and-down", {"shooters": 3, "loss_limit": 9_000}),
        ("field", {"shooters": 2, "days": 2}),
        ("pass-odds", {"shooters": 2}),
    ],
)
def test_the_solver_agrees_with_the_sampler(name, more):
    plan = Plan(House(rounding="dollar"), 15_000, 15, 40_000, 9_000, rolls_per_seven=SEVEN, **more)
    tables = machines_for(PRESETS[name], plan.house)
    solved, sample = solve_exactly(tables, plan), runs.play_all(tables, plan)
    assert solved.chances.sum() == pytest.approx(1, abs=1e-12)
    assert np.bincount(sample.ending, minlength=4) / 40_000 == pytest.approx(
        solved.endings, abs=0.009
    )
    assert sample.final.mean() - 15_000 == pytest.approx(solved.mean, abs=solved.sd / 55)
    assert sample.rolls_played / 40_000 == pytest.approx(solved.mean_rolls, rel=0.012)


def test_a_shooter_lasts_and_costs_what_the_books_say():
    solved = solve_exactly(machines("field"), replace(RICH, shooters=3))
    assert solved.mean_rolls == pytest.approx(3 * 1671 / 196, rel=1e-11)
    assert solved.mean == pytest.approx(-solved.mean_rolls * 1000 / 18, rel=1e-10)


def test_a_limit_for_each_of_several_days_is_left_to_the_sampler():
    assert solve_exactly(machines("pass"), Plan(days=2, loss_limit=5_000)) is None


@pytest.mark.parametrize(
    ("rolls_per_seven", "on_pass", "on_six"), [("6.5", 0.133, 3.623), ("7", 1.746, 8.333)]
)
def test_the_long_run_follows_the_dice(rolls_per_seven, on_pass, on_six):
    for name, gain in (("pass", on_pass), ("bet $6 on 6", on_six)):
        edge = long_run(machines(name), Fraction(rolls_per_seven)).edge
        assert round(-100 * edge, 3) == gain


def test_other_rolls_share_what_the_sevens_leave():
    rows = islice(dice.dice_rows(Plan(sessions=5_001, rolls_per_seven=Fraction(9)), 0), 54)
    seen = Counter(ROLLS[code] for row in rows for code in row.tolist())
    assert seen == pytest.approx({r: 5_001 if r.total == 7 else 8_002 for r in ROLLS}, rel=0.05)


def test_each_day_has_dice_of_its_own():
    first, second = (list(islice(dice.session_dice(Plan(), 0, day), 9)) for day in range(2))
    assert first != second


@pytest.mark.parametrize(
    ("text", "plan"),
    [
        ("three-point-molly", Plan(bankroll=30_000, rolls=30, days=2, win_goal=20_000)),
        ("bet $10 on pass\nbet $1 on fire", Plan(rolls=12)),
        (TWO_WAITS, Plan(rolls=8, rolls_per_seven=Fraction(3))),
        ("bet $12 on 6, 8", Plan(shooters=2, rolls_per_seven=SEVEN)),
    ],
)
def test_a_sampled_cost_is_near_the_exact_one_even_with_rare_wins(text, plan):
    solved = solve_exactly(machines(text), plan, max_work=1e10)
    assert sampled_cost(machines(text), plan) == pytest.approx(-solved.mean, rel=0.03)
