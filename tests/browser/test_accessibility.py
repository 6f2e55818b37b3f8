import pytest
from axe_playwright_python.base import AxeResults
from playwright.sync_api import expect

from tests.browser.steps import click, click_at_once, wait_for_page, wait_until_idle
from tests.support import FIXTURES

SIZES = pytest.mark.parametrize("size", ["phone", "desktop"])
SMALL_TARGETS = """[...document.querySelectorAll("button, summary, nav a, .button, [type=radio]")]
    .filter(e => e.checkVisibility())
    .filter(e => Math.min(e.offsetWidth, e.offsetHeight) < 44).map(e => e.outerHTML)"""
VIOLATIONS = """async () => {
    if (!window.axe) await new Promise((onload, onerror) => document.head.append(
        Object.assign(document.createElement("script"), {src: "/axe.js", onload, onerror})));
    return (await axe.run({resultTypes: ["violations"]})).violations;
}"""


def violations(page):
    results = AxeResults({"violations": page.evaluate(VIOLATIONS)})
    return results.generate_report() if results.violations_count else None


def check(page, size):
    # Both sizes get the same markup, and axe is slow, so it sees each page once.
    assert size != "phone" or violations(page) is None
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    assert size == "desktop" or page.evaluate(SMALL_TARGETS) == []


@SIZES
def test_the_pages_that_are_read(visit, size):
    page = visit("/", size)
    check(page, size)
    paths = [
        "/rules",
        "/new",
        "/score",
        "/score?example=1",
        "/simulate?rounds=x",
        "/simulate?seed=1",
        "/nope",
    ]
    for path in [
        *paths,
        "/fairness",
        "/lab/plan/card?way=pass-odds&unit=15",
        "/lab?preset=three-point-molly&preset=pass&sessions=50&rolls=9",
    ]:
        page.goto(path)
        check(page, size)
    page.fill("#find", "martingale")
    page.click(".family .preset:visible summary")
    page.click("[value='copy martingale']")
    page.click("#what-if summary")
    page.fill("[name=roll_list]", "2,4 3,4")
    page.click("[value=replay]")
    check(page, size)


@SIZES
@pytest.mark.parametrize("preset", ["practice", "crapless"])
def test_a_busy_game_on_every_view(visit, script, size, preset):
    script("22 45 44")
    page = visit("/new", size)
    page.click(f"[value={preset}]")
    page.wait_for_url("**/table")
    check(page, size)
    for buttons in (
        "spot-pass spot-all roll",
        "spot-come across roll",
        "odds spot-hard-8 spot-come",
    ):
        click_at_once(page, *buttons.split())
        wait_until_idle(page)
    click(page, "#roll")
    check(page, size)
    click_at_once(page, "adjust place:8")
    expect(page.locator("#menu")).to_be_visible()
    check(page, size)
    click(page, "#menu-close", "#dealer summary")
    check(page, size)
    click_at_once(page, "spot-buy-4", "spot-small")
    expect(page.get_by_role("alert")).to_be_visible()
    for view in ("sides", "centre", "history") if size == "phone" else ():
        page.check(f"[name=view][value={view}]")
        check(page, size)
    for always_in_view in ("#roll", "#bankroll", "#dice", "#said"):
        expect(page.locator(always_in_view)).to_be_in_viewport(ratio=1)
    if size == "desktop":
        assert page.evaluate("document.documentElement.scrollHeight") <= 900
    for path in ("/table/figures", "/"):
        page.goto(path)
        check(page, size)
    expect(page.locator("#roll")).to_be_in_viewport(ratio=1)
    for button in ("#cash-out", "#leave"):
        click(page, button)
        check(page, size)
    page.goto("/fairness")
    page.get_by_role("button", name="Check", exact=True).click()
    # The dice were scripted, which is just what the check is there to catch.
    expect(page.locator("#verdict")).to_contain_text("differs")
    check(page, size)


def test_the_tables_first_load_is_small_and_all_from_this_site(visit, site):
    loaded = visit("/table", is_new=True).evaluate(
        "performance.getEntries().filter(e => 'decodedBodySize' in e)"
        ".map(e => [e.name, e.decodedBodySize])"
    )
    assert all(address.startswith(site) and size for address, size in loaded)
    assert sum(size for _, size in loaded) < 150_000


@SIZES
def test_the_logbook_and_a_shared_table(visit, size):
    page = visit("/logbook", size)
    page.set_input_files("[name=file]", FIXTURES / "logbook-export-1.json")
    page.click("#import-form button")
    wait_for_page(page, "#done")
    check(page, size)
    entry = page.locator("#games .open").nth(1).get_attribute("href")
    for path in (f"{entry}?roll=2", "/logbook/link", "/logbook/open", "/friends"):
        page.goto(path)
        check(page, size)
    page.fill("[name=name]", "Ann")
    page.press("[name=name]", "Enter")
    wait_for_page(page, "#table-form")
    table = page.url
    check(visit(table, size), size)
    click_at_once(page, "spot-field", "roll")
    wait_until_idle(page)
    if size == "phone":
        page.check("[name=view][value=history]")
    check(page, size)
    for path in ("/invite", "/host"):
        page.goto(table + path)
        check(page, size)
    assert size != "phone" or violations(visit(f"{table}/screen", "1280x720")) is None
    click_at_once(page, "close")
    wait_for_page(page, "#recap")
    check(page, size)
