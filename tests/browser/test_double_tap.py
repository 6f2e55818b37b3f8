"""The second tap of a double tap either repeats the first, or is ignored with a message."""

from collections import defaultdict
from contextlib import nullcontext
from functools import partial
from time import time

import pytest
from playwright.sync_api import expect

from craps_web.web.database import tables
from tests.browser.steps import (
    WITH_AND_WITHOUT_SCRIPT,
    advance,
    expect_rolls,
    pause_clock,
    start_game,
    stop_the_clock,
    tap,
)
from tests.browser.test_network import first_held_request, hold_requests
from tests.browser.test_screen_sizes import PHONES, resized
from tests.sharing import table_of
from tests.support import Player

BUSY_TABLE = "spot pass, spot place:6, roll, spot come, roll"
#: Each has a path, the kind of dice, the actions that set up the game, and a control to open.
GAME_STATES = [
    ("/table", "ours", BUSY_TABLE, None),
    ("/table", "ours", BUSY_TABLE, "[name=view][value=centre]"),
    ("/table", "ours", BUSY_TABLE, "[name=view][value=history]"),
    ("/table", "ours", BUSY_TABLE, "#dealer summary"),
    ("/table?at=place:6", "ours", BUSY_TABLE, None),
    ("/table?at=place:6&menu=place:6", "ours", BUSY_TABLE, None),
    ("/table?leaving=1", "ours", BUSY_TABLE, None),
    ("/table", "ours", "strategy", "[name=view][value=history]"),
    ("/table", "own", "hold", None),
    ("/table", "own", "hold", "#join summary"),
    ("/table", "own", "throw 2 2", "#pad [value='3']"),
    ("/table", "own", "spot pass, throw 2 2, roll-out 3 4", None),
    ("/", "ours", "hold", None),
    ("/", "ours", "spot pass", None),
    ("/", "own", "hold", "#join summary"),
    ("/", "own", "spot pass, throw 2 2, roll-out 3 4", None),
    *((path, "ours", BUSY_TABLE, None) for path in ("/new", "/table/strategy", "/table/figures")),
    ("/fairness", "ours", "hold", None),
    ("/today", "ours", "hold", None),
]
#: Each has a player, the end of a table's path, the host's actions so far, and a control to open.
TOURNAMENT_STATES = [
    ("Ann", "", "throw 2 2", "[name=view][value=history]"),
    ("Ann", "", "throw 2 2", "#pad [value='3']"),
    ("Ann", "", "throw 2 2, throw 3 3", None),
    ("Ann", "/host", "throw 2 2", "#tools-form details:nth-of-type(2) summary"),
    ("Ann", "/host", "throw 2 2", "#tools-form details:last-of-type summary"),
    ("Ann", "/host?remove=2", "throw 2 2", None),
    ("Bo", "?leaving=1", "throw 2 2", None),
    ("Ann", "", "throw 2 2, throw 3 3, finish", None),
    ("Bo", "", "throw 2 2, throw 3 3, finish", None),
    ("Bo", "", "throw 2 2, throw 3 3, finish, again", None),
]
HELPERS = """
const CONTROLS = "a, button, summary, input, select, textarea, label";
window.controlOf = element => (found => found?.control ?? found)(element?.closest(CONTROLS));
window.nameOf = e => e && [
    e.closest("details")?.id, e.tagName, e.id, e.name, e.value, e.getAttribute("href"),
].join(" ");
// Spots of one family, links side by side and controls that differ in a number are drawn alike.
window.kindOf = e => e.closest(".cell")?.className ?? (
    e.matches("a, .choice, .page input") ? e.tagName + e.parentNode.className : nameOf(e)
).replace(/(spot-| )[a-z_-]+[-:]\\d+|\\d+/g, "");
window.placeOf = e => {
    e.scrollIntoView({block: "nearest"});
    const box = e.getClientRects()[0], x = box?.x + box?.width / 2, y = box?.y + box?.height / 2;
    return box && controlOf(document.elementFromPoint(x, y)) === e ? [x, y] : null;
};
window.controls = () => [...document.querySelectorAll(CONTROLS)]
    .filter(e => controlOf(e) === e)
    .filter(e => !e.matches("[download], [href$='.txt'], [type=file], select"));
document.addEventListener("click", event => {
    if (!window.reached) return;
    reached.push(nameOf(controlOf(event.target)));
    event.preventDefault();
    event.stopPropagation();
}, true);
"""
#: Adapts HELPERS to a shared table.
SHARED_TABLE_HELPERS = """{
    // The navigation bar, the felt and the chips are tested at /table.
    const allControls = controls, PARTS = "#topbar, #friends, #hint, #turn, #closing, .page";
    window.controls = () => allControls().filter(e => e.closest(PARTS) && !e.closest(".settings"));
    // Links such as Remove lead to different pages, so each link that has an id is tested.
    const usualKindOf = kindOf;
    window.kindOf = e => e.matches("a[id]") ? e.id : usualKindOf(e);
    // A poll would redraw the page with what the previous control did, so none is answered.
    const send = fetch;
    window.fetch = (url, init) => /news$/.test(url) ? new Promise(() => {}) : send(url, init);
}"""
SAVE_MARKUP = """async opener => {
    // Autofocus may scroll the page at its first frame, which can come after the load event.
    await new Promise(requestAnimationFrame);
    if (opener) document.querySelector(opener).click();
    window.savedMarkup = document.querySelector("main").cloneNode(true);
}"""
#: Restores the saved markup, which is far faster than a reload, and returns an untested control.
#: Returns "gone" if the browser has left the page.
NEXT_CONTROL = """tested => {
    advance(1000);
    if (!window.savedMarkup) return "gone";
    if (window.reached) document.querySelector("main").replaceWith(savedMarkup.cloneNode(true));
    window.reached = null;
    document.querySelector("#swallowed")?.remove();
    const e = controls().find(e => !tested.includes(kindOf(e)) && placeOf(e));
    const isSent = e?.type === "submit" && !e.form.hasAttribute("data-play");
    const leaves = isSent || e?.matches("a:not([href^='#']), [data-news] :is(#finish, #leave)");
    return e && [kindOf(e), nameOf(e), placeOf(e), leaves, e.matches("[data-once]")];
}"""
ANSWERED = """new Promise(resolve => {
    const changes = new MutationObserver(check);
    function check() {
        if (!document.querySelector("[data-pending]")) resolve(changes.disconnect());
    }
    changes.observe(document.body, {subtree: true, attributes: true});
    check();
})"""
#: Waits as long as a double tap would, and returns whether the page has the double-tap guard.
BETWEEN_TAPS = f"""async () => {{
    await {ANSWERED};
    advance(250);
    window.reached = [];
    return !!document.querySelector("[src*=js-]");
}}"""


def cookies_after(app, dice, actions):
    player = Player(app)
    player.open("/new")
    player.submit("#new-game-form", dice=dice)
    for button in actions.split(", "):
        if button == "strategy":
            player.open("/table/strategy")
            player.submit("#strategy-form", text="bet $10 on pass")
        else:
            player.submit("#table-form", do=button, chip="10")
    return [{"name": "craps", "value": player.cookie, "domain": "127.0.0.1", "path": "/"}]


def fault_of_two_taps(page, name, place, leaves, is_once):
    with page.expect_navigation() if leaves else nullcontext():
        page.touchscreen.tap(*place)
    is_guarded = page.evaluate(BETWEEN_TAPS)
    page.touchscreen.tap(*place)
    reached, shows_message = page.evaluate("[reached, !!document.querySelector('#swallowed')]")
    if not reached:
        return None if shows_message else "is ignored without a message"
    (second,) = reached
    # Two taps on one face of the pad are a double. Pages without the guard are not checked.
    if not second or not is_guarded or (name.endswith("first 1 ") and "throw 1 1" in second):
        return None
    return None if second == name and not is_once else f"then taps {second}"


def faults_on_page(page, path, opener, reset, tested):
    """Tap each control twice, unless its kind is in `tested`. `reset` puts the game back."""
    faults, is_set_up = [], False
    while True:
        reset()
        if not is_set_up or (found := page.evaluate(NEXT_CONTROL, tested)) == "gone":
            page.goto(path)
            page.evaluate(SAVE_MARKUP, opener)
            found, is_set_up = page.evaluate(NEXT_CONTROL, tested), True
        if not found:
            return faults
        tested.append(found[0])
        if fault := fault_of_two_taps(page, *found[1:]):
            faults.append(f"{path}: {found[1]} {fault}")


@pytest.mark.parametrize("size", [*PHONES, "phone"])
def test_every_control_tapped_twice(app, visit, script, size):
    script("22 33 34")
    page = visit("/healthz", size)
    page.add_init_script(HELPERS)
    pause_clock(page)
    faults, tested = [], defaultdict(list)
    for path, dice, actions, opener in GAME_STATES:
        reset = partial(page.context.add_cookies, cookies_after(app, dice, actions))
        faults += faults_on_page(page, path, opener, reset, tested[path.partition("?")[0]])
    assert not faults, "\n".join(faults)
    assert sum(map(len, tested.values())) > 100


def tournament_after(app, steps):
    """Return Ann, the host, and Bo, at a tournament of two rolls from which Cy was removed."""
    ann, bo, _ = table_of(app, "Ann Bo Cy", rolls="2")
    ann.tool("remove 3")
    for step in steps.split(", "):
        if step == "again":
            ann.submit("#again-form")
        else:
            ann.do(step)
    return {"Ann": ann, "Bo": bo}


@pytest.mark.parametrize("size", ["320x568", "390x664", "844x390"])
def test_every_control_of_a_tournament_tapped_twice(app, visit, size):
    page = visit("/healthz", size)
    page.add_init_script(HELPERS + SHARED_TABLE_HELPERS)
    pause_clock(page)
    faults, tested = [], []
    for name, suffix, steps, opener in TOURNAMENT_STATES:
        friend = tournament_after(app, steps)[name]
        code, seat_cookie = friend.path.rpartition("/")[2], friend.client.get_cookie("craps_seat")
        page.context.add_cookies(
            [{"name": "craps_seat", "value": seat_cookie.value, "domain": "127.0.0.1", "path": "/"}]
        )
        before = tables(app).find(code, time()).shared
        reset = partial(tables(app).change, code, time(), lambda _, before=before: before)
        kinds = []
        faults += faults_on_page(page, friend.path + suffix, opener, reset, kinds)
        tested += kinds
    assert not faults, "\n".join(faults)
    wanted = {"host-tools", "unlock", "give", "remove-2", "remove", "restore", "close", "again"}
    assert wanted <= {word for kind in tested for word in kind.split()}


def test_the_same_control_counts_each_time(visit):
    page = visit("/new", "phone")
    start_game(page, "own")
    pause_clock(page)
    page.keyboard.type("112233")
    for selector in ("#unthrow", "#spot-field"):
        for _ in range(3):
            page.evaluate(ANSWERED)
            tap(page, selector)
            advance(page, 250)
    expect_rolls(page, 0)
    expect(page.locator("#on-table")).to_have_text("$30")


def test_what_a_slow_answer_brings_is_shielded_too(app, visit):
    page = visit("/new", PHONES[0])
    page.context.add_cookies(cookies_after(app, "ours", "spot place:6"))
    page.goto("/table?at=place:6")
    pause_clock(page)
    held, box = hold_requests(page), page.locator("#proper").bounding_box()
    tap(page, "#proper")
    advance(page, 2000)
    first_held_request(page, held).continue_()
    page.evaluate(ANSWERED)
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(page.locator("#swallowed")).to_be_attached()


def test_a_second_tap_on_the_labs_play_button_does_nothing_at_the_table(visit):
    page = visit("/lab/compare", PHONES[0])
    page.wait_for_load_state("networkidle")
    page.fill("#find", "squeeze")
    pause_clock(page)
    play = page.get_by_label("Play Squeeze Play at the table")
    play.evaluate("button => button.scrollIntoView({block: 'center', inline: 'center'})")
    box = play.bounding_box()
    finger = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    with page.expect_navigation():
        page.touchscreen.tap(*finger)
    advance(page, 250)
    page.touchscreen.tap(*finger)
    expect(page.locator("#swallowed")).to_be_attached()
    expect(page.locator("#on-table")).to_have_text("$0")


def test_a_page_is_busy_until_its_new_control_can_be_tapped(visit):
    page = visit("/", "phone")
    for selector in ("#bet-offer", "#roll"):
        tap(page, selector)
        page.locator("main:not([data-busy])").wait_for()
    expect_rolls(page, 1)


@WITH_AND_WITHOUT_SCRIPT
@pytest.mark.parametrize(
    ("path", "opener", "panel", "outside"),
    [
        ("/table", "#dealer summary", "#dealer[open]", "#undo"),
        ("/table", "#join summary", "#join[open]", "#spot-place-4"),
        ("/", "#join summary", "#join[open]", "#cash-out"),
        ("/table?at=pass", "#offer", "#menu", "#spot-place-4"),
    ],
)
def test_a_panel_closes_three_ways_and_does_nothing_else(
    app, visit, javascript, path, opener, panel, outside
):
    page = visit("/healthz", PHONES[0], javascript)
    page.context.add_cookies(cookies_after(app, "own", "spot pass"))
    page.goto(path)
    turn = page.locator("[name=turn]").first.get_attribute("value")
    if javascript:
        pause_clock(page)

    def let_a_moment_pass():
        if javascript:
            page.evaluate(ANSWERED)
            advance(page, 1000)
        page.wait_for_load_state()
        page.evaluate("document.getAnimations().forEach(a => a.finish())")

    close_button = "#call-form-close" if "dealer" in panel else f"{panel} [data-close]"
    for size in resized(page, ["360x640", "667x375"]):
        for closer in (opener, close_button, outside):
            let_a_moment_pass()
            page.click(opener)
            expect(page.locator(close_button)).to_be_in_viewport(ratio=1)
            let_a_moment_pass()
            if closer == opener == "#offer":
                # A bet's menu has no button of its own: any of several opens it.
                closer = "#roll, #pad"
            tap(page, closer)
            expect(page.locator(panel), f"{size} {closer}").to_have_count(0)
    expect(page.locator("[name=turn]").first).to_have_attribute("value", turn)


def test_without_the_script_a_new_page_takes_no_tap_for_a_moment_and_says_so(visit, script):
    script("22 33")
    page = visit("/table", javascript=False)
    page.hover("#roll")
    stop_the_clock(page)
    with page.expect_navigation():
        page.click("#roll", force=True)
    page.hover("#roll", force=True)
    page.mouse.down()
    sign = "getComputedStyle(document.querySelector('main'), '::before')"
    assert page.evaluate(f"[{sign}.opacity, {sign}.content.includes('not made')]") == ["1", True]
    page.mouse.up()
    expect_rolls(page, 1)
