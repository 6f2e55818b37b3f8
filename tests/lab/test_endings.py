"""When a player leaves: a goal means leaving with the money, and a loss limit is never passed."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import assume, given, reject, settings

from craps_web import House
from craps_web.engine.dice import EXAMPLE_ROLLS
from craps_web.lab import runs
from craps_web.lab.cost import sampled_cost
from craps_web.lab.exact import solve_exactly
from craps_web.lab.plan import Ending, Plan
from craps_web.lab.screening import screen
from craps_web.lab.session import play_days
from craps_web.lab.tabulate import StateBudget, machines_for
from craps_web.strategy.model import StrategyError
from craps_web.strategy.reading import parse
from tests.lab.random_strategies import runs_of_strategies
from tests.lab.test_runs import PRESETS, assert_paths_agree

TRIP = Plan(House(minimum=1_500, rounding="dollar"), 150_000, 1_200, win_goal=30_000)
PASS_AND_FIELD = "bet $10 on pass, field\nbet 2x odds on pass"
DONT_AND_FIELD = "bet $50 on don't pass\nbet $10 on field"
DOUBLING = "bet $10, $20, $40 on field by own losses"


def solved(name, plan):
    return solve_exactly(machines_for(PRESETS[name], plan.house, plan.unit), plan)


@pytest.mark.parametrize(
    ("text", "days", "plan", "ending", "net", "rolls"),
    [
        # $10 ahead is not the goal while $10 is locked on the pass line.
        (PASS_AND_FIELD, ["4 7"], {"win_goal": 10, "rolls": 2}, Ending.LAST_ROLL, -30, 2),
        # At the goal the odds come down, and only the flat bet is rolled out.
        (PASS_AND_FIELD, ["4 9 7"], {"win_goal": 10}, Ending.GOAL, 10, 2),
        (DONT_AND_FIELD, ["4 4"], {"win_goal": 10}, Ending.GOAL, 10, 1),
        # The other endings roll out don't bets and odds.
        (DONT_AND_FIELD, ["4 4"], {"rolls": 1}, Ending.LAST_ROLL, -40, 1),
        (PASS_AND_FIELD, ["5 6 7"], {"loss_limit": 50}, Ending.LOSS_LIMIT, -50, 2),
        # A bet that could lose exactly the limit is made, and one that could lose more is not.
        (DOUBLING, ["5 5 5"], {"loss_limit": 30}, Ending.LOSS_LIMIT, -30, 2),
        (DOUBLING, ["5 5 5"], {"loss_limit": 29}, Ending.LOSS_LIMIT, -10, 1),
        (DOUBLING, ["5"], {"loss_limit": 9}, Ending.LOSS_LIMIT, 0, 0),
        # The order is the goal, the end of the day, the limit, and running short.
        (DOUBLING, ["4"], {"win_goal": 10, "rolls": 1}, Ending.GOAL, 10, 1),
        (DOUBLING, ["5 5"], {"loss_limit": 30, "rolls": 2}, Ending.LAST_ROLL, -30, 2),
        (DOUBLING, ["5 5 5"], {"loss_limit": 30, "bankroll": 31}, Ending.LOSS_LIMIT, -30, 2),
        # A limit has no effect on a day that begins with no more than the limit.
        (DOUBLING, ["5 5 5"], {"loss_limit": 30, "bankroll": 30}, Ending.RAN_SHORT, -30, 2),
        (DOUBLING, ["5 5"] * 2, {"loss_limit": 30, "bankroll": 60}, Ending.RAN_SHORT, -60, 4),
    ],
)
def test_each_ending_roll_by_roll(text, days, plan, ending, net, rolls):
    settings = {name: value if name == "rolls" else value * 100 for name, value in plan.items()}
    plan = Plan(days=len(days), **settings)
    dice = [[EXAMPLE_ROLLS[int(total)] for total in day.split()] for day in days]
    session = play_days(parse(text), plan, dice)
    assert (session.ending, session.rolls_played) == (ending, rolls)
    assert (session.table.bankroll - plan.bankroll, session.table.bets) == (net * 100, ())


def test_all_who_reach_mollys_goal_leave_with_it():
    # An independent simulation of 60,000 trips gave 78.4% and 21.6%.
    found = solved("three-point-molly", TRIP)
    assert found.endings[Ending.GOAL] == pytest.approx(0.784, abs=0.001)
    assert found.endings[Ending.RAN_SHORT] == pytest.approx(0.216, abs=0.001)
    assert found.chances[found.nets >= 30_000].sum() >= found.endings[Ending.GOAL]


@pytest.mark.parametrize(("name", "chance"), [("pass", 0.215114014), ("pass-odds", 0.785923155)])
def test_the_pass_line_has_nothing_locked_when_it_reaches_the_goal(name, chance):
    # These are also the chances if open bets count at their stakes.
    assert solved(name, TRIP).endings[Ending.GOAL] == pytest.approx(chance, abs=1e-9)


def test_fibonacci_never_passes_its_limit():
    plan = replace(TRIP, rolls=400, sessions=2_000, win_goal=None, loss_limit=30_000, unit=2_500)
    found = solved("fibonacci", plan)
    sample = runs.play_all(machines_for(PRESETS["fibonacci"], plan.house, plan.unit), plan)
    assert found.nets[found.chances > 0].min() == sample.final.min() - plan.bankroll == -30_000


@pytest.mark.parametrize(("bankroll", "limit"), [(9_000, 10**10), (10**10, 3_000)])
def test_a_bankroll_or_a_limit_may_be_too_large_for_32_bits(bankroll, limit):
    plan = Plan(bankroll=bankroll, rolls=9, sessions=5, loss_limit=limit, days=2)
    assert assert_paths_agree(parse(DOUBLING), plan) - {Ending.LAST_ROLL}


def test_the_cost_and_the_screening_count_a_dont_bet_that_comes_down_at_the_goal():
    plan = Plan(rolls=10, sessions=4_000, win_goal=1_000, loss_limit=9_000)
    strategies = [machines_for(parse(text), House()) for text in (DONT_AND_FIELD, PASS_AND_FIELD)]
    assert Ending.GOAL in assert_paths_agree(parse(DONT_AND_FIELD), replace(plan, sessions=20))
    for machines, screened in zip(strategies, screen(strategies, plan), strict=True):
        found = solve_exactly(machines, plan)
        assert screened.endings == pytest.approx(found.endings, abs=0.025)
        assert screened.ahead == pytest.approx(found.chances[found.nets > 0].sum(), abs=0.025)
        assert screened.cost == pytest.approx(-found.mean, rel=0.05)
        assert sampled_cost(machines, plan) == pytest.approx(-found.mean, rel=0.05)


@settings(max_examples=8)
@given(runs_of_strategies())
def test_random_strategies_end_alike_at_the_table_in_the_sampler_and_in_the_solver(run):
    text, plan = run
    house = replace(plan.house, rounding="dollar")
    plan = replace(plan, house=house, rolls=12, days=1, win_goal=1_500, loss_limit=9_000)
    try:
        machines = machines_for(parse(text), plan.house, plan.unit, StateBudget(600))
    except StrategyError:
        reject()
    found = solve_exactly(machines, plan, max_work=2e7)
    assume(found)
    assert_paths_agree(parse(text), plan, machines)
    sample = runs.play_all(machines, replace(plan, sessions=10_000))
    shares = np.bincount(sample.ending, minlength=len(Ending)) / 10_000
    assert shares == pytest.approx(found.endings, abs=0.02)
    nets = sample.final - plan.bankroll
    assert np.isin(nets, found.nets[found.chances > 0]).all()
    assert nets.mean() == pytest.approx(found.mean, abs=found.sd / 20 + 1e-6)
    assert found.nets[found.chances > 0].min() >= -plan.loss_limit
