import pytest

from craps_web import RuleError
from craps_web.engine import moves
from tests.support import play, stakes

BUSY = "bet pass 10, bet small 1, roll 2 2, bet dont_come 5, roll 2 3, bet pass_odds 5, bet field 5"


def test_full_odds_fills_every_bet_with_a_point():
    odds = stakes(moves.full_odds(play(BUSY)))
    assert (odds["pass_odds"], odds["dont_come_odds:5"]) == (30, 30)


def test_full_odds_goes_as_far_as_the_money():
    assert stakes(moves.full_odds(play("bet pass 10, roll 2 2", 2250)))["pass_odds"] == 12


def test_a_refusal_names_commission_that_is_paid_up_front():
    table = play("", 10_000, commission="up_front")
    with pytest.raises(RuleError, match=r"takes \$105 with the \$5 commission"):
        table.bet("buy:4", 10_000)
    with pytest.raises(RuleError, match=r"takes \$123 with the \$3 commission"):
        moves.bet_all(table, {"buy:4": 6_000, "place:6": 6_000})


def test_clear_leaves_what_is_locked():
    assert stakes(moves.clear(play(BUSY))) == {"pass": 10, "small": 1}


def test_leaving_keeps_what_must_be_rolled_out():
    left = stakes(moves.start_leaving(play(BUSY + ", bet come 5, bet place:6 6")))
    assert left == {"pass": 10, "pass_odds": 5, "dont_come:5": 5, "small": 1}
