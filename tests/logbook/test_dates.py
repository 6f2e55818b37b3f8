"""Every date is the player's own, and a game is dated by its first roll."""

import time
from datetime import datetime

import pytest

from craps_web.web.entry_form import LabelForm
from tests.keeping import entries, leave, new_game, throw
from tests.sharing import Friend
from tests.support import Player

#: This is 8 in the evening of March 14 in Los Angeles, and noon on March 15 in Tokyo.
EVENING = datetime.fromisoformat("2026-03-15T03:00Z").timestamp()
DAY = 24 * 60 * 60


@pytest.fixture(autouse=True)
def evening(clock, monkeypatch):
    """The server is in Honolulu, where it is March 14, unless a test moves the clock."""
    clock.now = EVENING
    monkeypatch.setattr("craps_web.web.session.timezone.time", lambda: clock.now)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "HST10")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.parametrize(
    ("zone", "day"),
    [
        ("America/Los_Angeles", "2026-03-14"),
        ("Asia/Tokyo", "2026-03-15"),
        ("America/Argentina/Buenos_Aires", "2026-03-15"),
        ("Etc/GMT+1", "2026-03-15"),
        *((unknown, "2026-03-14") for unknown in ("", "Mars/Base", "Asia", "leapseconds", "../x")),
    ],
)
def test_a_form_offers_the_players_date_or_else_the_servers(app, zone, day):
    with app.test_request_context(headers={"Cookie": f"craps_zone={zone}"}):
        assert LabelForm().day.data == day


def living_in(zone, player):
    player.client.set_cookie("craps_zone", zone)
    return player


def days(player):
    return [entry["day"] for entry in entries(player)]


@pytest.mark.parametrize(("dice", "roll"), [("own", "throw 2 2"), ("ours", "roll")])
@pytest.mark.parametrize(
    ("zone", "day"), [("America/Los_Angeles", "2026-03-14"), ("Asia/Tokyo", "2026-03-15")]
)
def test_a_game_is_dated_by_its_first_roll(app, clock, dice, roll, zone, day):
    player = living_in(zone, Player(app))
    clock.wait(-3 * DAY)
    new_game(player, dice)
    player.tap("spot field")
    clock.wait(3 * DAY)
    player.tap(roll)
    clock.wait(2 * DAY)
    player.tap(roll)
    leave(player)
    assert days(player) == [day]


def test_a_first_roll_that_was_taken_back_does_not_date_the_game(player, clock):
    new_game(player)
    throw(player, "22 34")
    clock.wait(DAY)
    player.tap("unthrow", "unthrow")
    assert days(player) == []
    clock.wait(DAY)
    throw(player, "22 34")
    assert days(player) == ["2026-03-16"]


def test_each_seat_is_dated_by_its_own_first_roll_in_its_own_zone(make_app, clock):
    app = make_app()
    clock.wait(-3 * DAY)
    ann = living_in("America/Los_Angeles", Friend(app)).host("Ann")
    ken = living_in("Asia/Tokyo", Friend(app)).join(ann, "Ken")
    clock.wait(3 * DAY)
    ann.throw("22")
    ken.do("leave")
    clock.wait(2 * DAY)
    ken.join(ann, "Ken")
    late = Friend(app).join(ann, "Lee")
    ann.throw("34")
    assert "March 14, 2026" in ann.tool("close").text("#recap")
    assert days(ann) + days(ken) + days(late) == ["2026-03-14", "2026-03-15", "2026-03-16"]
