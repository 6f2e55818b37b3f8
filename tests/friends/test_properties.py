"""Whatever happens at a table, it is stored whole, and a take-back leaves no trace."""

from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from craps_web import RuleError, Table
from craps_web.engine.dice import ROLLS
from craps_web.friends import dealing, seating, stored
from craps_web.friends.shared_table import SharedTable
from craps_web.game.actions import parse_action
from craps_web.game.betting import change_bets

SPOTS = ["pass", "pass_odds", "dont_pass", "come", "field", "place:6", "buy:4", "fire"]
STEPS = st.tuples(
    st.sampled_from(["bet"] * 4 + ["throw"] * 4 + ["unthrow", "join", "leave", "rebuy"]),
    st.integers(0, 35),
    st.sampled_from(SPOTS),
)


def step(shared, verb, number, spot):
    player, host = shared.seated[number % len(shared.seated)], shared.player(shared.host)
    match verb:
        case "bet":
            seat = change_bets(player.seat, parse_action(f"spot {spot}"), "10")
            return seating.with_seat(shared, player, seat)
        case "throw":
            return dealing.throw(shared, host, ROLLS[number], 0)
        case "unthrow":
            return dealing.take_back(shared, host, 0)
        case "join":
            return seating.join(shared, f"P{number % 4}", str(number % 4), 0)
        case "leave":
            return seating.leave(shared, player, 0) if shared.seated[1:] else shared
        case "rebuy":
            return seating.rebuy(shared, player)


def comparable(shared):
    seats = [(p.seat.table, p.seat.record.totals, p.seat.accounts) for p in shared.players]
    return seats, shared.log, shared.shooter_queue, shared.dealer.table


@settings(max_examples=60)
@given(st.lists(STEPS, min_size=20, max_size=60))
def test_any_night(steps):
    shared = seating.join(
        SharedTable.open("id", "2026-01-01", Table(5_000), 0, None, 0), "Ann", "a", 0
    )
    for one in steps:
        with suppress(RuleError):
            before, shared = shared, step(shared, *one)
            if one[0] == "throw":
                assert comparable(step(shared, "unthrow", 0, "")) == comparable(before)
        assert sorted(shared.shooter_queue) == [player.number for player in shared.seated]
        for player in shared.players:
            table, puck = player.seat.table, shared.dealer.table
            assert player.net == sum(entry.net for entry in player.seat.record.history)
            if player.receives_rolls:
                assert (table.point, table.new_shooter) == (puck.point, puck.new_shooter)
                assert player.rolls_before_joining + player.seat.record.rolls == len(shared.log)
    players = tuple(stored.decode_player(stored.encode_player(p)) for p in shared.players)
    assert stored.decode_table(stored.encode_table(shared), players) == shared
