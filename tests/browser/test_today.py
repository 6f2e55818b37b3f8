"""Today's table in a browser."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.browser.steps import say, wait_until_idle
from tests.browser.test_accessibility import check
from tests.browser.test_screen_sizes import SIZES, resized
from tests.support import Player

#: Lists the texts in the bar above the felt that are outside that bar.
OUTSIDE_THE_BAR = """() => {
    const bar = document.querySelector("#topbar").getBoundingClientRect();
    return [...document.querySelectorAll("#topbar :is(p, time)")].filter((text) => {
        const box = text.getBoundingClientRect();
        return box.height && (box.top < bar.top || box.bottom > bar.bottom);
    }).map((text) => text.textContent);
}"""
#: Taps Roll, and taps it again when the answer has come but the page does not show it yet.
ROLL_AGAIN_WHILE_THE_DICE_FLY = """() => {
    const roll = document.querySelector("#roll");
    roll.click();
    new MutationObserver((_, observer) => {
        observer.disconnect();
        roll.click();
    }).observe(roll, { attributeFilter: ["data-pending"] });
}"""


@pytest.mark.parametrize("size", ["phone", "desktop"])
def test_an_offer_a_roll_and_the_podium(visit, size):
    page = visit("/today/2026-01-02", size)
    check(page, size)
    page.press("#offer-1", "Enter")
    expect(page.locator("#bankroll")).to_have_text("$490")
    page.press("#undo", "Enter")
    expect(page.locator("#bankroll")).to_have_text("$500")
    page.click("#dealer summary")
    page.fill("#call-form [name=call]", "$500 on prop 3")
    page.keyboard.press("Enter")
    expect(page.locator("#bankroll")).to_have_text("$0")
    page.press("#roll", "Enter")
    expect(page.locator("#podium")).to_be_in_viewport()
    check(page, size)
    page.press("#copy-share", "Enter")
    assert "6th of 6" in page.evaluate("getSelection().toString()")


def test_one_roll_too_many_puts_no_alert_on_the_podium(visit):
    page = visit("/today/2026-01-02", "phone")
    wait_until_idle(page)
    say(page, "$500 on prop 3")
    page.evaluate(ROLL_AGAIN_WHILE_THE_DICE_FLY)
    expect(page.locator("#podium")).to_be_visible()
    wait_until_idle(page)
    assert page.locator("#refusal").count() == 0


@pytest.mark.parametrize(("rolls", "javascript"), [(0, True), (12, False), (29, True)])
def test_another_days_date_is_always_in_view(app, visit, rolls, javascript):
    player, path = Player(app), "/today/2025-09-30"
    player.open(path)
    if rolls:
        player.say("$300 on prop 3")
        player.tap(*["roll"] * rolls)
    page = visit("/healthz", javascript=javascript)
    if cookie := player.client.get_cookie("craps_today", path="/today"):
        page.context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": page.url}])
    page.goto(path)
    wait_until_idle(page)
    expect(page.locator("main")).to_have_attribute("data-rolls", str(rolls))
    expect(page.locator("#other-day")).to_have_text("Sep 30, 2025")
    for size in resized(page, SIZES):
        expect(page.locator("#other-day"), size).to_be_in_viewport(ratio=1)
        assert page.evaluate(OUTSIDE_THE_BAR) == [], size


def test_a_first_visit_ends_on_the_browsers_own_date(visit):
    # At this hour, the zone's date differs from the date in UTC.
    zone = "Pacific/Kiritimati" if datetime.now(UTC).hour >= 10 else "Pacific/Pago_Pago"
    page = visit("/healthz", timezone_id=zone)
    own_date = page.evaluate("new Date().toLocaleDateString('sv')")
    page.goto("/today", wait_until="commit")
    page.wait_for_url(f"**/today/{own_date}")
