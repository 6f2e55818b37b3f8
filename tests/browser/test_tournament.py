"""A tournament with a big screen and three phones, one of them without JavaScript."""

from playwright.sync_api import expect

from tests.browser.steps import act, wait_for_page
from tests.browser.test_accessibility import violations
from tests.sharing import script_dice

FITS = """() => {
    const page = document.documentElement;
    return page.scrollHeight <= innerHeight && page.scrollWidth <= innerWidth;
}"""


def sit_down(page, name):
    page.fill("[name=name]", name)
    page.press("[name=name]", "Enter")
    wait_for_page(page, "#table-form")
    return page


def test_a_tournament_from_the_lobby_to_the_next_table(visit, monkeypatch):
    script_dice(monkeypatch, "22 66 33 34")
    ann = visit("/friends", "phone")
    ann.fill("[name=rolls]", "2")
    ann.select_option("[name=pace]", "0")
    address = sit_down(ann, "Ann").url
    screen = visit(f"{address}/screen", "1280x720")
    bo = sit_down(visit(address, "320x568"), "Christopher")
    cy = sit_down(visit(address, "phone", javascript=False), "Christina")
    act(bo, "#spot-field", "#spot-pass")
    act(ann, "#roll")
    expect(bo.locator("#standing")).to_contain_text("Last roll!")
    expect(bo.locator("#standing")).to_contain_text("You lead, +$10")
    assert violations(bo) is None
    # Without JavaScript, a new page ignores taps for a moment, so this uses the keyboard.
    cy.press("#topbar .refresh", "Enter")
    expect(cy.locator("#standing")).to_contain_text("Christopher leads")
    cy.press("#spot-field", "Enter")
    expect(cy.locator("#on-table")).to_have_text("$10")
    ann.click("#roll")

    for page in (ann, bo, screen):
        expect(page.locator("#podium .place-1")).to_contain_text("Christina")
    assert screen.evaluate(FITS)
    assert violations(bo) is None
    cy.press("#topbar .refresh", "Enter")
    expect(cy.locator("#standings .viewer")).to_have_attribute("data-rank", "1")
    for page in (ann, bo, cy):
        page.press("#again", "Enter")
        expect(page.locator("#standing")).to_contain_text("2 rolls left!")
    assert bo.url == cy.url == ann.url != address
