import pytest

from craps_web import RuleError
from craps_web.engine import presses
from craps_web.engine.money import in_chips
from tests.support import play, roll_of, stakes


@pytest.mark.parametrize(
    ("steps", "spot", "unit", "double"),
    [
        ("bet place:6 12", "place:6", 18, 24),
        ("bet place:6 10", "place:6", 12, 20),
        ("bet place:5 10", "place:5", 15, 20),
        ("bet pass 7", "pass", 12, 14),
        ("bet lay:5 30", "lay:5", 36, 60),
        ("bet hard:8 2", "hard:8", 3, 4),
        ("bet horn 4", "horn", 8, 8),
        ("bet pass 10, roll 2 2, bet pass_odds 28", "pass_odds", 30, 30),
    ],
)
def test_a_unit_and_a_double(steps, spot, unit, double):
    table = play(steps)
    assert (presses.up_a_unit(table, spot), presses.doubled(table, spot)) == (
        unit * 100,
        double * 100,
    )


def test_a_bet_at_its_cap_is_refused():
    table = play("bet pass 10, roll 2 2, bet pass_odds 30")
    for size in (presses.up_a_unit, presses.doubled):
        with pytest.raises(RuleError, match="stop at"):
            presses.set_stake(table, "pass_odds", size(table, "pass_odds"))


@pytest.mark.parametrize(
    ("spot", "stake", "faces", "pressed"),
    [
        ("place:6", 12, "24", 24),
        ("place:10", 25, "46", 70),
        ("hard:8", 5, "44", 50),
        ("field", 5, "11", 15),
    ],
)
def test_winnings_are_pressed_once_in_proper_units(spot, stake, faces, pressed):
    table, outcome = play(f"roll 2 2, bet {spot} {stake}").roll(roll_of(faces))
    table = presses.press_winnings(table, spot, outcome.results[0])
    assert stakes(table) == {spot: pressed}
    with pytest.raises(RuleError, match="no higher"):
        presses.press_winnings(table, spot, outcome.results[0])


def test_setting_a_stake_obeys_the_locks():
    table = play("bet pass 10, roll 2 2, bet place:6 60")
    assert stakes(presses.set_stake(table, "place:6", 1200))["place:6"] == 12
    with pytest.raises(RuleError, match="stays until"):
        presses.set_stake(table, "pass", 500)


def test_a_stake_is_cut_into_casino_chips():
    assert in_chips(1800) == [5, 5, 5, 1, 1, 1]
    assert all(sum(in_chips(whole * 100 + 50)) == whole for whole in range(0, 10**6, 997))
