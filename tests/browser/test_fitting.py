"""The game on every shape of screen, with no scrolling."""

import pytest

from tests.browser.steps import at_once, click, settle, start_game, throw

SIZES = ["360x640", "390x664", "667x375", "844x390", "820x1180", "1280x600", "1920x1080"]
SCREENS = pytest.mark.parametrize("size", SIZES)
OUT_OF_REACH = """selectors => selectors.filter(selector => {
    const element = document.querySelector(selector), box = element.getBoundingClientRect();
    const ys = [box.top + 3, (box.top + box.bottom) / 2, box.bottom - 3];
    const isOn = y => document.elementFromPoint((box.left + box.right) / 2, y)?.closest(selector);
    return !box.width || box.left < 0 || box.right > innerWidth || !ys.every(isOn);
})"""
HIDDEN_LABELS = """() => {
    const seen = selector => [...document.querySelectorAll(selector)].filter(e => e.offsetParent);
    const pieces = seen(".layout :is(.pile, .stack > b, .result, .puck, .lammer, .outline)");
    const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
    return seen(".print :is(b, small, .pair, .marks span, .field-numbers > span)")
        .filter(e => pieces.some(p => meet(e.getBoundingClientRect(), p.getBoundingClientRect())))
        .map(e => e.closest(".spot").id + " " + e.textContent);
}"""
SPOTS = ["pass", "dont_pass", "come", "field", *(f"place-{n}" for n in (4, 5, 6, 8, 9, 10))]
ESSENTIALS = ["#bankroll", "#on-table", "#said", "#repeat", "#roll", *(f"#spot-{s}" for s in SPOTS)]


def resize(page, size):
    width, height = map(int, size.split("x"))
    page.set_viewport_size({"width": width, "height": height})


def play(page, *ids):
    for button in ids:
        at_once(page, button)
        settle(page)


@SCREENS
def test_the_table_fits_empty_and_crowded(visit, script, size):
    script("22 45 23 44 34")
    page = visit("/table", size)
    turns = [
        [],
        [
            "spot-pass",
            "spot-all",
            "roll",
            "across",
            "across",
            "spot-come",
            "roll",
            "spot-dont_come",
        ],
        ["roll", "odds", "spot-hard-8", "spot-big-8", "spot-lay-10", "spot-buy-8", "spot-horn"],
        ["spot-come", "spot-field", "spot-any_seven", "roll"],
        ["roll"],
    ]
    for buttons in turns:
        play(page, *buttons)
        assert page.evaluate(OUT_OF_REACH, ESSENTIALS) == []
        for scroller in ("html", "#layout"):
            assert page.locator(scroller).evaluate("e => e.scrollHeight - e.clientHeight") == 0
        for view, spot in (("sides", "#spot-lay-4"), ("centre", "#spot-c_and_e"), ("", "#roll")):
            page.evaluate("v => document.querySelector(`[name=view][value='${v}']`).click()", view)
            assert page.evaluate(OUT_OF_REACH, [spot]) == []
            assert page.evaluate(HIDDEN_LABELS) == []


def test_a_strategy_and_the_pad_fit_with_come_and_dont_come_on_one_number(visit):
    page = visit("/new", "360x640")
    text = "bet $10 on pass, come, don't come, field\nbet 1x, 2x odds on pass, come by hits"
    start_game(page, "own", f"{text}\nbet 1, 2, 1 units across by hits")
    essentials = [*(name for name in ESSENTIALS if name != "#roll"), "#pad", "#follow", "#shooter"]
    for faces in ("22", "55", "45"):
        play(page, "follow")
        throw(page, faces)
        for size in SIZES:
            resize(page, size)
            scrolls = page.locator("html, #layout").evaluate_all(
                "all => all.map(e => e.scrollHeight - e.clientHeight)"
            )
            faults = page.evaluate(OUT_OF_REACH, essentials) + page.evaluate(HIDDEN_LABELS)
            assert (size, faults, scrolls) == (size, [], [0, 0])
    throw(page, "22")
    page.goto("/")
    for size in SIZES:
        resize(page, size)
        classic = ["#bankroll", "#said", "#bet-offer", "#pad", "#unthrow", "#cash-out"]
        assert (size, page.evaluate(OUT_OF_REACH, classic)) == (size, [])


def test_a_short_wide_screen_fits_under_a_finger_too(visit):
    page = visit("/table", "1280x600", has_touch=True, is_mobile=True)
    assert page.evaluate(OUT_OF_REACH, ESSENTIALS) == []


@SCREENS
def test_a_crapless_table_fits(visit, script, size):
    script("22 45 23")
    page = visit("/new", size)
    page.click("[value=crapless]")
    page.wait_for_selector("#roll")
    page.reload()
    play(page, "spot-pass", "roll", "across", "spot-come", "roll", "spot-come", "roll", "odds")
    essentials = [*(name for name in ESSENTIALS if "dont" not in name), "#spot-place-12"]
    assert (page.evaluate(OUT_OF_REACH, essentials), page.evaluate(HIDDEN_LABELS)) == ([], [])


@SCREENS
def test_the_classic_page_fits(visit, script, size):
    script("34")
    page = visit("/", size)
    for button in ("#bet-offer", "#roll", "#bet-offer"):
        assert page.evaluate(OUT_OF_REACH, ["#bankroll", "#said", "#cash-out", button]) == []
        click(page, button)


@pytest.mark.parametrize("path", ["/", "/table"])
@pytest.mark.parametrize("size", ["360x640", "667x375", "1280x600"])
def test_a_long_amount_is_never_cut(visit, path, size):
    page = visit(path, size)
    page.fill("#amount", "1,000,000")
    assert page.locator("#amount").evaluate("field => field.scrollWidth - field.clientWidth") == 0
