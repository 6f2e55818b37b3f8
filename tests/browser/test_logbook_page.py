"""The tests of the logbook that need a real browser."""

from datetime import datetime

import pytest

from tests.browser.steps import wait_for_page, wait_until_idle
from tests.support import FIXTURES


def open_an_entry(page):
    page.set_input_files("[name=file]", FIXTURES / "logbook-export-1.json")
    page.click("#import-form button")
    wait_for_page(page, "#done")
    page.goto(page.locator("#games .open").nth(1).get_attribute("href"))


@pytest.mark.parametrize(
    ("zone", "day"), [("America/Los_Angeles", "March 14, 2026"), ("Asia/Tokyo", "March 15, 2026")]
)
def test_the_script_tells_the_server_its_time_zone(visit, monkeypatch, zone, day):
    moment = datetime.fromisoformat("2026-03-15T03:00Z").timestamp()
    monkeypatch.setattr("craps_web.web.session.timezone.time", lambda: moment)
    page = visit("/table", timezone_id=zone)
    page.click("#roll")
    page.wait_for_selector("#dice img[data-face]")
    wait_until_idle(page)
    page.goto("/new")
    with page.expect_navigation():
        page.click("[name=do][value=practice]")
    page.goto("/logbook")
    assert day in page.inner_text("#games")


@pytest.mark.parametrize("javascript", [True, False])
def test_a_note_survives_tapping_a_roll_and_correcting_it(visit, javascript):
    page = visit("/logbook", javascript=javascript)
    open_an_entry(page)
    page.fill("#field-note", "Hot table")
    page.locator(".hand-rolls button").first.press("Enter")
    wait_for_page(page, "#correction-form")
    page.fill("#field-label", "Reds")
    page.fill("[name=to]", "6-6")
    page.press("[name=to]", "Enter")
    wait_for_page(page, "#rolls .notice")
    assert (page.inner_text("h1"), page.inner_text("#note")) == ("Reds", "Hot table")
    assert page.locator(".hand-rolls button").first.inner_text() == "6-6"


def test_the_browser_asks_before_a_link_leaves_a_typed_note_behind(visit):
    page, asked = visit("/logbook"), []
    open_an_entry(page)
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    page.locator("#field-note").press_sequentially("Hot")
    with page.expect_navigation():
        page.locator("#score-it").press("Enter")
    assert asked == ["beforeunload"]
