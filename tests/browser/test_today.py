"""Today's table in a browser."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.browser.test_accessibility import check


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


def test_a_first_visit_ends_on_the_browsers_own_date(visit):
    # At this hour, the zone's date differs from the date in UTC.
    zone = "Pacific/Kiritimati" if datetime.now(UTC).hour >= 10 else "Pacific/Pago_Pago"
    page = visit("/healthz", timezone_id=zone)
    own_date = page.evaluate("new Date().toLocaleDateString('sv')")
    page.goto("/today", wait_until="commit")
    page.wait_for_url(f"**/today/{own_date}")
