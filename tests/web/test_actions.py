"""Every action is made once, or the player is told that it was not made, at every kind of table."""

import pytest

from tests.sharing import table_of
from tests.support import Page

SCRIPT = {"Prefer": "return=representation"}


@pytest.fixture(params=["own game", "shared table"])
def seated(request, make_app, player):
    """A player who is looking at the full table."""
    if request.param == "own game":
        player.open("/table")
        return player
    _, bo = table_of(make_app())
    return bo


def on_table(page):
    return int(page["#on-table"]["data-cents"]) // 100


def send(player, page, headers=None, **changes):
    form, fields = page.form("#table-form")
    return player.client.post(form["action"], data=fields | changes, headers=headers)


def test_a_form_that_is_sent_twice_is_made_once_and_says_so(seated):
    page = seated.page
    seated.submit("#table-form", page, do="spot field")
    again = seated.submit("#table-form", page, do="spot field")
    assert (again.status, again.alert) == (409, "That was sent twice, and was made once.")
    assert on_table(again) == 10


def test_the_script_gets_the_same_answer_when_it_sends_an_action_again(seated):
    first, again = (send(seated, seated.page, SCRIPT, do="spot field") for _ in range(2))
    assert (again.status_code, Page(again).alert, on_table(Page(again))) == (200, None, 10)
    assert [again.headers["Seat-Version"]] == Page(first).fields("#table-form")["turn"]


@pytest.mark.parametrize("other", [{"do": "call $44 inside"}, {"action_id": "another"}])
def test_another_action_from_a_stale_page_is_no_repeat(seated, other):
    page, action = seated.page, {"do": "call $22 inside"}
    seated.submit("#table-form", page, **action)
    refused = seated.submit("#table-form", page, **action | other)
    assert (refused.status, "not made" in refused.alert, on_table(refused)) == (409, True, 22)


def test_a_chip_and_a_tool_go_with_the_bet_and_need_no_request(seated):
    assert "#tray button, #tools button" not in seated.page
    seated.submit("#table-form", do="spot field", chip="25")
    assert on_table(seated.submit("#table-form", do="spot field", chip="5", tool="remove")) == 20


def test_of_a_chip_and_a_typed_amount_the_changed_one_counts(seated):
    assert on_table(seated.submit("#table-form", do="spot field", amount="7")) == 7
    assert on_table(seated.submit("#table-form", do="spot field", chip="5")) == 12
    both = seated.submit("#table-form", do="spot field", amount="8", chip="100")
    assert ("You typed 8 and also chose the $100 chip" in both.alert, on_table(both)) == (True, 12)
    assert on_table(seated.submit("#table-form", do="spot field")) == 20


def test_back_can_show_a_refusal(seated):
    refused = seated.submit("#table-form", do="spot come")
    assert (refused.status, refused.response.cache_control.no_store) == (422, False)


def test_a_roll_makes_a_bet_late_but_a_neighbors_bet_does_not(make_app):
    ann, bo = table_of(make_app())
    ann.do("spot pass")
    assert bo.submit("#table-form", do="spot field").status == 200
    ann.throw("22")
    assert bo.submit("#table-form", do="spot field").alert.startswith("No bet")


def test_a_repeat_is_recognized_after_a_neighbors_roll_and_forgives_no_late_bet(make_app):
    ann, bo = table_of(make_app())
    first = send(bo, bo.page, SCRIPT, do="spot field")
    ann.throw("22")
    again = send(bo, bo.page, SCRIPT, do="spot field")
    assert (again.status_code, again.headers["Seat-Version"]) == (
        200,
        first.headers["Seat-Version"],
    )
    assert [again.headers["Seat-Version"]] != Page(again).fields("#table-form")["turn"]


def test_a_roll_that_comes_while_the_question_is_open_does_not_stop_leaving(make_app):
    ann, bo = table_of(make_app())
    bo.do("cash-out")
    ann.throw("22")
    assert "#join-form" in bo.submit("#leave-form", do="leave")
