"""A tournament with a big screen and three phones, one of them without JavaScript."""

from types import SimpleNamespace
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.steps import WITH_AND_WITHOUT_SCRIPT, act, wait_for_page, wait_until_idle
from tests.browser.test_accessibility import violations
from tests.browser.test_screen_sizes import PHONES, resized
from tests.sharing import Friend, crowd, script_dice

FITS = """() => {
    const page = document.documentElement;
    return page.scrollHeight <= innerHeight && page.scrollWidth <= innerWidth;
}"""
#: Lists the facts in the top bar that are cut off. Only a name may be shortened.
CUT_OFF = """() => [...document.querySelectorAll("#standing > *")].filter((fact) => {
    const box = fact.getBoundingClientRect(), bar = topbar.getBoundingClientRect();
    const isNameLost = fact.querySelector("bdi")?.offsetWidth < 20;
    return fact.scrollWidth > fact.clientWidth || box.bottom > bar.bottom || isNameLost;
}).map((fact) => fact.textContent)"""


def sit_down(page, name):
    page.fill("[name=name]", name)
    page.press("[name=name]", "Enter")
    wait_for_page(page, "#table-form")
    return page


def take_next_seat(page):
    wait_for_page(page, "#again")
    page.press("#again", "Enter")
    expect(page.locator("#standing")).to_contain_text("2 rolls left!")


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
    # Bo is too early. His page, whose path is now that of the refused form, still gets the news.
    wait_for_page(bo, "#again")
    bo.press("#again", "Enter")
    wait_for_page(bo, "[role=alert]")
    take_next_seat(ann)
    expect(bo.locator("#next-table")).to_contain_text("The next table is open", timeout=10_000)
    expect(bo.locator("[role=alert]")).to_have_count(0)
    take_next_seat(bo)
    take_next_seat(cy)
    assert bo.url == cy.url == ann.url != address
    expect(screen.locator(".arrivals li")).to_have_count(3, timeout=10_000)


def test_a_page_without_a_seat_notices_when_the_host_lets_it_in(app, visit):
    ann = Friend(app).host("Ann", rolls="9")
    bo = sit_down(visit(ann.path, "phone"), "Bo")
    ann.throw("22")
    ann.tool("remove 2")
    wait_for_page(bo, "#waiting")
    latecomer = visit(ann.path, "phone")
    latecomer.click("details summary:has-text('another device')")
    latecomer.fill("[name=seat_code]", "ABC")
    page_hash = latecomer.get_attribute("#waiting", "data-page-hash")
    ann.tool("restore 2")
    wait_for_page(bo, "#table-form")
    # News that gives the latecomer no seat leaves what they have typed.
    latecomer.wait_for_selector(f"#waiting:not([data-page-hash='{page_hash}'])")
    expect(latecomer.locator("[name=seat_code]")).to_have_value("ABC")
    ann.tool("unlock")
    wait_for_page(latecomer, "#join-form")


def test_a_seat_shown_with_a_refused_tool_still_gets_the_news(app, visit):
    ann = visit("/friends", "phone")
    ann.check("[value=own]")
    path = urlsplit(sit_down(ann, "Ann").url).path
    bo = Friend(app).join(SimpleNamespace(path=path), "Bo")
    ann.goto(f"{path}/host")
    bo.do("leave")
    ann.click("summary:has-text('Bo')")
    ann.press("[value='dice 2']", "Enter")
    wait_for_page(ann, "#refusal")
    crowd(app, path, [], rolls="22")
    ann.wait_for_selector("main[data-rolls='1']")


@WITH_AND_WITHOUT_SCRIPT
def test_the_top_bar_shows_the_leaders_whole_amount(app, visit, javascript):
    path = Friend(app).host("Ann", rolls="100", bankroll="5000").path
    page = sit_down(visit(path, "phone", javascript), "Bo")
    names = [f"Maximiliana R {number}" for number in range(17)]
    crowd(app, path, names, ["field"], "66 " * 12)
    page.reload()
    wait_until_idle(page)
    expect(page.locator("#standing")).to_contain_text("leads, +$2,880")
    for size in resized(page, PHONES):
        assert page.evaluate(CUT_OFF) == [], size


def test_a_phones_recap_shows_its_rank_and_play_again_without_scrolling(app, visit):
    ann = Friend(app).host("Christopher", rolls="2")
    page = sit_down(visit(ann.path, "phone"), "Bo")
    crowd(app, ann.path, [f"Maximiliana R {number}" for number in range(17)], ["field"], "66 22")
    ann.do("finish")
    wait_for_page(page, "#recap")
    expect(page.locator("#own-rank")).to_have_text("You finished 18th of 19, up $54.")
    for size in resized(page, ["360x640", "390x664", "667x375", "844x390"]):
        for part in ("#podium", "#own-rank", "#again"):
            expect(page.locator(part), size).to_be_in_viewport(ratio=0.99)
