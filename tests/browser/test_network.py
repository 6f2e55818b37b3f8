"""Whatever happens to a request, its action is made once or the player is told that it was not."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    WITH_AND_WITHOUT_SCRIPT,
    act,
    click,
    click_at_once,
    expect_rolls,
    intercept_next_request,
    wait_for_page,
    wait_until_idle,
)


def hold_requests(page):
    """Hold the next request for /table, and return a list that will contain its route."""
    held = []
    page.route("**/table*", lambda route: held.append(route) if not held else route.continue_())
    return held


def first_held_request(page, held):
    while not held:
        page.wait_for_timeout(10)
    return held[0]


def test_a_roll_whose_answer_is_lost_is_shown_as_made(visit, script):
    script("11")
    page = visit("/table")
    act(page, "#spot-pass")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    intercept_next_request(page, lose_the_answer)
    page.click("#roll")
    expect_rolls(page, 1)
    expect(page.locator("#on-table")).to_have_text("$0")
    expect(page.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize("fault", ["dropped", "gateway"])
def test_a_roll_that_never_arrives_is_sent_again(visit, fault):
    page = visit("/table")
    faults = {
        "dropped": lambda r: r.abort(),
        "gateway": lambda r: r.fulfill(status=502, body="Bad"),
    }
    intercept_next_request(page, faults[fault])
    page.click("#roll")
    expect_rolls(page, 1)
    expect(page.get_by_role("alert")).to_have_count(0)


def test_actions_wait_while_the_server_is_out_of_reach_and_say_so(visit, script):
    script("22")
    page = visit("/table")
    page.context.set_offline(True)
    page.click("#roll")
    expect(page.get_by_role("alert")).to_contain_text("Sending Roll again")
    page.click("#spot-field")
    page.context.set_offline(False)
    expect_rolls(page, 1)
    expect(page.locator("#on-table")).to_have_text("$10")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_hung_request_shows_and_is_sent_again_within_ten_seconds(visit):
    page = visit("/table")
    page.clock.install()
    held = hold_requests(page)
    page.click("#roll")
    first_held_request(page, held)
    sign = "getComputedStyle(document.querySelector('main'), '::after')"
    page.wait_for_function(
        f"() => {sign}.visibility == 'visible' && {sign}.content.includes('Waiting')"
    )
    page.clock.fast_forward(9_000)
    expect_rolls(page, 1)


def test_an_action_that_breaks_the_server_is_sent_once(visit):
    page, sent = visit("/table"), []

    def fail(route):
        if route.request.method != "POST":
            return route.continue_()
        sent.append(route)
        return route.fulfill(status=500, body="Something broke")

    page.route("**/table*", fail)
    click_at_once(page, "spot-field", "roll")
    expect(page.get_by_role("alert")).to_contain_text("so Field was not made. Not made: Roll.")
    wait_until_idle(page)
    assert len(sent) == 1


@pytest.mark.parametrize("arrives", [True, False], ids=["its answer is lost", "it is lost"])
def test_a_reload_goes_on_with_the_actions_that_were_waiting(visit, arrives):
    page = visit("/table")
    held = hold_requests(page)
    click_at_once(page, "spot-field", "spot-pass")
    if arrives:
        first_held_request(page, held).fetch()
    first_held_request(page, held)
    page.reload()
    expect(page.locator("#on-table")).to_have_text("$20")
    wait_until_idle(page)
    page.reload()
    expect(page.locator("#on-table")).to_have_text("$20")


def test_an_undo_behind_a_refused_bet_takes_no_other_bet_down(visit):
    page = visit("/table")
    click_at_once(page, "spot-field", "spot-come", "undo")
    expect(page.get_by_role("alert")).to_contain_text("Not made: Undo")
    wait_until_idle(page)
    expect(page.locator("#on-table")).to_have_text("$10")


def test_without_the_script_back_shows_a_refused_action(visit):
    page = visit("/table", javascript=False)
    for selector in ("#spot-come", "#spot-pass"):
        with page.expect_navigation():
            page.click(selector)
    page.go_back()
    expect(page.get_by_role("alert")).to_contain_text("once a point is on")


def test_behind_a_slow_roll_a_bet_is_made_and_a_second_roll_is_named(visit, script):
    script("22")
    page = visit("/table")
    held = hold_requests(page)
    click_at_once(page, "roll", "spot-field", "roll")
    first_held_request(page, held).continue_()
    expect_rolls(page, 1)
    expect(page.locator("#on-table")).to_have_text("$10")
    expect(page.get_by_role("alert")).to_contain_text("Roll was not made")


def test_a_refusal_stays_in_view_and_takes_no_good_bet_with_it(visit):
    page = visit("/table")
    click_at_once(page, "spot-come", "spot-pass", "spot-field", "roll")
    expect_rolls(page, 0)
    expect(page.locator("#on-table")).to_have_text("$20")
    for text in ("once a point is on", "Not made: Roll"):
        expect(page.get_by_role("alert")).to_contain_text(text)


def test_a_refusal_goes_once_it_can_have_been_read(visit):
    page = visit("/table")
    page.clock.install()
    page.clock.pause_at("2100-01-01")
    click(page, "#spot-come")
    page.clock.fast_forward(100)
    click(page, "#spot-pass")
    expect(page.get_by_role("alert")).to_be_visible()
    page.clock.fast_forward(4_000)
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_stale_tab_changes_nothing(visit):
    page = visit("/table")
    other = page.context.new_page()
    other.goto("/table")
    act(page, "#spot-field")
    other.click("#roll")
    expect(other.get_by_role("alert")).to_contain_text("out of date")
    expect_rolls(other, 0)


@WITH_AND_WITHOUT_SCRIPT
def test_new_game_in_a_stale_tab_shows_the_game_that_it_would_end(visit, javascript):
    page = visit("/", javascript=javascript)
    page.click("#cash-out")
    wait_for_page(page, "#farewell")
    other = page.context.new_page()
    other.goto("/")
    act(page, "#new-game", "#bet-offer")
    other.click("#new-game")
    expect(other.get_by_role("alert")).to_contain_text("out of date")
    wait_until_idle(other)
    expect(other.locator("#roll" if javascript else ".lead")).to_be_visible()
