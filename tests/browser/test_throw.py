"""The animation of a roll and its payouts, the sounds, and the keyboard shortcuts."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import act, click, expect_rolls, stop_the_clock

MOVING = "document.getAnimations().filter(a => !a.animationName)"
FINISH = f"{MOVING}.forEach(a => a.finish())"
ENDS = f"Math.max(...{MOVING}.map(a => a.effect.getComputedTiming().endTime))"


def start_a_throw(page):
    stop_the_clock(page)
    page.click("#roll")
    expect(page.locator(".cube")).to_have_count(2)


@pytest.mark.parametrize(("path", "bet"), [("/", "#bet-offer"), ("/table", "#spot-pass")])
@pytest.mark.parametrize(("quick", "least", "most"), [(False, 800, 1300), (True, 200, 500)])
def test_the_dice_land_before_the_call_and_the_payout(visit, script, path, bet, quick, least, most):
    script("34")
    page = visit(path, reduced_motion="no-preference")
    page.get_by_label("Quick dice").set_checked(quick)
    page.reload()
    click(page, bet)
    start_a_throw(page)
    expect(page.locator(".felt")).not_to_contain_text("+$10")
    flight = page.evaluate(ENDS)
    page.evaluate(FINISH)
    expect(page.locator(".ghost .result")).to_have_text("+$10")
    assert least < flight + page.evaluate(ENDS) < most
    page.evaluate(FINISH)
    expect(page.locator(".ghost")).to_have_count(0)
    expect(page.locator(".result")).to_have_text("+$10")


@pytest.mark.parametrize("how", ["key", "felt", "spot"])
def test_any_click_or_key_finishes_the_throw(visit, script, how):
    script("22")
    page = visit("/table", reduced_motion="no-preference")
    start_a_throw(page)
    if how == "key":
        page.keyboard.press("x")
    else:
        page.click("#apron" if how == "felt" else "#spot-field")
    expect_rolls(page, 1)
    expect(page.locator(".ghost")).to_have_count(0)
    expect(page.locator("#on-table")).to_have_text("$10" if how == "spot" else "$0")


def test_sound_is_off_until_asked_for(visit):
    page = visit("/table")
    page.evaluate(
        "() => { window.played = 0; AudioScheduledSourceNode.prototype.stop = () => played++; }"
    )
    click(page, "#spot-pass", "#roll")
    assert page.evaluate("played") == 0
    page.get_by_label("Sound").check()
    click(page, "#roll")
    assert page.evaluate("played") > 2


def test_shortcuts_work_except_in_a_text_field(visit, script):
    script("34 22")
    page = visit("/table")
    page.keyboard.press("4")
    act(page, "#spot-pass")
    for key, on_table in (("r", "$0"), ("e", "$25"), ("R", "$25"), ("o", "$100"), ("u", "$25")):
        page.keyboard.press(key)
        expect(page.locator("main:not([data-busy]) #on-table")).to_have_text(on_table)
    page.type("#amount", "r1")
    expect(page.locator("#amount")).to_have_value("r1")
    page.press("#roll", "?")
    page.get_by_label("Use these keys").uncheck()
    page.press("#roll", "r")
    expect_rolls(page, 2)
