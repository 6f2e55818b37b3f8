"""The game on every shape of screen, with no scrolling."""

import pytest

from tests.browser.steps import at_once, click, settle, start_game, throw

TOUCH = ["360x640", "390x664", "667x375", "844x390", "820x1180"]
MOUSE = ["1280x600", "1920x1080"]
SIZES = TOUCH + MOUSE
#: A window can change its size but not its pointer, so a game is played once for each pointer.
SCREENS = pytest.mark.parametrize("sizes", [TOUCH, MOUSE], ids=["touch", "mouse"])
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
SCROLLS = """["html", "#layout"].map(selector => document.querySelector(selector))
    .map(e => e.scrollHeight - e.clientHeight)"""
FAULTS_IN_VIEW = f"""([view, selectors]) => {{
    document.querySelector(`[name=view][value='${{view}}']`).click();
    return [...({OUT_OF_REACH})(selectors), ...({HIDDEN_LABELS})()];
}}"""
SPOTS = ["pass", "dont_pass", "come", "field", *(f"place-{n}" for n in (4, 5, 6, 8, 9, 10))]
ESSENTIALS = ["#bankroll", "#on-table", "#said", "#repeat", "#roll", *(f"#spot-{s}" for s in SPOTS)]


def resized(page, sizes):
    """Gives each size once the page has it."""
    for size in sizes:
        width, height = map(int, size.split("x"))
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate("[innerWidth, innerHeight]") == [width, height]
        yield size


def play(page, *ids):
    for button in ids:
        at_once(page, button)
        settle(page)


@SCREENS
def test_the_table_fits_empty_and_crowded(visit, script, sizes):
    script("22 45 23 44 34")
    page = visit("/table", sizes[0])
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
    views = {"sides": "#spot-lay-4", "centre": "#spot-c_and_e", "": "#roll"}
    for buttons in turns:
        play(page, *buttons)
        for size in resized(page, sizes):
            faults = page.evaluate(OUT_OF_REACH, ESSENTIALS)
            assert (size, faults, page.evaluate(SCROLLS)) == (size, [], [0, 0])
            for view, spot in views.items():
                assert (size, view, page.evaluate(FAULTS_IN_VIEW, [view, [spot]])) == (
                    size,
                    view,
                    [],
                )


def test_a_strategy_and_the_pad_fit_with_come_and_dont_come_on_one_number(visit):
    page = visit("/new", "360x640")
    text = "bet $10 on pass, come, don't come, field\nbet 1x, 2x odds on pass, come by hits"
    start_game(page, "own", f"{text}\nbet 1, 2, 1 units across by hits")
    essentials = [*(name for name in ESSENTIALS if name != "#roll"), "#pad", "#follow", "#shooter"]
    for faces in ("22", "55", "45"):
        play(page, "follow")
        throw(page, faces)
        for size in resized(page, SIZES):
            faults = page.evaluate(OUT_OF_REACH, essentials) + page.evaluate(HIDDEN_LABELS)
            assert (size, faults, page.evaluate(SCROLLS)) == (size, [], [0, 0])
    throw(page, "22")
    page.goto("/")
    for size in resized(page, SIZES):
        classic = ["#bankroll", "#said", "#bet-offer", "#pad", "#unthrow", "#cash-out"]
        assert (size, page.evaluate(OUT_OF_REACH, classic)) == (size, [])


def test_a_short_wide_screen_fits_under_a_finger_too(visit):
    page = visit("/table", "1280x600", has_touch=True, is_mobile=True)
    assert page.evaluate(OUT_OF_REACH, ESSENTIALS) == []


@SCREENS
def test_a_crapless_table_fits(visit, script, sizes):
    script("22 45 23")
    page = visit("/new", sizes[0])
    page.click("[value=crapless]")
    page.wait_for_selector("#roll")
    page.reload()
    play(page, "spot-pass", "roll", "across", "spot-come", "roll", "spot-come", "roll", "odds")
    essentials = [*(name for name in ESSENTIALS if "dont" not in name), "#spot-place-12"]
    for size in resized(page, sizes):
        faults = page.evaluate(OUT_OF_REACH, essentials) + page.evaluate(HIDDEN_LABELS)
        assert (size, faults) == (size, [])


@SCREENS
def test_the_classic_page_fits(visit, script, sizes):
    script("34")
    page = visit("/", sizes[0])
    for button in ("#bet-offer", "#roll", "#bet-offer"):
        for size in resized(page, sizes):
            faults = page.evaluate(OUT_OF_REACH, ["#bankroll", "#said", "#cash-out", button])
            assert (size, faults) == (size, [])
        click(page, button)


@pytest.mark.parametrize("sizes", [["360x640", "667x375"], ["1280x600"]], ids=["touch", "mouse"])
def test_a_long_amount_is_never_cut(visit, sizes):
    page = visit("/healthz", sizes[0])
    for path in ("/", "/table"):
        page.goto(path)
        page.fill("#amount", "1,000,000")
        for size in resized(page, sizes):
            cut = page.locator("#amount").evaluate("field => field.scrollWidth - field.clientWidth")
            assert (path, size, cut) == (path, size, 0)
