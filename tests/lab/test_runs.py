import csv
import io
import random
from dataclasses import replace
from fractions import Fraction
from itertools import islice

import pytest

from craps_web import House
from craps_web.engine.house import CHOICES
from craps_web.lab import batch, runs, summary
from craps_web.lab.exact import long_run
from craps_web.lab.replay import replay
from craps_web.lab.session import Ending, Plan, play_session
from craps_web.lab.tabulate import machines_for
from craps_web.strategy.files import presets
from craps_web.strategy.model import AT_END, LINE_SPOTS, WHEN, StrategyError, strategy_from
from tests.support import read

PRESETS = presets()
RICH = Plan(bankroll=10**10, seed=1)


def agree(strategy, plan):
    """Asserts that both paths give the same sessions, and returns how those ended."""
    fast = runs.play_all(machines_for(strategy, plan.house), plan)
    slow = [play_session(strategy, plan, batch.session_dice(plan, n)) for n in range(plan.sessions)]
    assert fast.final.tolist() == [session.table.bankroll for session in slow]
    assert fast.ending.tolist() == [session.ending for session in slow]
    assert fast.drawdown.tolist() == [session.drawdown for session in slow]
    assert fast.wagered == sum(session.wagered for session in slow)
    assert fast.rolls_played == sum(session.rolls_played for session in slow)
    return set(fast.ending.tolist())


@pytest.mark.parametrize("name", PRESETS)
def test_presets_agree_with_the_real_table(name, monkeypatch):
    monkeypatch.setattr(batch, "CHUNK", 16)
    plan = Plan(bankroll=6_000, rolls=60, sessions=40, seed=5)
    endings = agree(PRESETS[name], plan)
    endings |= agree(
        PRESETS[name], replace(plan, bankroll=30_000, win_goal=3_000, loss_limit=5_000)
    )
    assert endings >= {Ending.RAN_SHORT, Ending.GOAL, Ending.LOSS_LIMIT}


def random_line(rand, spot):
    line = {"bet": spot.name, "amount": rand.randint(1, 25), "when": rand.choice(WHEN)}
    if spot.kind in ("line", "come"):
        line["odds"] = rand.choice([0, 1, "max"])
    if spot.kind == "come":
        line["keep"] = rand.randint(1, 2)
    elif spot.kind not in ("side",):
        line[rand.choice(["on_win", "on_loss"])] = rand.choices(range(1, 40), k=rand.randint(0, 3))
        line["at_end"] = rand.choice(AT_END)
    return line | {"skip_point": bool(spot.number) and rand.random() < 0.5}


@pytest.mark.parametrize("seed", range(30))
def test_random_strategies_agree_with_the_real_table(seed):
    rand = random.Random(seed)
    house = House(**{rule: rand.choice(choices) for rule, choices in CHOICES.items()})
    offered = [spot for spot in LINE_SPOTS if spot.offered_by(house)]
    lines = []
    for kind in rand.sample(sorted({spot.kind for spot in offered}), 4):
        line = random_line(rand, rand.choice([spot for spot in offered if spot.kind == kind]))
        if kind in ("line", "come", "side") and line["when"] != (
            "point_on" if kind == "come" else "come_out"
        ):
            line["when"] = "always"
        lines.append(line)
    goal, limit = rand.choice([None, 8_000]), rand.choice([None, 15_000])
    plan = Plan(house, rand.choice([12_000, 40_000]), 40, 12, goal, limit, seed)
    assert agree(strategy_from({"line": lines}), plan)


@pytest.mark.parametrize(
    ("name", "per_dollar"),
    [
        ("pass", "7/495"),
        ("martingale", "7/495"),
        ("dont-pass", "3/220"),
        ("press-6-8", "1/66"),
        ("field", "1/18"),
    ],
)
def test_exact_loss_per_dollar_is_the_bets_edge(name, per_dollar):
    exact = long_run(machines_for(PRESETS[name], House()))
    assert exact.edge == pytest.approx(float(Fraction(per_dollar)), rel=1e-10)


def test_exact_loss_per_roll_follows_the_length_of_a_round():
    exact = long_run(machines_for(PRESETS["pass-odds"], House()))
    assert exact.loss == pytest.approx(1000 * 7 / 495 / (557 / 165), rel=1e-10)


@pytest.mark.parametrize("name", PRESETS)
def test_long_runs_agree_with_the_exact_figures(name):
    (result,) = runs.run([PRESETS[name]], replace(RICH, rolls=2000, sessions=2000))
    exact = long_run(machines_for(PRESETS[name], House()))
    assert result.figures["mean_net_low"] < -2000 * exact.loss < result.figures["mean_net_high"]
    assert result.figures["mean_wagered"] == pytest.approx(2000 * exact.wagered, rel=0.01)


def test_rolling_out_ranks_dont_pass_as_the_cheaper_bet():
    # Rolled out, every round that starts is paid for. At their stakes they show -711 and -956.
    def expected_cents(name, rolled_out):
        (machine,) = machines_for(PRESETS[name], House())
        chances, total = {1: 1.0}, 0.0
        for roll in range(300 if rolled_out else 200):
            following = {}
            for state, chance in chances.items():
                state = machine.leaving[state] if roll == 200 else state
                total += chance * machine.net[state].mean()
                for after in machine.following[state].tolist():
                    following[after] = following.get(after, 0) + chance / 36
            chances = following
        return round(total)

    assert [expected_cents(name, False) for name in ("pass", "dont-pass")] == [-711, -956]
    exact = [expected_cents(name, True) for name in ("pass", "dont-pass")]
    assert exact[0] < exact[1]
    results = runs.run([PRESETS["pass"], PRESETS["dont-pass"]], replace(RICH, sessions=100_000))
    for result, cents in zip(results, exact, strict=True):
        assert result.figures["mean_net_low"] < cents < result.figures["mean_net_high"]


def test_the_same_seed_gives_the_same_answer_in_any_company():
    plan = Plan(sessions=batch.CHUNK + 5, rolls=20, seed=-3)
    (alone,) = runs.run([PRESETS["pass"]], plan)
    _, beside = runs.run([PRESETS["field"], PRESETS["pass"]], plan, threads=2)
    (other,) = runs.run([PRESETS["pass"]], replace(plan, seed=3))
    assert alone.to_data() == beside.to_data()
    assert alone.figures != other.figures


def test_a_run_past_its_limits_is_refused():
    with pytest.raises(StrategyError, match="at most 500"):
        runs.run([PRESETS["pass"]] * 2, Plan(), runs.Limits(steps=1000))
    with pytest.raises(StrategyError, match="20 states"):
        runs.run([PRESETS["martingale"]], Plan(), runs.Limits(states=20))
    with pytest.raises(StrategyError, match="1 to 4 strategies"):
        runs.run([PRESETS["pass"]] * 5, Plan())


def test_a_name_stays_text_in_the_csv():
    results = runs.run([replace(PRESETS["pass"], name="=1+1")], Plan(sessions=1))
    (row,) = csv.DictReader(io.StringIO(summary.as_csv(results)))
    assert (row["name"], row["sd_net"]) == ("'=1+1", "")


def test_replay_counts_undecided_bets_apart():
    (played,) = replay([PRESETS["pass"]], Plan(), read("7 11 6 8"))
    assert (played.net, played.to_data()["undecided"]) == (2000, 10)


def test_replay_never_invents_faces():
    hardway = strategy_from({"line": [{"bet": "hard:8", "amount": 1}]})
    with pytest.raises(StrategyError, match="needs the faces"):
        replay([hardway], Plan(), read("7 11 6 8"))


@pytest.mark.parametrize(
    ("seed", "sessions", "session", "dice"),
    [(1, 3, 0, "2,3 6,1 4,4 2,6 3,5 1,5"), (-7, 70_000, 69_999, "6,3 5,6 4,5 5,6 1,6 6,1")],
)
def test_a_seed_gives_the_dice_that_it_always_gave(seed, sessions, session, dice):
    # NumPy does not promise this, and a saved link depends on it.
    rolls = batch.session_dice(Plan(seed=seed, sessions=sessions), session)
    assert " ".join(map(str, islice(rolls, 14, 20))) == dice
