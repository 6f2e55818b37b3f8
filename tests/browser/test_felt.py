"""The felt holds still through a long hand, and can be played from the keyboard."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import wait_for_page, wait_until_idle
from tests.browser.test_screen_sizes import HIDDEN_LABELS, MOUSE, PHONES, play, resized

TABLES = pytest.mark.parametrize("is_crapless", [False, True], ids=["usual", "crapless"])
#: Sends each action as its button would. An action for a spot that this table lacks is left out.
SEND = """actions => {
    const form = document.querySelector("#table-form");
    for (const value of actions) {
        if (value.startsWith("spot ") && !form.querySelector(`[value="${value}"]`)) continue;
        const button = Object.assign(document.createElement("button"), {name: "do", value});
        form.appendChild(button).click();
        button.remove();
    }
}"""
#: Runs `look` on each part of the felt in turn, and joins the lists that it returns.
IN_EVERY_VIEW = """look => [["sides"], ["centre"], ["centre", 1], [""]].flatMap(([view, rare]) => {
    document.querySelector(`[name=view][value='${view}']`).click();
    document.querySelector("#rare").open = Boolean(rare);
    return look();
})"""
BOXES = """() => [...document.querySelectorAll("#layout :is(.cell, summary)")].map(e => {
    const {x, y, width, height} = e.getBoundingClientRect();
    return [e.className, ...[x, y, width, height].map(Math.round)];
})"""
#: Lists small come bets, and chips or amounts that leave their spot or cover another amount.
CROWDING = """() => {
    const seen = selector => [...document.querySelectorAll(selector)].filter(e => e.offsetParent);
    const box = e => e.getBoundingClientRect();
    const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    const strays = (a, spot) => Math.max(spot.left - a.left, a.right - spot.right,
        spot.top - a.top, a.bottom - spot.bottom) > 1.5;
    const amounts = seen("#layout :is(.stack > b, .result)");
    return [
        ...seen(".is-traveled button.spot")
            .filter(e => Math.min(e.offsetWidth, e.offsetHeight) < 44),
        ...seen("#layout :is(.stack > *, .result, .print > *)")
            .filter(e => strays(box(e), box(e.closest(".spot")))),
        ...amounts.filter(e => amounts.some(other => other !== e && meet(box(e), box(other)))),
    ].map(e => `${e.closest(".spot").id} ${e.className} ${e.textContent}`);
}"""
#: Follows every arrow key from the Tab stop, and lists the spots in view that it cannot reach.
UNREACHED = """() => {
    const press = (e, key) => e.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
    press(document.body, "Tab");
    const reached = new Set(document.querySelectorAll("#layout [tabindex='0']"));
    for (const spot of reached) {
        for (const side of ["Left", "Right", "Up", "Down"]) {
            spot.focus();
            press(spot, `Arrow${side}`);
            reached.add(document.activeElement);
        }
    }
    return [...document.querySelectorAll("#layout :is(button.spot, summary)")]
        .filter(e => e.checkVisibility() && !reached.has(e)).map(e => e.id);
}"""
#: The dice of a long hand, and the actions before each roll. Its 3-3 pays in cents.
LONG_HAND = {
    "22": "pass dont_pass all small fire",
    "45": "across place:6 come dont_come",
    "23": "come dont_come",
    "44": "come",
    "33": "odds dont_come buy:4 buy:6 lay:5 lay:6 big:6 hard:4 hard:6 field horn any_seven hop:3-3",
    "13": "odds come dont_come hop:1-2 hop:2-5 world horn_high:12 prop:12 c_and_e",
    "36": "odds",
}


def in_every_view(page, look):
    return page.evaluate(f"({IN_EVERY_VIEW})({look})")


def open_table(visit, size, is_crapless):
    page = visit("/new", size)
    page.fill("[name=bankroll]", "60000")
    page.set_checked("[name=crapless]", is_crapless)
    page.click("text=Start with these rules")
    wait_for_page(page, "#roll")
    page.reload()
    return page


@TABLES
@pytest.mark.parametrize("sizes", [PHONES, [*MOUSE, "1366x768"]], ids=["touch", "mouse"])
def test_no_spot_moves_or_overflows_in_a_long_hand(visit, script, sizes, is_crapless):
    script(" ".join(LONG_HAND))
    page = open_table(visit, sizes[0], is_crapless)
    empty = {size: in_every_view(page, BOXES) for size in resized(page, sizes)}

    def check():
        assert not page.is_visible("#refusal")
        for size in resized(page, sizes):
            faults = in_every_view(page, CROWDING) + in_every_view(page, HIDDEN_LABELS)
            assert not faults, (size, faults)
            assert (size, in_every_view(page, BOXES)) == (size, empty[size])

    page.fill("#amount", "505")
    for number, (faces, names) in enumerate(LONG_HAND.items()):
        actions = [name if name in ("across", "odds") else f"spot {name}" for name in names.split()]
        page.evaluate(SEND, actions)
        wait_until_idle(page)
        if faces == "33":
            check()
        play(page, "roll")
        if number >= 4:
            check()


@TABLES
def test_the_arrow_keys_reach_every_spot_in_view(visit, script, is_crapless):
    script("22 45")
    page = open_table(visit, PHONES[0], is_crapless)
    play(page, "roll", "spot-come", "roll")
    for size in resized(page, ["320x568", "844x390", "1366x768"]):
        assert (size, in_every_view(page, UNREACHED)) == (size, [])


def test_the_felt_is_one_tab_stop_through_redraws(visit):
    page = visit("/table")
    page.focus(".room > .skip")
    for key, focused in [
        ("Tab", "#spot-pass"),
        ("Enter", "#spot-pass"),
        ("ArrowRight", "#spot-pass_odds"),
        ("ArrowUp", "#spot-dont_pass_odds"),
        ("ArrowUp", "#spot-field"),
        ("Enter", "#spot-field"),
        ("Tab", "#dock :focus"),
        ("Shift+Tab", "#spot-field"),
        ("Shift+Enter", "#menu"),
        ("Escape", "#spot-field"),
        ("Shift+Tab", ".room > .skip"),
    ]:
        page.keyboard.press(key)
        wait_until_idle(page)
        expect(page.locator(focused)).to_be_focused()
    expect(page.locator("#on-table")).to_have_text("$20")


def test_without_the_script_tab_reaches_every_spot(visit):
    page = visit("/table", javascript=False)
    assert page.locator("#layout [tabindex]").count() == 0
    page.press(".room > .skip", "Tab")
    expect(page.locator("#spot-pass")).to_be_focused()


def test_the_courses_felt_has_the_same_keys(visit):
    page = visit("/learn/course/pass-line")
    expect(page.locator("#spot-pass")).to_have_attribute("tabindex", "0")
    page.press("#spot-pass", "ArrowRight")
    expect(page.locator("#spot-pass_odds")).to_be_focused()
