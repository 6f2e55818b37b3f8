"""Who holds the dice, the host's role and a seat after a take-back or a departure."""

import pytest

from tests.keeping import entries
from tests.sharing import Friend, table_of

pytestmark = pytest.mark.usefixtures("clock")

#: Long enough to count as away, and too short for another player to claim the host's role.
SECONDS_AWAY = 300


def test_a_shooter_whose_only_roll_was_taken_back_is_not_recorded(app):
    ann, _ = table_of(app, "Ann Bo")
    ann.throw("22 33")
    # The third roll is Bo's. Two rolls are then taken back, and Ann throws them again.
    ann.tool("dice 2")
    ann.throw("44")
    ann.do("unthrow", "unthrow")
    ann.tool("dice 1")
    ann.throw("55 66")
    ann.tool("close")
    assert entries(ann)[0]["shooters"] == [[0, "Ann"]]


def test_taking_back_a_roll_and_the_seven_out_before_it_returns_the_dice(app):
    ann, _ = table_of(app, "Ann Bo")
    ann.throw("22 34 33")
    ann.do("unthrow")
    assert ann.shooter == "Bo"
    ann.do("unthrow")
    assert ann.shooter == "Ann"


def test_the_hosts_role_skips_a_player_who_is_away(app, clock):
    ann, bo, cy = table_of(app, "Ann Bo Cy")
    clock.wait(SECONDS_AWAY)
    cy.look()
    # A roll marks Bo, who has not looked at the table, as away.
    ann.throw("22")
    ann.do("leave")
    assert "#host-tools" in cy.look()
    assert "#host-tools" not in bo.look()


@pytest.mark.parametrize("departure", ["leaves", "is removed"])
def test_a_code_for_moving_a_seat_stops_working_when_its_player_goes(app, departure):
    ann, bo = table_of(app, "Ann Bo")
    bo.do("spot field")
    ann.throw("66")
    code = ann.tool("move 2").text("#seat-code")
    if departure == "leaves":
        bo.do("leave")
    else:
        ann.tool("remove 2")
    assert list(ann.funds) == ["Ann"]

    new_phone = Friend(app)
    new_phone.open(ann.path)
    page = new_phone.submit("#move-form", seat_code=code)
    assert page.status == 422
    assert page.alert
    # Bo's money still belongs to Bo's own phone. Only a player who left gives up the name.
    new_phone.join(ann, "Bo")
    if departure == "leaves":
        assert new_phone.page.bankroll == 100_000
    else:
        assert new_phone.page.status == 422
