from collections import Counter
from dataclasses import replace
from math import sqrt

import pytest

from craps_web import House, Table
from craps_web.engine.dice import DISTINCT_ROLLS
from craps_web.engine.moves import locked_bets, start_leaving
from craps_web.lab import chains, runs
from craps_web.lab.exact import solve_exactly
from craps_web.lab.plan import Ending, Plan
from craps_web.lab.tabulate import machines_for
from craps_web.strategy.player import player_for
from craps_web.strategy.presets import presets
from craps_web.strategy.reading import parse


def solved(strategy, **plan):
    strategy = presets()[strategy].strategy if strategy in presets() else parse(strategy)
    return runs.run([strategy], Plan(**{"sessions": 1} | plan))[0].to_data()


def brute_force(strategy, plan):
    """Play every sequence of rolls on a real table. Return the nets, endings and mean rolls."""
    player = player_for(strategy, plan.house)
    playing, rolling_out = {(Table(plan.bankroll, plan.house), player.start): 1.0}, Counter()
    endings, nets, rolls = [0.0] * len(Ending), Counter(), 0
    for played in range(plan.rolls + 1):
        before, playing = playing, Counter()
        for (table, memory), chance in before.items():
            net, ending = table.funds - plan.bankroll, None
            cleared = table.with_bets(locked_bets(table))
            wanted = player.before_roll(replace(table, bankroll=10**9), memory).on_table
            limit = plan.loss_limit or plan.bankroll
            if plan.win_goal and cleared.bankroll >= plan.bankroll + plan.win_goal:
                ending = Ending.GOAL
            elif played == plan.rolls:
                ending = Ending.LAST_ROLL
            elif limit < plan.bankroll and wanted - net > limit:
                ending = Ending.LOSS_LIMIT
            elif wanted > table.funds:
                ending = Ending.RAN_SHORT
            if ending is not None:
                endings[ending] += chance
                rolling_out[cleared if ending is Ending.GOAL else start_leaving(table)] += chance
                continue
            table = player.before_roll(table, memory)
            rolls += chance
            for roll, ways in DISTINCT_ROLLS.items():
                after, outcome = table.roll(roll)
                playing[after, player.after_roll(after, outcome, memory)] += chance * ways / 36
    while rolling_out:
        before, rolling_out = rolling_out, Counter()
        for table, chance in before.items():
            if not table.bets:
                nets[table.funds - plan.bankroll] += chance
                continue
            ends = [(table.roll(roll), ways) for roll, ways in DISTINCT_ROLLS.items()]
            # Only line bets are open here, and a roll that decides none changes nothing.
            ends = [(after, ways) for (after, outcome), ways in ends if outcome.results]
            for after, ways in ends:
                rolling_out[after] += chance * ways / sum(ways for _, ways in ends)
    return nets, endings, rolls


@pytest.mark.parametrize(
    ("text", "plan"),
    [
        ("bet $10 on pass\nbet max odds on pass", Plan(bankroll=5_500, rolls=6, win_goal=2_500)),
        (presets()["hammerlock"].text, Plan(bankroll=13_500, rolls=4, loss_limit=10_500)),
        ("bet $6, $12 on 6, 8 by own wins\nbet $3 on hard 8", Plan(bankroll=2_000, rolls=6)),
        ("bet $7 on buy 4 working", Plan(House(commission="up_front"), 1_450, 7, loss_limit=900)),
        ("bet $10 on field", Plan(bankroll=500, rolls=3)),
        ("bet $10 on pass, field\nbet 1x odds on pass", Plan(rolls=3, win_goal=1_000)),
        ("bet $10 on don't pass, field", Plan(rolls=3, win_goal=1_000, loss_limit=3_000)),
    ],
)
def test_the_distribution_is_that_of_every_way_that_the_dice_can_fall(text, plan):
    nets, endings, rolls = brute_force(parse(text), plan)
    found = solve_exactly(machines_for(parse(text), plan.house), plan)
    chances = {net: chance for net, chance in zip(found.nets, found.chances, strict=True) if chance}
    assert chances == pytest.approx(dict(nets), abs=1e-13)
    assert found.endings == pytest.approx(endings, abs=1e-13)
    assert found.mean_rolls == pytest.approx(rolls, abs=1e-12)


def test_gamblers_ruin():
    found = solved("pass", bankroll=10_000, win_goal=10_000, rolls=10_000)["exact"]
    chance = 1 / (1 + (251 / 244) ** 10)
    mean = 200 * chance - 100
    assert found.pop("loss_limit_rate") is None
    assert found == pytest.approx(
        {
            "mean_net": mean,
            "sd_net": 200 * sqrt(chance * (1 - chance)),
            "p5_net": -100,
            "median_net": -100,
            "p95_net": 100,
            "ahead_rate": chance,
            "ran_short_rate": 1 - chance,
            "goal_rate": chance,
            # Wald's identity: each round costs 7/495 of $10, and takes 557/165 rolls.
            "mean_rolls": -mean / (70 / 495) * 557 / 165,
        },
        rel=1e-10,
    )


@pytest.mark.parametrize("slug", presets())
def test_every_preset_has_exact_answers_that_its_sample_bears_out(slug):
    found = solved(slug, sessions=10_000, seed=2)
    answers = found["exact"]
    assert found["mean_net"] == pytest.approx(answers["mean_net"], abs=4 * answers["sd_net"] / 100)
    for rate in ("ahead_rate", "ran_short_rate"):
        assert found[rate] == pytest.approx(answers[rate], abs=0.02)
    assert found["rolls_played"] / 10_000 == pytest.approx(answers["mean_rolls"], rel=0.015)


def test_come_bets_are_rolled_out_alike_with_their_states_merged_or_not(monkeypatch):
    plan = Plan(bankroll=15_000, rolls=12)
    machines = machines_for(presets()["three-point-molly"].strategy, plan.house)
    merged = solve_exactly(machines, plan)
    monkeypatch.setattr(chains, "_MAX_REFINEMENTS", 0)
    assert solve_exactly(machines, plan).chances == pytest.approx(merged.chances, abs=1e-14)
    assert merged.chances.sum() == pytest.approx(1, abs=1e-12)


def test_work_that_is_too_great_is_not_begun(monkeypatch):
    monkeypatch.setattr(chains.Chain, "roll", None)
    for strategy, plan in (
        (parse("bet 1, 2, 3, 4, 5 units across by own wins"), Plan()),
        (presets()["three-point-molly"].strategy, Plan(rolls=10_000, bankroll=10**9)),
    ):
        assert solve_exactly(machines_for(strategy, plan.house), plan) is None


def test_a_long_session_between_two_limits_is_little_work():
    plan = Plan(bankroll=5_000, win_goal=5_000, rolls=1_000_000)
    machines = machines_for(presets()["pass"].strategy, plan.house)
    assert (
        solve_exactly(machines, plan).endings
        == solve_exactly(machines, replace(plan, rolls=9_000)).endings
    )
