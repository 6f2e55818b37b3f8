"""Helpers for the browser tests: what a player does, and control of time and the network."""

import pytest
from playwright.sync_api import expect

WITH_AND_WITHOUT_SCRIPT = pytest.mark.parametrize(
    "javascript", [True, False], ids=["script", "no script"]
)
#: A fake clock. Playwright's own replays all its steps on every new page, which soon takes seconds.
PAUSED_CLOCK = """{
    const timers = new Map();
    let count = 0, now = Number(sessionStorage.now ?? 4e12);
    Date.now = performance.now = () => now;
    window.setTimeout = (then, ms = 0, ...given) => {
        timers.set(--count, [now + ms, () => then(...given)]);
        return count;
    };
    window.clearTimeout = id => timers.delete(id);
    window.advance = ms => {
        sessionStorage.now = now += ms;
        for (const [id, [at, then]] of [...timers]) if (at <= now && timers.delete(id)) then();
    };
}"""
CLICK_EACH = """ids => ids.forEach(id => {
    const button = document.getElementById(id);
    if (button) return button.click();
    const standIn = Object.assign(document.createElement("button"), {name: "do", value: id});
    document.querySelector("#table-form").append(standIn);
    standIn.click();
    standIn.remove();
})"""


def wait_for_page(page, selector):
    """Wait for the page that has `selector`, and for its scripts, which run after it is shown."""
    page.wait_for_selector(selector)
    page.wait_for_load_state()


def wait_until_idle(page):
    page.wait_for_load_state()
    page.locator("main:not([data-busy])").wait_for()


def click(page, *selectors):
    for selector in selectors:
        page.click(selector)
        wait_until_idle(page)


def act(page, *selectors):
    """Click buttons that each change the game, and wait until they have."""
    for selector in selectors:
        turn = page.locator("[name=turn]").first.get_attribute("value")
        page.click(selector)
        expect(page.locator("[name=turn]").first).not_to_have_attribute("value", turn)
        page.wait_for_load_state()


def tap(page, selector):
    """Tap the element's center at once, even if something else covers it."""
    box = page.locator(selector).bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def click_at_once(page, *ids):
    """Click buttons faster than any server answers, whether they are in view or not.

    A name that is no id is sent as an action, as "across" is.
    """
    page.evaluate(CLICK_EACH, ids)


def say(page, call):
    """Type a call as a player at a keyboard does, and wait for its answer."""
    page.keyboard.press("/")
    page.keyboard.type(call)
    page.keyboard.press("Enter")
    wait_until_idle(page)


def stop_the_clock(page):
    """Freeze timers and animations, so two clicks are a double click even on a slow machine."""
    page.evaluate("""() => {
        const wait = setTimeout, now = Date.now();
        Date.now = () => now;
        window.setTimeout = (then, ms) => wait(then, ms && 60_000);
    }""")
    devtools = page.context.new_cdp_session(page)
    devtools.send("Animation.enable")
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})


def pause_clock(page):
    """Stop the clock on this page and later pages. Time then passes only through `advance`."""
    page.add_init_script(PAUSED_CLOCK)
    page.evaluate(f"() => {PAUSED_CLOCK}")


def advance(page, ms):
    page.evaluate("ms => advance(ms)", ms)


def expect_rolls(page, count):
    expect(page.locator("main:not([data-busy])")).to_have_attribute("data-rolls", str(count))


def start_game(page, dice, strategy=None):
    """Start a game from /new, and then reload it to end the guard against a double click."""
    page.check(f"input[name=dice][value={dice}]")
    page.click("[value=practice]")
    wait_for_page(page, "#table-form")
    if strategy:
        page.goto("/table/strategy")
        page.fill("[name=text]", strategy)
        page.click("[value=guide]")
        wait_for_page(page, "#follow")
    page.goto("/table")


def enter_roll(page, faces):
    """Enter a roll such as "34" with two clicks on the pad."""
    page.click(f"#pad input[value='{faces[0]}']")
    act(page, f"#pad [value$=' {faces[0]} {faces[1]}']")
    wait_until_idle(page)


def intercept_next_request(page, handle):
    """Pass the next request for /table to `handle`, and let later requests through.

    The route is never removed, because Playwright can lose a request that comes during removal.
    """
    handlers = iter([handle])
    page.route("**/table", lambda route: next(handlers, lambda other: other.continue_())(route))
