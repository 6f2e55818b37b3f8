"""A plan's goal and loss limit at the table."""

from itertools import islice

import pytest

from craps_web import RuleError, Table
from craps_web.game import guide
from craps_web.game.active_strategy import GoalAndLimit
from craps_web.game.autoplay import autoplay
from craps_web.game.seat import Seat
from craps_web.lab.dice import session_dice
from craps_web.lab.plan import Ending, Plan
from craps_web.lab.session import play_session
from craps_web.strategy.presets import preset
from craps_web.web.play.prompts import prompt
from tests.game.test_guide import KEYS, active, tap

PASS_AND_FIELD = "bet $10 on pass, field\nbet 2x odds on pass"
DOUBLING = "bet $10, $20, $40 on field by own losses"


def planned(text, goal=None, limit=None, bankroll=50_000, own_dice=True):
    game = active(text, bankroll, own_dice)
    strategy = game.seat.active_strategy._replace(
        goal_and_limit=GoalAndLimit(bankroll, goal, limit)
    )
    return game.with_seat(guide.set_strategy(game.seat, strategy))


@pytest.mark.parametrize("slug", ["three-point-molly", "three-point-dolly", "fibonacci"])
def test_the_table_stops_where_the_lab_does(slug):
    plan = Plan(bankroll=50_000, sessions=8, win_goal=6_000, loss_limit=16_000)
    endings = set()
    for number in range(plan.sessions):
        rolls = list(islice(session_dice(plan, number), 300))
        session = play_session(preset(slug).strategy, plan, rolls)
        seat = planned(preset(slug).text, plan.win_goal, plan.loss_limit).seat
        for roll in rolls[: session.rolls_played]:
            assert guide.reason_to_stop(seat) is None
            seat = guide.follow(seat).after_roll(roll)
        assert (guide.reason_to_stop(seat) or Ending.LAST_ROLL) is session.ending
        endings.add(session.ending)
    assert endings >= {Ending.GOAL, Ending.LOSS_LIMIT}


def test_a_rehearsal_says_to_take_the_odds_down_at_the_goal():
    game = tap(planned(PASS_AND_FIELD, goal=1_000), "follow, 22")
    assert not prompt(game.seat).is_time_to_stop
    game = tap(game, "follow, rehearse, 45")
    assert prompt(game.seat).sentence == (
        "You have reached your $10 goal. Stop: take Pass odds down, then cash out."
    )
    assert not prompt(tap(game, "unthrow").seat).is_time_to_stop
    game = tap(game, "follow")
    assert prompt(game.seat).sentence == "You have reached your $10 goal. Stop, and cash out."
    # The roll that decides the locked bet is not scored.
    game = tap(game, "34")
    assert (game.table.bankroll, game.seat.rehearsal[:2]) == (51_000, (1, 1))


def test_a_bet_past_the_limit_stops_the_roll_once_and_is_a_miss():
    game = tap(planned(DOUBLING, limit=2_900), "rehearse, spot field, 23")
    assert prompt(game.seat).sentence == "More bets could pass your $29 limit. Stop, and cash out."
    game = tap(game, "spot field, 23", amount="20")
    assert game.seat.held_roll
    assert tap(game, "roll").seat.rehearsal[:2] == (1, 2)


def test_a_limit_of_all_the_money_leaves_it_to_running_short():
    game = tap(planned(DOUBLING, limit=2_000, bankroll=2_000), "follow, 23")
    assert "has run short" in prompt(game.seat).sentence


def test_autoplay_stops_at_the_limit(script):
    script("23 23 23")
    game, left = autoplay(planned(DOUBLING, limit=3_000, own_dice=False), 9, KEYS, paced=False)
    assert (game.seat.net, left) == (-3_000, 7)
    with pytest.raises(RuleError, match="says to stop"):
        autoplay(game, 1, KEYS, paced=False)


def test_a_new_game_counts_from_its_own_money():
    seat = guide.carry_strategy_over(planned(DOUBLING, 100, 200).seat, Seat.start(Table(900)))
    assert seat.active_strategy.goal_and_limit == (900, 100, 200)
