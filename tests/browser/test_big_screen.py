"""The big screen is readable across a room, and a long name breaks no page."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.steps import wait_for_page
from tests.sharing import Friend, crowd, script_dice

NAMES = ["Christopher", "Christina", "Maximiliana Ross", *(f"Guest {n}" for n in range(96))]
SPOTS = ["pass", "dont_pass", "come", "field", "place:6", "lay:4", "hard:8", "big:6", "any_craps"]
#: Lists each name or amount that is under 16 px high, cut short, or outside its box or the window.
UNREADABLE = """() => [...document.querySelectorAll("#seats :is(bdi, b), .stacks > * > *")]
    .filter((text) => {
        const box = text.getBoundingClientRect();
        const frames = [text.closest("li, .area, .number"), text.closest(".felt, .board")];
        const isOutside = frames.map((frame) => frame.getBoundingClientRect()).some((frame) =>
            box.left < frame.left || box.right > frame.right || box.bottom > frame.bottom + 1);
        return parseFloat(getComputedStyle(text).fontSize) < 16 || isOutside
            || text.scrollWidth > text.clientWidth + 1 || box.bottom > innerHeight;
    }).map((text) => text.textContent)"""
#: Lists the recap's texts that are outside the window, their step or their row, or under the title.
MISPLACED = """() => [...document.querySelectorAll("main :is(bdi, b, p, small, figure)")]
    .filter((text) => text.checkVisibility() && !text.closest("header"))
    .filter((text) => {
        const box = text.getBoundingClientRect();
        const frame = text.closest("li, .felt, .board").getBoundingClientRect();
        const title = document.querySelector("#recap header").getBoundingClientRect();
        return box.top < frame.top - 1 || box.bottom > frame.bottom + 1 || box.bottom > innerHeight
            || box.right > frame.right + 1 || (text.closest(".felt") && box.top < title.bottom);
    }).map((text) => text.textContent)"""
#: The share of the window's height that an element's children fill.
FILLED = """(element) => [...element.children]
    .reduce((sum, child) => sum + child.getBoundingClientRect().height, 0) / innerHeight"""


@pytest.mark.parametrize("players", [6, 12, 100])
def test_every_name_and_amount_is_readable(app, visit, monkeypatch, players):
    monkeypatch.setitem(app.config, "PUBLIC_URL", "http://craps.example")
    path = Friend(app).host("Ann", bankroll="5000").path
    crowd(app, path, NAMES[: players - 1])
    screen = visit(f"{path}/screen", "1280x720")
    expect(screen.locator("#seats li")).to_have_count(players)
    assert screen.evaluate(UNREADABLE) == []
    assert screen.locator(".qr svg").bounding_box()["width"] > 400
    crowd(app, path, [], SPOTS, "45 22", tournament_rolls=5)
    expect(screen.locator("#final-call")).to_have_text("3 rolls left!")
    expect(screen.locator("#seats li")).to_have_count(10 if players > 12 else players)
    expect(screen.locator("#seats .tick").first).to_be_visible()
    assert screen.evaluate(UNREADABLE) == []


@pytest.mark.parametrize(("players", "listed"), [(3, 3), (6, 6), (12, 12), (100, 10)])
def test_the_recap_fills_the_screen_and_fits_it(app, visit, monkeypatch, players, listed):
    script_dice(monkeypatch, "22 33 44 34")
    host = Friend(app).host("Maximilian Rosse", dice="ours", rolls="1")
    crowd(app, host.path, NAMES[: players - 1], ["field", "pass"])
    host.do("roll")
    screen = visit(f"{host.path}/screen", "1280x720")
    expect(screen.locator("#standings li:visible")).to_have_count(listed)
    expect(screen.locator("#extra-rolls")).to_be_visible()
    assert screen.evaluate(MISPLACED) == []
    for column in ("#recap", "#seats"):
        assert screen.locator(column).evaluate(FILLED) > 0.8


def test_a_long_name_leaves_the_dealers_pad_on_the_phone(app, visit):
    dealer = visit("/friends", "320x568")
    dealer.fill("[name=name]", "W" * 16)
    dealer.check("[value=own]")
    dealer.click("summary:has-text('dealing only')")
    dealer.check("[name=deals]")
    dealer.press("[name=name]", "Enter")
    wait_for_page(dealer, ".dealing")
    crowd(app, urlsplit(dealer.url).path, ["M" * 16], ["field"], "22")
    expect(dealer.locator("#seats .result")).to_be_visible()
    pad = dealer.locator("#pad").bounding_box()
    assert pad["x"] >= 0
    assert pad["x"] + pad["width"] <= 320
    assert dealer.evaluate("document.documentElement.scrollWidth") == 320
