"""The tests of strategies and of typed dice at the table that need a real browser."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    WITH_AND_WITHOUT_SCRIPT,
    act,
    click,
    click_at_once,
    enter_roll,
    expect_rolls,
    intercept_next_request,
    start_game,
    wait_until_idle,
)
from tests.browser.test_accessibility import check
from tests.browser.test_network import first_held_request, hold_requests


def test_from_the_lab_to_a_rehearsal_on_typed_dice(visit):
    page = visit("/lab/compare", "phone")
    page.fill("#find", "squeeze")
    page.get_by_label("Play Squeeze Play at the table").click()
    expect(page.locator(".outline")).to_have_count(4)
    page.goto("/new")
    start_game(page, "own")
    act(page, "#follow")
    page.check("[name=view][value=history]")
    act(page, "#rehearse")
    enter_roll(page, "22")
    enter_roll(page, "45")
    expect(page.locator(".outline")).to_have_count(0)
    enter_roll(page, "33")
    expect(page.locator("#prompt")).to_have_text(
        "Not quite. First hit: place the 4 and 10 for $10 each."
    )
    check(page, "phone")
    act(page, "#follow", "#roll")
    expect(page.locator("#prompt")).to_contain_text("2 of 3 right")
    page.click("#pad input[value='3']")
    page.check("[name=view][value=history]")
    check(page, "phone")
    for path in ("/", "/table/figures", "/table/strategy"):
        page.goto(path)
        check(page, "phone")


@WITH_AND_WITHOUT_SCRIPT
def test_a_wrong_die_and_a_wrong_roll_are_corrected(visit, javascript):
    page = visit("/new", "phone", javascript)
    start_game(page, "own")
    page.click("#pad input[value='6']")
    page.click("#pad .again")
    enter_roll(page, "22")
    enter_roll(page, "34")
    for undo in ("#undo", "#unthrow"):
        page.click("#pad input[value='6']")
        page.click(undo)
        expect(page.locator("#pad .again input")).to_be_checked()
        expect_rolls(page, 2)
    act(page, "#unthrow")
    expect(page.locator("#advice")).to_contain_text("3 and 4 is taken back")
    expect(page.locator("#shooter")).to_contain_text("1 roll,")


def test_digits_typed_faster_than_the_answers_are_all_rolls(visit):
    page = visit("/new")
    start_game(page, "own")
    page.keyboard.type("3365")
    page.keyboard.press("5")
    page.keyboard.press("Backspace")
    page.keyboard.type("12")
    expect_rolls(page, 3)
    assert page.request.get("/fairness/rolls.txt").text().split()[-3:] == ["3,3", "6,5", "1,2"]


def test_a_refusal_leaves_undo_roll_in_view(visit):
    page = visit("/new", "phone")
    start_game(page, "own")
    click(page, "#spot-come")
    undo = page.locator("#unthrow")
    expect(undo).to_have_css("opacity", "1")
    box = undo.bounding_box()
    assert page.get_by_role("alert").bounding_box()["x"] >= box["x"] + box["width"]


#: This fails every action in the page itself. A route would let one through during a reload.
NO_SIGNAL = """{
    const send = window.fetch;
    window.fetch = (address, options) => options?.body && !window.hasSignal
        ? Promise.reject(new TypeError("No signal")) : send(address, options);
}"""


def logged(page):
    return [line for line in page.request.get("/fairness/rolls.txt").text().split() if "," in line]


@pytest.mark.parametrize("path", ["/", "/table"])
def test_rolls_typed_with_no_signal_are_listed_until_it_is_back(visit, path):
    page = visit("/new", "phone")
    start_game(page, "own")
    page.add_init_script(NO_SIGNAL)
    page.goto(path)
    page.keyboard.type("3365")
    expect(page.locator("#enter-unsent")).to_be_visible()
    page.keyboard.type("6511t653")
    page.click("#unthrow")
    listed = ["3-3", "6-5", "6-5", "6-5"]
    expect(page.locator("#unsent li")).to_have_text(listed)
    check(page, "phone")
    page.reload()
    expect(page.locator("#unsent li")).to_have_text(listed)
    page.evaluate("window.hasSignal = true")
    expect_rolls(page, 4)
    expect(page.locator("#unsent")).to_be_hidden()
    assert logged(page)[-4:] == ["3,3", "6,5", "6,5", "6,5"]


@pytest.mark.parametrize("arrives", [False, True])
def test_a_typed_roll_with_no_answer_is_entered_once_and_never_overtaken(visit, arrives):
    page, held = visit("/new"), []
    start_game(page, "own")
    intercept_next_request(page, lambda route: held.append(route))
    page.keyboard.type("3365")
    expect(page.locator("[data-pending]")).to_have_count(2)
    if arrives:
        first_held_request(page, held).fetch()
    first_held_request(page, held).abort()
    expect_rolls(page, 2)
    assert logged(page)[-2:] == ["3,3", "6,5"]


def test_a_late_reload_does_not_offer_a_roll_that_was_entered_already(visit):
    page = visit("/new")
    start_game(page, "own")
    held = hold_requests(page)
    page.keyboard.type("33")
    page.click("#spot-field")
    first_held_request(page, held).fetch()
    page.add_init_script("{ const now = Date.now; Date.now = () => now() + 120_000; }")
    page.reload()
    expect_rolls(page, 1)
    expect(page.get_by_role("alert")).to_have_text("Not made: Field.")
    expect(page.locator("#unsent li")).to_have_count(0)


def test_typed_rolls_that_are_refused_wait_for_the_player(visit):
    page = visit("/new")
    start_game(page, "own")
    other = page.context.new_page()
    other.goto("/table")
    act(other, "#spot-field")
    page.keyboard.type("3365")
    expect(page.locator("#unsent li")).to_have_text(["3-3", "6-5"])
    wait_until_idle(page)
    click_at_once(page, "cash-out")
    expect(page.get_by_role("alert")).to_contain_text("First enter the rolls")
    page.click("#enter-unsent")
    expect_rolls(page, 2)


def test_autoplay_goes_step_by_step_until_it_is_stopped(visit):
    page = visit("/new")
    start_game(page, "ours", "bet $10 on field")
    page.clock.install()
    page.clock.pause_at("2100-01-01")
    click(page, "#play")
    expect(page.locator("#prompt")).to_have_text("Autoplay: 0 rolls, $0. The bets are up.")
    page.clock.run_for(1200)
    expect_rolls(page, 1)
    page.click("#stop")
    page.clock.run_for(5000)
    wait_until_idle(page)
    expect(page.locator("#on-table")).to_have_text("$0")
    click(page, "#play-on")
    page.clock.run_for(1200)
    expect(page.locator("#prompt")).to_contain_text("Autoplay: 2 rolls")


def test_the_pad_is_styled_when_another_tab_has_started_a_game_on_real_dice(visit):
    page = visit("/table")
    other = page.context.new_page()
    other.goto("/new")
    start_game(other, "own")
    other.close()
    click(page, "#spot-pass")
    expect(page.locator("#pad")).to_have_css("display", "grid")
