"""StrategyPlayer and the presets, checked against shared cases and against crapssim."""

import json
import random
import subprocess
import sys

import crapssim
import pytest
from crapssim.strategy import examples

from craps_web import House, Table
from craps_web.engine.dice import ROLLS
from craps_web.engine.errors import ShortOfFunds
from craps_web.engine.paytables import proper_step
from craps_web.engine.spots import SPOTS
from craps_web.lab.session import Ending, Plan, play_session
from craps_web.strategy.lint import warnings
from craps_web.strategy.player import apply_orders, player_for
from craps_web.strategy.presets import presets
from craps_web.strategy.reading import parse
from craps_web.web.play.new_game import PRESETS as TABLES
from tests.support import CASES, ROOT, play, roll_of, stakes

SHARED = json.loads((CASES / "strategies.json").read_text("utf-8"))
TEXTS = {case["name"]: "\n".join(case["text"]) for case in SHARED["cases"]}
DICE = [roll_of(faces) for faces in SHARED["dice"].split()]
HUGE_BANKROLL = 10**9


def net_by_roll(strategy, dice, **house):
    plan = Plan(House(**house), HUGE_BANKROLL, len(dice))
    return [step.funds - HUGE_BANKROLL for step in play_session(strategy, plan, dice).steps]


def stakes_by_roll(text, faces, unit=None, **house):
    """Play the text, and return the dollars on each spot before each roll."""
    plan = Plan(House(**house), HUGE_BANKROLL, unit=unit)
    steps = play_session(parse(text), plan, map(roll_of, faces.split())).steps
    return [stakes(step.table) for step in steps]


@pytest.mark.parametrize("case", SHARED["cases"], ids=TEXTS)
def test_the_shared_cases_give_their_stated_results(case):
    strategy = parse(TEXTS[case["name"]])
    minimum = 100 * case.get("minimum", 1)
    found = net_by_roll(strategy, DICE, minimum=minimum)
    assert {rolls: found[int(rolls) - 1] for rolls in case["net_cents"]} == case["net_cents"]
    assert warnings(strategy, House(minimum=minimum)) == []


# With the 6 already up, the shared case adds the 8 at $5 of profit. crapssim counts only money in
# hand, so it waits for $11. Without this adjustment, the two first differ at roll 2,172 below.
RISK_12 = TEXTS["Risk12"].replace(
    "profit at least 5",
    """profit at least 5 and bets on 6 under 1
    bet $6 on 8 while point is on and it is not the point and profit at least 11
    bet $6 on 8 while point is on and bets on 8 at least 1""",
)


@pytest.mark.parametrize(
    ("text", "crapssim_strategy"),
    [
        (TEXTS["Hammerlock"], lambda: examples.HammerLock(10)),
        (TEXTS["Squeeze Play"], examples.SqueezePlay),
        (RISK_12, examples.Risk12),
    ],
    ids=["Hammerlock", "Squeeze Play", "Risk12"],
)
def test_results_match_the_same_strategy_in_crapssim(text, crapssim_strategy):
    dice = random.Random(1).choices(ROLLS, k=3_000)
    table = crapssim.Table()
    found = []
    player = table.add_player(HUGE_BANKROLL / 100, crapssim_strategy())
    for roll in dice:
        table.fixed_run([(roll.first, roll.second)], verbose=False)
        found.append(round(100 * (player.bankroll + player.total_bet_amount)) - HUGE_BANKROLL)
    assert net_by_roll(parse(text), dice) == found


@pytest.mark.parametrize(
    "preset", [p for p in presets().values() if p.title in TEXTS], ids=lambda p: p.slug
)
def test_a_preset_with_a_famous_name_is_that_strategy(preset):
    assert net_by_roll(preset.strategy, DICE) == net_by_roll(parse(TEXTS[preset.title]), DICE)


@pytest.mark.parametrize("table", TABLES)
def test_the_presets_fit_every_table_that_has_their_bets(table):
    house = TABLES[table].table.house
    for preset in presets().values():
        if not (house.crapless and any(SPOTS[bet.spot].dont for bet in preset.strategy.bets)):
            found = warnings(preset.strategy, house)
            # 3-4-5x allows only single odds on the 2 and 12.
            is_trimmed = house.crapless and preset.slug == "five-count"
            expected = [True] if is_trimmed else []
            assert ["trimmed to 1x on 2 or 12" in warning for warning in found] == expected


@pytest.mark.parametrize("unit", [1_000, 1_500, 2_500, 3_500])
def test_the_presets_place_only_proper_stakes(unit):
    house = House(minimum=min(unit, 1_500))
    for preset in presets().values():
        for bet in player_for(preset.strategy, house, unit).bets:
            step = proper_step(SPOTS[bet.spot], None)
            assert [amount for amount in bet.amounts if amount.cents % step] == [], preset.slug


@pytest.mark.parametrize(
    ("text", "settings", "wanted"),
    [
        ("bet 1 unit on pass, 6, buy 8", {}, {"pass": 10, "place:6": 12, "buy:8": 10}),
        (
            "bet 0.5 units on 6, field, horn",
            {"minimum": 1_500},
            {"place:6": 18, "field": 15, "horn": 8},
        ),
        ("bet 1 unit on 5, 8", {"unit": 1_100}, {"place:5": 11, "place:8": 18}),
        ("n runs from 3 to 4\nbet 0.3 units times n on 6", {}, {"place:6": 18}),
        (
            "n runs from -2 to 4\nbet $5 times n on 5\nbet $1, $2, again on 4 by n",
            {},
            {"place:4": 1},
        ),
        ("bet 1.5 units on 5", {"minimum": 1_500}, {"place:5": 23}),
        ("bet 1.5 proper units on 5, 6", {"minimum": 1_500}, {"place:5": 25, "place:6": 30}),
        ("bet $24 outside", {}, dict.fromkeys(["place:4", "place:5", "place:9", "place:10"], 6)),
        ("bet $5 on pass\nbet $7 on pass", {}, {"pass": 7}),
    ],
)
def test_amounts(text, settings, wanted):
    assert stakes_by_roll(text, "11", **settings) == [wanted]


def test_odds_are_trimmed_to_the_cap_and_come_down_with_their_line():
    text = "bet $10 on pass\nbet max, $99, 2.55x odds on pass by rolls while rolls under 3"
    assert [table.get("pass_odds") for table in stakes_by_roll(text, "22 11 11 11")] == [
        None,
        30,
        25,
        None,
    ]


def test_one_remembered_number_serves_both_a_condition_and_a_repeating_list():
    text = "bet $1, $2, $3, again on field by rolls\nbet $1 on horn while rolls under 5"
    tables = stakes_by_roll(text, "11 " * 12)
    assert [table["field"] for table in tables] == [1, 2, 3] * 4
    assert sum("horn" in table for table in tables) == 5


def test_a_remembered_number_counts_as_high_as_the_counter_it_is_compared_with():
    text = "n runs from 0 to 3\nbet $1 on field while rolls under n\nwhen any roll: n goes to 3"
    assert ["field" in table for table in stakes_by_roll(text, "11 " * 5)] == [
        False,
        True,
        True,
        False,
        False,
    ]


def test_lists_of_different_lengths_can_repeat_by_the_same_number():
    text = "bet $1, $2, again on field by rolls\nbet $1, $2, $3, again on any seven by rolls"
    tables = stakes_by_roll(text, "11 " * 12)
    assert [table["field"] for table in tables] == [1, 2] * 6
    assert [table["any_seven"] for table in tables] == [1, 2, 3] * 4


def test_a_counter_multiplies_a_multiple_of_odds():
    text = "n runs from 2 to 3\nbet $10 on pass\nbet 1x odds times n on pass"
    assert stakes_by_roll(text, "22 11")[1] == {"pass": 10, "pass_odds": 20}


def test_a_line_bet_with_a_point_is_left_alone_at_a_table_with_put_bets():
    tables = stakes_by_roll(
        "bet nothing, $10, $20, nothing on pass by rolls", "22 11 11 11", put_bets=True
    )
    assert [table.get("pass") for table in tables] == [None, 10, 10, 10]


def test_bets_taken_down_pay_for_new_bets_and_a_shortfall_raises():
    table = play("bet place:5 10", bankroll=1_200)
    player = player_for(parse("bet $12 on 6\nbet nothing on 5"), House())
    assert stakes(player.before_roll(table, player.start)) == {"place:6": 12}
    with pytest.raises(ShortOfFunds):
        player.before_roll(play("bet place:5 10", bankroll=1_100), player.start)


def test_a_player_who_runs_short_finishes_the_open_bets():
    dice = map(roll_of, ["22", "55", "22", "11"])
    session = play_session(presets()["pass-odds"].strategy, Plan(bankroll=3500), dice)
    assert (session.ending, session.rolls_played) == (Ending.RAN_SHORT, 1)
    assert session.table.bankroll == 4500


def test_orders_name_their_lines_and_leave_other_spots_alone():
    player = player_for(presets()["three-point-molly"].strategy, House())
    table = play("bet pass 10, roll 2 2, bet come 10, roll 2 3, bet hard:8 5")
    orders = player.orders(table, player.start)
    ready = apply_orders(table, orders)
    assert stakes(ready) == stakes(table) | {"pass_odds": 30, "come": 10, "come_odds:5": 40}
    assert apply_orders(ready, orders) == ready
    assert "hard:8" not in player.spots
    assert {order.spot: order.line for order in orders}["come"] == 2


def test_the_memory_can_be_stored():
    player = player_for(parse(TEXTS["Fibonacci"]), House())
    table, outcome = player.before_roll(Table(), player.start).roll(roll_of("11"))
    stored = json.loads(json.dumps(player.start))
    assert player.apply_effects(table, player.news(outcome), stored) == (1,)


def test_strategies_need_no_numpy():
    modules = "from craps_web.strategy import files, lint, player, presets"
    code = f"import sys; {modules}; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=False).returncode == 0
