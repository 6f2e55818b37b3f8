"""Without the script, an action may be sent before the previous action's response arrives."""

import pytest

from craps_web.web.session.pending_actions import MAX_BROWSERS, PendingAction, PendingActions
from tests.support import Player


def unanswered(player, do):
    """The server applies the action, but the browser never gets its cookie."""
    cookie = player.cookie
    response = player.client.post("/table", data=player.page.fields("#table-form") | {"do": do})
    player.client.set_cookie("craps", cookie)
    return response.status_code


@pytest.fixture(autouse=True)
def at_the_table(player):
    player.open("/table")


def test_a_roll_that_overtakes_a_bet_is_not_made_and_the_bet_stands(player):
    unanswered(player, "spot pass")
    page = player.tap("roll")
    assert (page.status, "Roll was not made" in page.alert) == (409, True)
    assert (page.bankroll, page["main"]["data-rolls"]) == (999_000, "0")
    assert "Pass line" in player.tap("spot field").text("#bets")


def test_a_bet_that_overtakes_another_is_named_as_not_made(player):
    unanswered(player, "spot field")
    page = player.tap("spot pass")
    assert ("Pass line was not made" in page.alert, "Field" in page.text("#bets")) == (True, True)


def test_three_taps_are_reported_as_made_once(player):
    assert [unanswered(player, "spot field") for _ in range(2)] == [303, 409]
    assert "made once" in player.tap("spot field").alert
    assert player.open("/table").bankroll == 999_000


def test_an_action_stays_lost_once_the_game_is_shown_without_it(player):
    unanswered(player, "spot pass")
    player.open("/table")
    page = player.tap("spot field")
    assert (page.status, page.bankroll) == (200, 999_000)


def test_another_browser_is_not_touched(app, player):
    unanswered(player, "spot pass")
    other = Player(app)
    other.open("/table")
    assert other.tap("spot field").status == 200


def test_of_two_actions_at_once_the_first_stands_and_memory_is_bounded():
    pending, first = PendingActions(), PendingAction(1, "first", b"")
    assert pending.add("a", first, None) is None
    assert pending.add("a", PendingAction(1, "second", b""), None) == first
    for browser in range(MAX_BROWSERS):
        pending.add(str(browser), first, None)
    assert (pending.made_on("a", 1), pending.made_on("0", 1)) == (None, first)
