"""Properties that hold whatever a player does, under any house rules."""

import json
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from craps_web import House, RuleError, Table
from craps_web.engine import moves, placing, presses
from craps_web.engine.dice import ROLLS
from craps_web.engine.house import CHOICES
from craps_web.engine.legality import largest_stake
from craps_web.engine.spots import SPOTS
from craps_web.game import own_dice, rewind, storage
from craps_web.game.solo import Game

KEYS = ["key"]
HOUSES = st.builds(
    House,
    **{rule: st.sampled_from(choices) for rule, choices in CHOICES.items()},
    minimum=st.sampled_from([100, 500]),
    maximum=st.sampled_from([5000, 10**8]),
)
LINE_BETS = ["pass", "dont_pass", "come", "dont_come"]


def change(game, rand):
    table, amount = game.table, rand.randint(1, 40) * 100
    up = rand.choice([*table.stakes, "pass"])
    return rand.choice(
        [
            lambda: table.bet(rand.choice(list(SPOTS)), amount),
            lambda: table.bet(rand.choice(LINE_BETS), amount),
            lambda: table.take_down(up, rand.choice([None, 100, amount])),
            lambda: table.call(up, rand.choice([True, False, None])),
            lambda: presses.set_stake(table, up, presses.doubled(table, up)),
            lambda: presses.set_stake(table, up, presses.up_a_unit(table, up)),
            lambda: presses.press_winnings(table, up, game.seat.last_wins().get(up)),
            lambda: placing.move(table, *rand.sample(table.house.points, 2)),
            lambda: placing.add_total(table, placing.INSIDE, rand.randint(1, 4) * 2200),
            lambda: moves.full_odds(table),
            lambda: moves.bet_all(table, game.seat.bets_to_repeat()),
            lambda: moves.clear(table) if rand.random() < 0.1 else table.bet("fire", amount),
        ]
    )()


def check(game):
    table = game.table
    assert table.bankroll >= 0
    assert len(table.stakes) == len(table.bets)
    for bet in table.bets:
        spot = SPOTS[bet.spot]
        assert spot.minimum(table.house) <= bet.stake <= largest_stake(table, spot)
        assert not spot.behind or table.stake(spot.behind)
    assert storage.decode(json.loads(json.dumps(storage.encode(game)))) == game


@settings(max_examples=80)
@given(HOUSES, st.sampled_from([3_050, 50_000, 10**7]), st.randoms(use_true_random=True))
def test_money_odds_and_the_cookie_stay_sound(house, bankroll, rand):
    game = Game.start(Table(bankroll, house), KEYS).with_phrase(str(rand.random()))
    for _ in range(150):
        before = game
        if rand.random() < 0.25:
            game = game.roll(KEYS)
            assert game.table.funds == before.table.funds + game.seat.last_outcome().net
        else:
            with suppress(RuleError):
                game = game.with_seat(game.seat.with_table(change(game, rand)))
            assert game.table.funds == before.table.funds
            assert game is before or game.seat.undo().table == before.table
        check(game)
        if game.is_over:
            return
    game = game.cash_out(KEYS)
    assert not game.table.bets
    check(game)


def comparable(game):
    """Remove what a take-back does not restore: the change count, old rolls and chart detail."""
    seat, record = game.seat, game.seat.record
    assert len(record.chart) == record.rolls // record.stride + 1
    record = record._replace(history=record.history[-1:], chart=record.chart[0], stride=0)
    return game._replace(seat=seat._replace(change_count=0, undo_points=(), record=record))


@settings(max_examples=15)
@given(HOUSES, st.integers(1, 70), st.randoms(use_true_random=True))
def test_each_take_back_gives_the_game_that_the_roll_found(house, rolls, rand):
    game, found = Game.start(Table(10**7, house), KEYS, own_dice=True), []
    for _ in range(rolls):
        for _ in range(3):
            with suppress(RuleError):
                game = game.with_seat(game.seat.with_table(change(game, rand)))
        found.append(game)
        game = own_dice.throw(game, rand.choice(ROLLS), KEYS)
    for before in found[::-1][: rewind.MAX_ROLLS]:
        check(game)
        game = own_dice.take_back(game)
        assert comparable(game) == comparable(before)
