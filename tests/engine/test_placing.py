import pytest

from craps_web import RuleError
from craps_web.engine import placing
from craps_web.engine.line import POINTS
from craps_web.engine.placing import INSIDE
from tests.support import play, stakes


def placed(table):
    return {
        int(spot[6:]): stake for spot, stake in stakes(table).items() if spot.startswith("place")
    }


@pytest.mark.parametrize(("chip", "total"), [(1, 22), (5, 22), (10, 44), (25, 110), (100, 440)])
def test_inside_is_in_proper_units(chip, total):
    assert placing.add(play(""), INSIDE, chip * 100).on_table == total * 100


def test_inside_makes_an_odd_stake_proper():
    assert placing.add(play("bet place:6 10"), INSIDE, 1000).stake("place:6") == 2400


def test_across_a_crapless_table_meets_the_minimum():
    table = play("", crapless=True, minimum=1500)
    amounts = placed(placing.add(table, table.house.points, 500)).values()
    assert list(amounts) == [16, 16, 15, 15, 18, 18, 15, 15, 16, 16]


@pytest.mark.parametrize(
    ("source", "stake", "target", "minimum", "moved"),
    [
        (8, 12, 5, 1, 10),
        (4, 25, 6, 1, 30),
        (6, 30, 8, 1, 30),
        (6, 10, 9, 1, 10),
        (5, 1, 6, 1, 6),
        (6, 25, 5, 25, 25),
    ],
)
def test_a_moved_bet_keeps_its_units(source, stake, target, minimum, moved):
    table = play(f"bet place:{source} {stake}", minimum=minimum * 100)
    assert placed(placing.move(table, source, target)) == {target: moved}


def test_a_moved_bet_stays_off_and_joins_a_bet_that_is_there():
    table = placing.move(play("bet place:8 12, call place:8 off, bet place:9 5"), 8, 5)
    assert table.bet_on("place:5").call is False
    assert placed(placing.move(table, 5, 9)) == {9: 15}


def test_a_total_may_leave_out_the_point():
    table = placing.add_total(play("roll 3 3, bet place:6 6"), POINTS, 5200)
    assert placed(table) == {4: 10, 5: 10, 6: 6, 8: 12, 9: 10, 10: 10}


@pytest.mark.parametrize(
    ("total", "minimum", "nearest"), [(50, 1, "$44 or $66"), (44, 15, "$66 or $88")]
)
def test_a_total_that_does_not_split_names_those_that_do(total, minimum, nearest):
    with pytest.raises(RuleError) as refusal:
        placing.add_total(play("", minimum=minimum * 100), INSIDE, total * 100)
    assert nearest in str(refusal.value)


@pytest.mark.parametrize("crapless", [False, True])
@pytest.mark.parametrize("minimum", range(100, 3000, 300))
def test_every_total_on_offer_can_be_bet(crapless, minimum):
    table = play("", crapless=crapless, minimum=minimum)
    for numbers in (INSIDE, table.house.points):
        totals = placing.usual_totals(numbers, table.house)
        assert (
            [placing.add_total(table, numbers, total).on_table for total in totals] == totals != []
        )


def test_bets_off_leaves_lays_alone():
    table = placing.call_all(play("bet place:6 6, bet buy:4 20, bet lay:5 30, bet hard:8 1"), False)
    assert [bet.spot for bet in table.bets if bet.call is False] == ["place:6", "buy:4", "hard:8"]
