import pytest

from craps_web import House, RuleError, Table
from craps_web.coach.house_rules import odds_allowed
from craps_web.engine.house import CASINO_RULES
from craps_web.engine.paytables import odds_cap
from craps_web.engine.spots import SPOTS
from craps_web.lab.long_run import long_run
from craps_web.lab.tabulate import machines_for
from craps_web.strategy.presets import preset


@pytest.mark.parametrize(
    ("odds", "taken", "laid"),
    [("3x", [45, 45, 45], [90, 67, 54]), ("full-double", [30, 30, 37], [60, 45, 45])],
)
def test_the_caps_behind_15_dollars(odds, taken, laid):
    for spot, caps in (("pass_odds", taken), ("dont_pass_odds", laid)):
        found = [odds_cap(SPOTS[spot], 1_500, n, House(odds=odds)) for n in (4, 5, 6, 8, 9, 10)]
        assert found == [100 * cap for cap in caps + caps[::-1]]


@pytest.mark.parametrize(("odds", "percent"), [("3x", 0.471), ("full-double", 0.572)])
def test_the_published_edges_of_the_line_with_odds(odds, percent):
    machines = machines_for(preset("pass-odds").strategy, House(odds=odds))
    assert round(100 * long_run(machines).edge, 3) == percent


def test_full_double_odds_are_spelled_out():
    assert "4, 5, 9 or 10; 2.5 times on 6 or 8." in odds_allowed(House(odds="full-double"))


@pytest.mark.parametrize(
    ("spot", "stake", "ending"),
    [
        ("place:6", 1_000, "Try $18, which pays in full."),
        ("place:8", 600_000, "Try $4,998, which pays in full."),
        ("place:5", 1_000, "that would make it $10."),
    ],
)
def test_a_refused_stake_offers_the_proper_one(spot, stake, ending):
    with pytest.raises(RuleError) as refusal:
        Table(house=CASINO_RULES).bet(spot, stake)
    assert str(refusal.value).endswith(ending)
