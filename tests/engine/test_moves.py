import pytest

from craps_web import RuleError
from craps_web.engine import moves
from tests.support import act, play, stakes

BUSY = "bet pass 10, bet small 1, roll 2 2, bet dont_come 5, roll 2 3, bet pass_odds 5, bet field 5"


def test_full_odds_fills_every_bet_with_a_point():
    odds = stakes(moves.full_odds(play(BUSY)))
    assert (odds["pass_odds"], odds["dont_come_odds:5"]) == (30, 30)


def test_full_odds_goes_as_far_as_the_money():
    assert stakes(moves.full_odds(play("bet pass 10, roll 2 2", 2250)))["pass_odds"] == 12


def test_press_doubles_up_to_the_cap():
    table = play("bet pass 10, roll 2 2, bet pass_odds 20, bet place:6 12")
    table = moves.press(moves.press(table, "place:6"), "pass_odds")
    assert stakes(table) == {"pass": 10, "pass_odds": 30, "place:6": 24}
    with pytest.raises(RuleError, match="stop at"):
        moves.press(table, "pass_odds")


@pytest.mark.parametrize(("chip", "total"), [(1, 22), (5, 22), (10, 44), (25, 110), (100, 440)])
def test_inside_is_in_proper_units(chip, total):
    assert moves.place_numbers(play(""), moves.INSIDE, chip * 100).on_table == total * 100


def test_inside_makes_an_odd_stake_proper():
    assert moves.place_numbers(play("bet place:6 10"), moves.INSIDE, 1000).stake("place:6") == 2400


def test_across_a_crapless_table_meets_the_minimum():
    table = play("", crapless=True, minimum=1500)
    placed = stakes(moves.place_numbers(table, table.house.points, 500))
    assert list(placed.values()) == [16, 16, 15, 15, 18, 18, 15, 15, 16, 16]


def test_repeat_puts_back_what_is_open():
    before = play("bet pass 10, roll 2 2, bet pass_odds 10, bet place:6 12, bet field 5")
    table = moves.repeat(act(before, "roll 3 4"), before)
    assert stakes(table) == {"pass": 10, "place:6": 12, "field": 5}
    with pytest.raises(RuleError, match="Nothing to repeat"):
        moves.repeat(table, before)


def test_clear_leaves_what_is_locked():
    assert stakes(moves.clear(play(BUSY))) == {"pass": 10, "small": 1}


def test_leaving_keeps_what_must_be_rolled_out():
    left = stakes(moves.start_leaving(play(BUSY + ", bet come 5, bet place:6 6")))
    assert left == {"pass": 10, "pass_odds": 5, "dont_come:5": 5, "small": 1}
