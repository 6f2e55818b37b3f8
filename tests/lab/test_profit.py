"""Strategies that read their profit, and those with too many states for any table."""

from dataclasses import replace

import numpy as np
import pytest

from craps_web import House
from craps_web.lab import runs, tabulate, untabulated
from craps_web.lab.cost import sampled_cost
from craps_web.lab.exact import solve_exactly
from craps_web.lab.plan import Plan
from craps_web.lab.tabulate import machines_for
from craps_web.strategy.reading import parse
from tests.lab.test_exact import brute_force
from tests.lab.test_runs import PRESETS, assert_paths_agree

MOLLY = PRESETS["three-point-molly"].text
RAISED = """bet $10 on pass
bet $20 on pass while profit at least $10
bet $12 on 6 while profit over -2 units"""
COUNTED = """n runs from 0 to 1
bet $5, $10 on field by n
when any roll and profit under -$5 or shooter profit at least $10: n goes to 1
when point is set: n goes to 0"""
FEW_VALUES = "bet $12 on 6, 8 while shooter profit under $20"


@pytest.mark.parametrize("text", [RAISED, COUNTED, FEW_VALUES])
@pytest.mark.parametrize("length", [{"rolls": 60}, {"rolls": 20, "days": 3}, {"shooters": 4}])
def test_the_sampler_agrees_with_the_real_table(text, length):
    assert assert_paths_agree(
        parse(text), Plan(bankroll=12_000, sessions=12, win_goal=6_000, **length)
    )


@pytest.mark.parametrize("text", [RAISED, FEW_VALUES, COUNTED.replace("shooter ", "")])
def test_the_solver_agrees_with_every_way_that_the_dice_can_fall(text):
    plan = Plan(bankroll=4_000, rolls=5, win_goal=3_000)
    nets, endings, _ = brute_force(parse(text), plan)
    found = solve_exactly(machines_for(parse(text), plan.house), plan)
    chances = {net: chance for net, chance in zip(found.nets, found.chances, strict=True) if chance}
    assert chances == pytest.approx(dict(nets), abs=1e-13)
    assert found.endings == pytest.approx(endings, abs=1e-13)


@pytest.mark.parametrize("length", [{"rolls": 40}, {"shooters": 3}])
def test_stopping_at_a_profit_is_leaving_at_that_goal(length):
    plan = Plan(bankroll=6_000, **length)
    stopping = machines_for(parse("bet $10 on pass while profit under $30"), House())
    stopped = solve_exactly(stopping, plan)
    left = solve_exactly(machines_for(PRESETS["pass"], House()), replace(plan, win_goal=3_000))
    assert stopped.chances == pytest.approx(left.chances, abs=1e-12)
    assert sampled_cost(stopping, plan) == pytest.approx(-left.mean, rel=0.05)


@pytest.mark.parametrize(("text", "days"), [(COUNTED, 1), (RAISED, 2)])
def test_a_profit_that_the_solver_does_not_carry_is_only_sampled(text, days):
    (result,) = runs.run([parse(text)], Plan(sessions=5, rolls=9, days=days))
    assert (result.exact, result.figures["exact_loss_per_100_rolls"]) == (None, None)


def test_profit_adds_few_states():
    def states(text):
        return sum(len(machine.money_needed) for machine in machines_for(parse(text), House()))

    assert states(MOLLY + "\nbet nothing on pass while profit at least $100") < 3 * states(MOLLY)


def test_untabulated_play_gives_the_first_sessions_of_the_sampler(monkeypatch):
    monkeypatch.setattr(untabulated, "_MAX_ROLLS", 1_000)
    plan = Plan(bankroll=9_000, rolls=30, days=2, sessions=40, loss_limit=5_000)
    strategy, times = PRESETS["pass-odds"], range(0, 60, 5)
    slow, _ = untabulated.play_untabulated(strategy, plan, times, lambda rolls: None)
    fast, few = runs.play_all(machines_for(strategy, House()), plan, times), len(slow.final)
    assert 10 < few < 20
    for name in ("final", "drawdown", "ending", "paths"):
        assert np.array_equal(getattr(slow, name), getattr(fast, name)[..., :few]), name


def test_too_many_states_give_fewer_sessions_and_say_so(monkeypatch):
    monkeypatch.setattr(tabulate, "MAX_STATES", 100)
    monkeypatch.setattr(untabulated, "_MAX_ROLLS", 1_100)
    (result,) = runs.run([PRESETS["martingale"]], Plan(rolls=10), with_stamina=True)
    assert (result.to_data()["sessions"], result.exact) == (68, None)
    assert result.warnings[0].endswith(
        "68 sessions. Each chance may be off by 12 percentage points."
    )


def test_many_bets_or_a_busy_machine_give_fewer_sessions_and_no_refusal(monkeypatch):
    monkeypatch.setattr(tabulate, "MAX_STATES", 0)
    monkeypatch.setattr(untabulated, "_MAX_ROLLS", 1_000)
    # A roll weighs 1, a fortieth for each bet's line, and a quarter for each bet that is up.
    one, four = parse("bet $5 on field"), parse("bet $5 on field, prop 2, prop 3, prop 12")
    found = [runs.run([strategy], Plan(rolls=10))[0] for strategy in (one, four)]
    found += runs.run([one, four], Plan(rolls=10), runs.RunLimits(seconds=0))
    assert [summary.to_data()["sessions"] for summary in found] == [79, 48, 1, 1]


def test_the_cost_of_a_few_sessions_is_not_their_luck(monkeypatch):
    monkeypatch.setattr(tabulate, "MAX_STATES", 0)
    (result,) = runs.run([parse("bet $18 on field")], Plan(sessions=3, rolls=20))
    assert (result.exact, result.cost) == (None, pytest.approx(2_000))
