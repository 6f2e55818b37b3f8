"""A tournament: its limit, its lock, its money, its end, its recap and the next table."""

import csv
import io
import json

import pytest

from craps_web import Table
from craps_web.friends import seating, stored
from craps_web.friends.shared_table import SharedTable
from craps_web.web.friends.race import spread_apart
from tests.sharing import Friend, script_dice, standings, table_of

pytestmark = pytest.mark.usefixtures("clock")


@pytest.mark.parametrize("rolls", ["0", "-3", "ten", "10001"])
def test_a_bad_number_of_rolls_is_refused_and_the_form_is_kept(app, rolls):
    page = Friend(app).host("Ann", rolls=rolls).page
    assert page.alert == "Rolls in the tournament: Type a whole number from 1 to 10,000."
    fields = page.fields("#host-form")
    assert (fields["name"], fields["rolls"]) == (["Ann"], [rolls])
    assert (fields["minimum"], fields["rounding"]) == (["5"], ["dollar"])


def test_the_first_roll_locks_the_table_and_the_last_five_are_called(app):
    ann, bo = table_of(app, rolls="7")
    assert "A tournament of 7 rolls" in Friend(app).open(ann.path).text("#terms")
    bo.do("spot field")
    ann.throw("22")
    assert ann.page.text("#standing") == "Roll 1 of 7 You shoot You: 2nd of 2 Bo leads, +$10"
    assert "locked" in Friend(app).open(ann.path).alert
    ann.tool("unlock")
    ann.throw("33")
    Friend(app).join(ann, "Cy")
    assert ann.look().text("#standing").startswith("5 rolls left! You shoot Tied 2nd of 3")
    ann.throw("33 33 33 33")
    assert bo.look().text("#standing") == "Last roll! Ann shoots You: 1st of 3 You lead, +$10"


def test_on_real_dice_the_host_confirms_or_takes_back_the_last_roll(app):
    ann, bo = table_of(app, rolls="1")
    bo.do("spot field", "spot pass")
    assert ann.do("finish").status == 422
    ann.throw("33")
    for friend, action in ((ann, "throw 1 1"), (bo, "spot field"), (bo, "rebuy")):
        assert "has had its last roll" in friend.do(action).alert
    assert bo.do("finish").status == 403
    ann.do("unthrow")
    ann.throw("22")
    # The pass line bet is still open, and counts at its stake.
    assert standings(ann.tap("finish")) == [("Bo", 1, 1010), ("Ann", 2, 1000)]
    assert ann.page.faces == [2, 2]
    assert ann.page.text("#own-rank") == "You finished 2nd of 2, and broke even."


def test_extra_rolls_can_change_the_winner_and_the_recap_says_so(app, monkeypatch):
    script_dice(monkeypatch, "22 33 34")
    ann, bo, cy = table_of(app, "Ann Bo Cy", dice="ours", rolls="1")
    bo.do("spot field", "spot pass", "spot pass")
    page = ann.do("roll")
    assert standings(page) == [("Ann", 1, 1000), ("Cy", 1, 1000), ("Bo", 3, 990)]
    assert page.text("#extra-rolls") == (
        "2 extra rolls settled the open bets: 6, 7. "
        "That changed the result: Bo had led until then. Bo \u2212$20"
    )
    assert "Ann and Cy share the tournament" in page.text(".verdict")
    assert "longest hand" not in page.text(".verdict")
    assert cy.look().faces == [3, 4]


def test_rebuys_are_off_until_allowed_and_everyone_sees_a_gift(app):
    ann, bo, cy = table_of(app, "Ann Bo Cy", rolls="9", bankroll="10")
    bo.do("spot field")
    ann.throw("33")
    assert "Rebuys are off" in bo.do("rebuy").alert
    before = cy.look().attribute("main", "data-page-hash")
    assert [ann.tool("give 2 0").status for _ in range(2)] == [200, 422]
    assert cy.look().text("#gifts") == "The host gave Bo a $10 buy-in."
    assert cy.page.attribute("main", "data-page-hash") != before
    assert cy.open(f"{ann.path}/screen").text("#said") == "The host gave Bo a $10 buy-in."
    bo.do("spot field")
    ann.throw("33")
    assert "#gifts" not in ann.page
    ann.tool("allow-rebuys")
    bo.do("rebuy")
    page = ann.tool("close")
    assert standings(page)[-1] == ("Bo", 3, 10)
    assert "3 buy-ins (1 from the host)" in page.text("#standings")


def test_the_host_rolls_once_all_are_ready_or_the_time_is_up(app, clock, monkeypatch):
    script_dice(monkeypatch, "22 33")
    ann, bo, cy = table_of(app, "Ann Bo Cy", dice="ours", pace="30", deals="yes")
    assert ann.do("roll").alert == "Not yet: Cy and Bo may bet for 30 s more."
    cy.do("ready")
    assert ann.do("roll").alert == "Not yet: Bo may bet for 30 s more."
    bo.look()
    bo.tap("ready")
    assert ann.tap("roll").faces == [2, 2]
    clock.wait(30)
    assert cy.do("roll").status == 403
    assert (ann.do("roll").faces, ann.shooter) == ([3, 3], "Bo")


def test_the_standings_as_csv_keep_each_name_as_text(app):
    ann, bo, _ = table_of(app, 'Ann =1+1 a,"b";@c', rolls="1")
    bo.do("spot field")
    ann.throw("33")
    text = ann.open(ann.do("finish")["#standings-csv"]["href"]).response.text
    assert list(csv.reader(io.StringIO(text.removeprefix("\ufeff")))) == [
        ["rank", "name", "net", "funds", "buy_ins"],
        ["1", "Ann", "0.00", "1000.00", "1"],
        ["1", 'a,"b";\'@c', "0.00", "1000.00", "1"],
        ["3", "'=1+1", "-10.00", "990.00", "1"],
    ]


def test_play_again_opens_one_table_with_the_same_settings(app):
    ann, bo, cy = table_of(app, "Ann Bo Cy", rolls="1", bankroll="200", minimum="25")
    ann.tool("remove 3")
    ann.throw("33")
    recap = ann.do("finish")
    assert "#again-form" not in cy.look()
    assert "Ann has not opened" in bo.submit("#again-form", bo.look()).alert
    assert Friend(app).open(f"{ann.path}/screen?again=1").response.headers["Refresh"]
    (path,) = {ann.submit("#again-form", recap).response.request.path for _ in range(2)}
    page = bo.submit("#again-form")
    assert (page.response.request.path, page.bankroll) == (path, 20_000)
    for term in ("A tournament of 1 roll:", "Rebuys are off", "Real dice", "$25 to"):
        assert term in page.text("#friends")
    # A television without the script goes on reloading at the next table.
    screen = cy.open(f"{ann.path}/screen?again=1").response
    assert (screen.request.path, screen.headers["Refresh"]) == (f"{path}/screen", "2")


def test_names_on_the_chart_never_overlap_or_leave_it():
    assert spread_apart([20, 20, 90, 158, 158]) == [20, 32, 90, 150, 162]


def test_a_table_seats_100_and_spreads_its_colors():
    shared = SharedTable.open("id", "2026-01-01", Table(), 0, None, 0)
    for number in range(100):
        shared = seating.join(shared, f"P{number}", str(number), 0)
    assert [player.color for player in shared.players] == [number % 12 for number in range(100)]
    assert seating.why_no_seat(shared, "late") == "This table is full: it seats 100."


def test_a_table_stored_before_tournaments_opens_as_an_open_night():
    shared = seating.join(SharedTable.open("id", "2026-01-01", Table(), 0, None, 0), "Ann", "a", 0)

    def without(text, keys):
        record = json.loads(text)
        for key in keys.split():
            del record[key]
        return json.dumps(record)

    ann = without(stored.encode_player(shared.players[0]), "gifts former_holders")
    table = without(stored.encode_table(shared), "rolls rebuys recent_gifts extra next")
    assert stored.decode_table(table, (stored.decode_player(ann),)) == shared
