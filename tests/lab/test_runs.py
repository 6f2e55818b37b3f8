import csv
import io
import json
from dataclasses import replace
from fractions import Fraction
from itertools import islice

import pytest
from hypothesis import given, reject, settings

from craps_web import House
from craps_web.lab import dice, export, runs, tabulate
from craps_web.lab.long_run import long_run
from craps_web.lab.plan import Ending, Plan
from craps_web.lab.replay import replay
from craps_web.lab.session import play_days
from craps_web.lab.stamina import stamina
from craps_web.lab.tabulate import machines_for
from craps_web.strategy.files import from_text
from craps_web.strategy.model import StrategyError
from craps_web.strategy.presets import presets
from craps_web.strategy.reading import parse
from tests import costly
from tests.lab.players_strategies import PLAYERS_STRATEGIES
from tests.lab.random_strategies import runs_of_strategies
from tests.support import CASES, read

PRESETS = {slug: preset.strategy for slug, preset in presets().items()}
RICH = Plan(bankroll=10**10, seed=1)
VERSION_1 = json.loads((CASES / "version-1-runs.json").read_text("utf-8"))["cases"]


def assert_goal_and_limit_are_kept(session, plan):
    if session.ending is Ending.GOAL:
        assert session.table.bankroll >= plan.bankroll + plan.win_goal
    for step in session.steps if plan.loss_limit else ():
        if step.is_first:
            day_start = step.table.funds
        assert day_start - step.funds <= plan.loss_limit


def assert_paths_agree(strategy, plan, machines=None):
    """Assert that the sampler and a real table give the same sessions. Return their endings."""
    fast = runs.play_all(machines or machines_for(strategy, plan.house), plan)
    slow = [
        play_days(strategy, plan, [dice.session_dice(plan, n, day) for day in range(plan.days)])
        for n in range(plan.sessions)
    ]
    assert fast.final.tolist() == [session.table.bankroll for session in slow]
    assert fast.ending.tolist() == [session.ending for session in slow]
    assert fast.drawdown.tolist() == [session.drawdown for session in slow]
    assert fast.wagered == sum(session.wagered for session in slow)
    assert fast.rolls_played == sum(session.rolls_played for session in slow)
    for session in slow:
        assert_goal_and_limit_are_kept(session, plan)
    return set(fast.ending.tolist())


@pytest.mark.parametrize("name", PRESETS)
def test_presets_agree_with_the_real_table(name, monkeypatch):
    monkeypatch.setattr(dice, "CHUNK", 16)
    plan = Plan(bankroll=9_000, rolls=90, sessions=24, seed=5)
    machines = machines_for(PRESETS[name], plan.house)
    # The limit counts the stakes on the table, so it must leave room for the usual ones.
    stakes = sum(int(machine.money_needed.mean()) for machine in machines)
    with_limits = replace(plan, bankroll=90_000, win_goal=3_000, loss_limit=4_000 + 2 * stakes)
    endings = assert_paths_agree(PRESETS[name], plan, machines) | assert_paths_agree(
        PRESETS[name], with_limits, machines
    )
    assert endings >= {Ending.RAN_SHORT, Ending.GOAL, Ending.LOSS_LIMIT}


@settings(max_examples=60)
@given(runs_of_strategies())
def test_random_strategies_agree_with_the_real_table(run):
    text, plan = run
    strategy = parse(text)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tabulate, "MAX_STATES", 4_000)
        try:
            machines = machines_for(strategy, plan.house, plan.unit)
        except StrategyError:
            reject()
    assert assert_paths_agree(strategy, plan, machines)


@pytest.mark.parametrize(
    "text",
    [
        PLAYERS_STRATEGIES["Regress, then press every other hit"],
        PLAYERS_STRATEGIES["Half press, and off after eight rolls"],
        # The 8 is never pressed in the 6's part, but it must still come down and lose there.
        "bet $6 on 6\nbet $6 on 8 working\non any hit of 6, 8: full press, half press, down",
        # Here the field's stake does depend on how far the 6 was pressed.
        """bet $6 on 6\non each hit of 6: full press\nn runs from 0 to 15
        when 6 wins: n goes to result\nbet $1 times n on field""",
    ],
    ids=["any", "each", "down", "result"],
)
def test_steps_are_tabulated_and_agree_with_the_real_table(text):
    assert assert_paths_agree(parse(text), Plan(bankroll=300_000, rolls=100, sessions=6, seed=2))


def test_a_bet_that_watches_another_is_counted_once():
    text = """bet $10 on come while bets on come under 1
    bet $12, $18, $24 on 6, 8 by own wins while it is not covered"""
    assert assert_paths_agree(parse(text), Plan(bankroll=9_000, rolls=80, sessions=20))


@pytest.mark.parametrize("number", ["covered of 6, 8", "points", "own losses"])
def test_a_one_roll_bet_keeps_the_puck_if_it_reads_it(number):
    assert assert_paths_agree(
        parse(f"bet $5, $10 on field by {number}"), Plan(rolls=60, sessions=5)
    )


def test_an_event_tells_faces_apart_that_no_bet_does():
    text = "n runs from 1 to 9\nbet $5 times n on field\nwhen hard 6, 1-6 rolls: n goes up by 1"
    assert assert_paths_agree(parse(text), Plan(rolls=40, sessions=5))


def test_sums_too_large_for_32_bits_are_right():
    assert assert_paths_agree(parse("bet $1,000,000 on field"), replace(RICH, sessions=3))


@pytest.mark.parametrize("case", VERSION_1, ids=lambda case: case.get("preset", "file"))
def test_version_1_gives_the_figures_that_it_gave(case, monkeypatch):
    monkeypatch.setattr(runs, "solve_exactly", lambda *given: None)
    strategy = PRESETS[case["preset"]] if "preset" in case else from_text(case["file"])
    (result,) = runs.run([strategy], Plan(House(**case["house"]), **case["plan"]))
    assert result.to_data() == case["figures"] | {"exact": None}


def test_numbers_pressed_on_their_own_wins_are_kept_apart():
    machines = machines_for(parse("bet 1, 2, 3, 4, 5 units across by own wins"), House())
    assert sum(len(machine.money_needed) for machine in machines) < 3_000


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (
            "\nn runs from 0 to 9999\nbet $1 times n on 5\nwhen any roll: n goes up by 1",
            2,
        ),
        ("bet $5 on pass\nbet $5 on field while rolls under 99999", 2),
        ("bet $1 on 5\nbet $1 on pass\nbet $1, $2, $3 on all by own losses", 3),
    ],
)
def test_too_many_states_blame_a_line_and_are_played_or_replayed(text, line, monkeypatch):
    monkeypatch.setattr(tabulate, "MAX_STATES", 3_000)
    (result,) = runs.run([parse(text)], Plan(sessions=3, rolls=20))
    assert result.warnings[-1].startswith(f"Line {line} gives it too many states")
    assert replay([parse(text)], Plan(), read("3,4 2,2"))[0].session.rolls_played == 2


def test_two_hits_and_a_regression_cost_what_they_do():
    strategy = parse("bet $220, $220, $44 inside by hits")
    assert round(100 * long_run(machines_for(strategy, House())).loss) == 64_51


def test_a_counter_that_jumps_about_is_solved_without_factors(monkeypatch):
    machines = machines_for(parse(costly.doubling_counter(101)), House())
    with monkeypatch.context() as patch:
        patch.setattr("scipy.sparse.linalg.gmres", lambda *given, **named: (None, 1))
        factored = long_run(machines)
    monkeypatch.setattr("scipy.sparse.linalg.splu", None)
    assert long_run(machines) == pytest.approx(factored, rel=1e-9)


def test_a_counter_that_goes_round_has_its_long_run_too():
    text = """n runs from 0 to 2
    bet $18, nothing on field by n
    when any roll: n goes up by 1
    when any roll and n at least 2: n goes to 0"""
    assert long_run(machines_for(parse(text), House())).loss == pytest.approx(50, rel=1e-9)


@pytest.mark.parametrize(
    "text", ["bet $10, nothing on field by own losses", "bet nothing, $6 on 6 by hits"]
)
def test_a_strategy_that_stops_betting_runs_with_a_warning(text):
    (result,) = runs.run([parse(text)], Plan(sessions=5))
    assert "for good" in result.warnings[0]
    assert result.figures["exact_loss_per_dollar"] is None


@pytest.mark.parametrize("limits", [{}, {"win_goal": 20_000}])
def test_the_money_to_bring_lasts_19_times_in_20(limits):
    strategy, plan = PRESETS["iron-cross"], Plan(sessions=1, **limits)
    enough = stamina(machines_for(strategy, House()), plan).bankroll
    (result,) = runs.run([strategy], replace(plan, bankroll=enough))
    assert 0.04 < result.exact["ran_short_rate"] < 0.055


@pytest.mark.parametrize(
    ("text", "plan", "enough"),
    [
        # Rounded up to $10.
        ("bet $12 on field", Plan(rolls=1), 2_000),
        # The player leaves on reaching the limit, so needs no bet beyond it.
        ("bet $10 on field", Plan(rolls=20, loss_limit=3_000), 3_000),
    ],
)
def test_the_money_to_bring_where_no_luck_comes_into_it(text, plan, enough):
    plan = replace(plan, bankroll=1_000)
    assert stamina(machines_for(parse(text), House()), plan).bankroll == enough


def test_the_money_for_just_one_bet_lasts_one_roll():
    # The field loses 20 times in 36.
    machines = machines_for(parse("bet $10 on field"), House())
    assert stamina(machines, Plan(bankroll=1_000, rolls=1)).median_rolls == 1


def test_half_have_run_short_when_the_money_is_said_to_end():
    plan = Plan(bankroll=30_000, sessions=1)
    lives = {
        slug: stamina(machines_for(PRESETS[slug], House()), plan).median_rolls
        for slug in ("three-point-molly", "iron-cross")
    }
    assert lives["three-point-molly"] < lives["iron-cross"]
    (result,) = runs.run([PRESETS["iron-cross"]], replace(plan, rolls=lives["iron-cross"]))
    assert result.exact["ran_short_rate"] == pytest.approx(0.5, abs=0.03)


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


@pytest.mark.parametrize("name", ["three-point-molly", "martingale", "hammerlock", "double-tap"])
def test_long_runs_agree_with_the_exact_figures(name):
    (result,) = runs.run([PRESETS[name]], replace(RICH, rolls=2000, sessions=2000))
    exact = long_run(machines_for(PRESETS[name], House()))
    assert result.figures["mean_net_low"] < -2000 * exact.loss < result.figures["mean_net_high"]
    assert result.figures["mean_wagered"] == pytest.approx(2000 * exact.wagered, rel=0.01)


def test_rolling_out_ranks_dont_pass_as_the_cheaper_bet():
    # Rolling out pays for every round that starts. Counting open bets at their stakes instead would
    # give -711 and -956.
    def expected_cents(name, rolled_out):
        (machine,) = machines_for(PRESETS[name], House())
        chances, total = {1: 1.0}, 0.0
        for roll in range(300 if rolled_out else 200):
            next_state = {}
            for state, chance in chances.items():
                state = machine.exit_state[state] if roll == 200 else state
                total += chance * machine.net[state].mean()
                for after in machine.next_state[state].tolist():
                    next_state[after] = next_state.get(after, 0) + chance / 36
            chances = next_state
        return round(total)

    assert [expected_cents(name, False) for name in ("pass", "dont-pass")] == [-711, -956]
    exact = [expected_cents(name, True) for name in ("pass", "dont-pass")]
    assert exact[0] < exact[1]
    results = runs.run([PRESETS["pass"], PRESETS["dont-pass"]], replace(RICH, sessions=100_000))
    for result, cents in zip(results, exact, strict=True):
        assert result.figures["mean_net_low"] < cents < result.figures["mean_net_high"]


def test_the_same_seed_gives_the_same_answer_whatever_else_is_in_the_run():
    plan = Plan(sessions=dice.CHUNK + 5, rolls=20, seed=-3)
    (alone,) = runs.run([PRESETS["pass"]], plan)
    _, beside = runs.run([PRESETS["field"], PRESETS["pass"]], plan, threads=2)
    (other,) = runs.run([PRESETS["pass"]], replace(plan, seed=3))
    assert alone.to_data() == beside.to_data()
    assert alone.figures != other.figures


def test_a_run_past_its_limits_is_refused():
    with pytest.raises(StrategyError, match="at most 500"):
        runs.run([PRESETS["pass"]] * 2, Plan(), runs.RunLimits(steps=1000))
    with pytest.raises(StrategyError, match="1 to 4 strategies"):
        runs.run([PRESETS["pass"]] * 5, Plan())


def test_the_strategies_of_a_run_share_its_states_but_leave_room_for_a_small_one():
    strategies = [PRESETS[slug] for slug in ("martingale", "martingale", "field")]
    prepared = runs.prepare(strategies, Plan(), runs.RunLimits(states=400))
    assert [type(one) for one in prepared] == [list, tabulate.TooManyStates, list]


def test_each_machine_of_a_strategy_counts_towards_the_limit(monkeypatch):
    monkeypatch.setattr(tabulate, "_MAX_JOINED_STATES", 0)
    strategies, limits = [parse("bet $5 on field\nbet $5 on pass")], runs.RunLimits(steps=1000)
    (machines,) = runs.prepare(strategies, Plan(sessions=50, rolls=10), limits)
    assert len(machines) == 2
    with pytest.raises(StrategyError, match="at most 500; this run has 510"):
        runs.prepare(strategies, Plan(sessions=51, rolls=10), limits)


def test_a_name_stays_text_in_the_csv():
    results = runs.run([replace(PRESETS["pass"], name="=1+1", slug="")], Plan(sessions=1))
    (row,) = csv.DictReader(io.StringIO(export.as_csv(results)))
    assert (row["name"], row["sd_net"]) == ("'=1+1", "")
    assert float(row["exact_mean_net"]) == pytest.approx(-8.48, abs=0.005)


def test_replay_counts_undecided_bets_apart():
    (played,) = replay([PRESETS["pass"]], Plan(), read("7 11 6 8"))
    assert (played.net, played.to_data()["undecided"]) == (2000, 10)


@pytest.mark.parametrize(
    ("text", "ending_text"),
    [
        ("7 11", "won $20, ending with $120."),
        ("2 3", "lost $20, ending with $80."),
        ("7 12", "broken even, ending with $100."),
    ],
)
def test_replay_tells_how_it_went(text, ending_text):
    (played,) = replay([PRESETS["pass"]], Plan(bankroll=10_000), read(text, "totals"))
    assert played.sentence == f"would have played all 2 rolls and {ending_text}"


def test_the_figures_of_a_replay():
    (played,) = replay([PRESETS["pass"]], Plan(), read("7 2 3 12 11 7 7 11 7 11 6", "totals"))
    assert played.to_data() == {
        "name": "pass",
        "rolls_played": 11,
        "ending": "last_roll",
        "net": 40,
        "undecided": 10,
        "wagered": 100,
        "drawdown": 30,
    }


@pytest.mark.parametrize("text", ["7 11 6 8", "8H 5 6 8 9"])
def test_replay_never_invents_faces(text):
    hardway = parse("bet $1 on hard 8")
    with pytest.raises(StrategyError, match="needs the faces"):
        replay([hardway], Plan(), read(text))


@pytest.mark.parametrize(
    ("seed", "sessions", "session", "thrown"),
    [(1, 3, 0, "2,3 6,1 4,4 2,6 3,5 1,5"), (-7, 70_000, 69_999, "6,3 5,6 4,5 5,6 1,6 6,1")],
)
def test_a_seed_gives_the_dice_that_it_always_gave(seed, sessions, session, thrown):
    # A saved link depends on it.
    rolls = dice.session_dice(Plan(seed=seed, sessions=sessions), session)
    assert " ".join(map(str, islice(rolls, 14, 20))) == thrown
