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
from craps_web.strategy.player import player_for, put_up
from craps_web.strategy.presets import presets
from craps_web.strategy.reading import parse
from craps_web.web.play.new_game import PRESETS as TABLES
from tests.support import CASES, ROOT, play, roll_of, stakes

SHARED = json.loads((CASES / "strategies.json").read_text("utf-8"))
TEXTS = {case["name"]: "\n".join(case["text"]) for case in SHARED["cases"]}
DICE = [roll_of(faces) for faces in SHARED["dice"].split()]
RICH = 10**9


def nets(strategy, dice, **house):
    plan = Plan(House(**house), RICH, len(dice))
    return [step.funds - RICH for step in play_session(strategy, plan, dice).steps]


def up(text, faces, unit=None, **house):
    """The dollars on the table for each roll."""
    plan = Plan(House(**house), RICH, unit=unit)
    steps = play_session(parse(text), plan, map(roll_of, faces.split())).steps
    return [stakes(step.table) for step in steps]


@pytest.mark.parametrize("case", SHARED["cases"], ids=TEXTS)
def test_the_cases(case):
    strategy, minimum = parse(TEXTS[case["name"]]), 100 * case.get("minimum", 1)
    found = nets(strategy, DICE, minimum=minimum)
    assert {rolls: found[int(rolls) - 1] for rolls in case["net_cents"]} == case["net_cents"]
    assert warnings(strategy, House(minimum=minimum)) == []


# The case adds the 8 to a 6 that is up at $5 of profit. crapssim counts money in hand, and waits
# for $11. They first differ at roll 2,172 below.
RISK_12 = TEXTS["Risk12"].replace(
    "profit at least 5",
    """profit at least 5 and bets on 6 under 1
    bet $6 on 8 while point is on and it is not the point and profit at least 11
    bet $6 on 8 while point is on and bets on 8 at least 1""",
)


@pytest.mark.parametrize(
    ("text", "theirs"),
    [
        (TEXTS["Hammerlock"], lambda: examples.HammerLock(10)),
        (TEXTS["Squeeze Play"], examples.SqueezePlay),
        (RISK_12, examples.Risk12),
    ],
    ids=["Hammerlock", "Squeeze Play", "Risk12"],
)
def test_against_crapssims_own(text, theirs):
    dice, table, found = random.Random(1).choices(ROLLS, k=3_000), crapssim.Table(), []
    player = table.add_player(RICH / 100, theirs())
    for roll in dice:
        table.fixed_run([(roll.first, roll.second)], verbose=False)
        found.append(round(100 * (player.bankroll + player.total_bet_amount)) - RICH)
    assert nets(parse(text), dice) == found


@pytest.mark.parametrize(
    "preset", [p for p in presets().values() if p.title in TEXTS], ids=lambda p: p.slug
)
def test_a_preset_with_a_famous_name_is_that_strategy(preset):
    assert nets(preset.strategy, DICE) == nets(parse(TEXTS[preset.title]), DICE)


@pytest.mark.parametrize("table", TABLES)
def test_the_presets_fit_every_table_that_has_their_bets(table):
    house = TABLES[table].table.house
    for preset in presets().values():
        if not (house.crapless and any(SPOTS[bet.spot].dont for bet in preset.strategy.bets)):
            found = warnings(preset.strategy, house)
            # 3-4-5x allows only single odds on the 2 and 12.
            is_trimmed = house.crapless and preset.slug == "five-count"
            assert [("trimmed to 1x on 2 or 12" in one) for one in found] == [True] * is_trimmed


@pytest.mark.parametrize("unit", [1_000, 1_500, 2_500, 3_500])
def test_the_presets_place_only_proper_stakes(unit):
    house = House(minimum=min(unit, 1_500))
    for preset in presets().values():
        for bet in player_for(preset.strategy, house, unit).bets:
            step = proper_step(SPOTS[bet.spot], None)
            assert [one for one in bet.amounts if one.cents % step] == [], preset.slug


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
    assert up(text, "11", **settings) == [wanted]


def test_odds_are_trimmed_to_the_cap_and_come_down_with_their_line():
    text = "bet $10 on pass\nbet max, $99, 2.55x odds on pass by rolls while rolls under 3"
    assert [table.get("pass_odds") for table in up(text, "22 11 11 11")] == [None, 30, 25, None]


def test_a_kept_number_serves_a_bound_and_a_list_that_goes_again():
    text = "bet $1, $2, $3, again on field by rolls\nbet $1 on horn while rolls under 5"
    tables = up(text, "11 " * 12)
    assert [table["field"] for table in tables] == [1, 2, 3] * 4
    assert sum("horn" in table for table in tables) == 5


def test_a_kept_number_counts_as_far_as_a_counter_that_bounds_it():
    text = "n runs from 0 to 3\nbet $1 on field while rolls under n\nwhen any roll: n goes to 3"
    assert ["field" in table for table in up(text, "11 " * 5)] == [False, True, True, False, False]


def test_lists_of_two_lengths_each_go_round_on_one_number():
    text = "bet $1, $2, again on field by rolls\nbet $1, $2, $3, again on any seven by rolls"
    tables = up(text, "11 " * 12)
    assert [table["field"] for table in tables] == [1, 2] * 6
    assert [table["any_seven"] for table in tables] == [1, 2, 3] * 4


def test_a_counter_multiplies_a_multiple_of_odds():
    text = "n runs from 2 to 3\nbet $10 on pass\nbet 1x odds times n on pass"
    assert up(text, "22 11")[1] == {"pass": 10, "pass_odds": 20}


def test_a_line_bet_with_a_point_is_left_alone_at_a_table_with_put_bets():
    tables = up("bet nothing, $10, $20, nothing on pass by rolls", "22 11 11 11", put_bets=True)
    assert [table.get("pass") for table in tables] == [None, 10, 10, 10]


def test_money_comes_down_before_any_goes_up_or_none_goes_up():
    table = play("bet place:5 10", bankroll=1_200)
    player = player_for(parse("bet $12 on 6\nbet nothing on 5"), House())
    assert stakes(player.before_roll(table, player.start)) == {"place:6": 12}
    with pytest.raises(ShortOfFunds):
        player.before_roll(play("bet place:5 10", bankroll=1_100), player.start)


def test_running_short_is_not_broke_and_rolls_out():
    dice = map(roll_of, ["22", "55", "22", "11"])
    session = play_session(presets()["pass-odds"].strategy, Plan(bankroll=3500), dice)
    assert (session.ending, session.rolls_played) == (Ending.RAN_SHORT, 1)
    assert session.table.bankroll == 4500


def test_orders_name_their_lines_and_leave_other_spots_alone():
    player = player_for(presets()["three-point-molly"].strategy, House())
    table = play("bet pass 10, roll 2 2, bet come 10, roll 2 3, bet hard:8 5")
    orders = player.orders(table, player.start)
    ready = put_up(table, orders)
    assert stakes(ready) == stakes(table) | {"pass_odds": 30, "come": 10, "come_odds:5": 40}
    assert put_up(ready, orders) == ready
    assert "hard:8" not in player.spots
    assert {order.spot: order.line for order in orders}["come"] == 2


def test_the_memory_can_be_stored():
    player = player_for(parse(TEXTS["Fibonacci"]), House())
    table, outcome = player.before_roll(Table(), player.start).roll(roll_of("11"))
    stored = json.loads(json.dumps(player.start))
    assert player.take_in(table, player.news(outcome), stored) == (1,)


def test_strategies_need_no_numpy():
    modules = "from craps_web.strategy import files, lint, player, presets"
    code = f"import sys; {modules}; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=False).returncode == 0
