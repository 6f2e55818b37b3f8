"""The game on every shape of screen, with no scrolling."""

import pytest

from tests.browser.steps import (
    click,
    click_at_once,
    enter_roll,
    start_game,
    wait_for_page,
    wait_until_idle,
)

PHONES = ["360x640", "320x568", "360x560", "390x664", "667x375", "844x390"]
TOUCH = [*PHONES, "820x1180"]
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
#: Lists amounts that are too small, leave their spot or overlap, and anything under the puck.
UNREADABLE = """() => {
    const seen = selector => [...document.querySelectorAll(selector)].filter(e => e.offsetParent);
    const box = e => e.getBoundingClientRect();
    const meet = (a, b, by) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > by
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > by;
    const amounts = seen(".is-traveled :is(.stack > b, .result)");
    const strays = (a, spot) => a.left < spot.left - 1 || a.right > spot.right + 1
        || a.top < spot.top || a.bottom > spot.bottom;
    const faults = amounts.filter(e => parseFloat(getComputedStyle(e).fontSize) < 11
        || strays(box(e), box(e.closest(".spot")))
        || amounts.some(other => other !== e && meet(box(e), box(other), 0.5)));
    const under = seen("#said, #dice, .layout :is(.stack > b, .result)")
        .filter(e => seen(".puck.on").some(puck => meet(box(e), box(puck), 2)));
    return [...faults, ...under].map(e => `${e.closest("[id]").id} ${e.textContent.trim()}`);
}"""
COVERED_TABS = """() => {
    const top = document.querySelector("#notices > *").getBoundingClientRect().top;
    const words = document.createRange();
    return [...document.querySelectorAll("#views span")].filter(tab => {
        words.selectNodeContents(tab);
        return words.getBoundingClientRect().bottom > top + 2;
    }).map(tab => tab.textContent);
}"""
GUIDE_IS_CUT = """() => {
    const row = document.querySelector("#advice").getBoundingClientRect();
    const shown = [...document.querySelectorAll("#advice .next")]
        .find(e => e.getBoundingClientRect().left < row.right - 1);
    return shown.scrollHeight > shown.clientHeight + 2;
}"""
HINT_IS_CUT = """() => [...document.querySelectorAll("#advice > *")]
    .some(e => e.scrollHeight > e.clientHeight + 2)"""
SCROLLS = """["html", "#layout"].map(selector => document.querySelector(selector))
    .map(e => e.scrollHeight - e.clientHeight)"""
FAULTS_IN_VIEW = f"""([view, selectors]) => {{
    document.querySelector(`[name=view][value='${{view}}']`).click();
    return [...({OUT_OF_REACH})(selectors), ...({HIDDEN_LABELS})(), ...({UNREADABLE})()];
}}"""
SPOTS = ["pass", "dont_pass", "come", "field", *(f"place-{n}" for n in (4, 5, 6, 8, 9, 10))]
ESSENTIALS = ["#bankroll", "#on-table", "#said", "#repeat", "#roll", *(f"#spot-{s}" for s in SPOTS)]


def resized(page, sizes):
    """Resize the page to each size in turn, and yield that size."""
    for size in sizes:
        width, height = map(int, size.split("x"))
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate("[innerWidth, innerHeight]") == [width, height]
        yield size


def play(page, *ids):
    for button in ids:
        click_at_once(page, button)
        wait_until_idle(page)


def in_dejavu(route):
    """Use the widest common font, which is the only one on some Linux systems."""
    response = route.fetch()
    css = response.text().replace("system-ui", '"DejaVu Sans"')
    route.fulfill(response=response, body=css.replace("--serif:", '--serif: "DejaVu Serif",'))


@pytest.mark.parametrize(
    ("sizes", "is_wide"),
    [(TOUCH, False), (MOUSE, False), (["360x640", "667x375", "1280x600"], True)],
    ids=["touch", "mouse", "wide type"],
)
def test_the_table_fits_empty_and_crowded(visit, script, sizes, is_wide):
    script("22 45 23 44 34")
    page = visit("/healthz", sizes[0], is_new=is_wide)
    if is_wide:
        page.route("**/*.css*", in_dejavu)
    page.goto("/table")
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
        enter_roll(page, faces)
        for size in resized(page, SIZES):
            assert (size, page.evaluate(GUIDE_IS_CUT)) == (size, False)
            faults = page.evaluate(FAULTS_IN_VIEW, ["", essentials])
            assert (size, faults, page.evaluate(SCROLLS)) == (size, [], [0, 0])
    faces = [f"#pad input[value='{face}']" for face in range(1, 7)]
    for size in resized(page, PHONES):
        dock = [*faces, "#repeat", "#undo", "[name=tool][value=explain]", "#amount"]
        assert (size, page.evaluate(OUT_OF_REACH, dock)) == (size, [])
    enter_roll(page, "22")
    page.goto("/")
    for size in resized(page, SIZES):
        classic = ["#bankroll", "#said", "#bet-offer", "#pad", "#unthrow", "#cash-out"]
        assert (size, page.evaluate(OUT_OF_REACH, classic)) == (size, [])


@SCREENS
def test_come_bets_can_be_read_with_their_odds_and_their_winnings(visit, script, sizes):
    script("44 45 45 33 45 44 34")
    page = visit("/table", sizes[0])
    page.fill("#amount", "100")
    play(page, "spot-pass", "roll", "across", "spot-come", "roll", "odds")
    turns = [
        (["spot-come", "roll"], "$100 +$700"),
        (["odds", "spot-dont_come", "roll"], "$100 $400"),
        (["odds", "spot-come", "spot-dont_come", "roll"], "$100 +$700"),
        (["odds"], "$100 $400"),
        (["roll"], "$100 $400"),
    ]
    for buttons, on_the_nine in turns:
        play(page, *buttons)
        shown = page.locator("#spot-come_odds-9 :is(.stack > b, .result):visible")
        assert " ".join(shown.all_inner_texts()) == on_the_nine
        for size in resized(page, sizes):
            faults = page.evaluate(FAULTS_IN_VIEW, ["", ESSENTIALS])
            assert (size, faults, page.evaluate(SCROLLS)) == (size, [], [0, 0])


def test_a_notice_covers_no_tab(visit, script):
    script("22")
    page = visit("/table", "360x640")
    play(page, "spot-pass", "roll", "spot-hard-8")
    page.goto("/table?strategy=behind")
    for buttons in ([], ["spot-small"]):
        play(page, *buttons)
        for size in resized(page, PHONES):
            assert (size, page.evaluate(COVERED_TABS)) == (size, [])


@pytest.mark.parametrize("dice", ["ours", "own"])
def test_several_refusals_cover_no_tab_and_name_every_action(visit, dice):
    page = visit("/new", "320x568")
    start_game(page, dice)
    click_at_once(page, "spot-come", "spot-dont_come", "repeat")
    page.locator("main:not([data-busy])").wait_for()
    assert page.evaluate(COVERED_TABS) == []
    assert page.inner_text("#refusal").startswith("Not made: Come, Don't come, Repeat. Don't come")


def test_a_wait_for_the_server_and_another_notice_cover_no_tab(visit):
    page = visit("/table?strategy=behind", "320x568")
    page.route("**/table*", lambda route: route.abort())
    page.click("#spot-field")
    page.wait_for_selector("#refusal")
    assert page.locator("#notices > :visible").count() == 1
    assert page.locator("#refusal").bounding_box()["height"] <= 48


def test_a_refusal_on_the_classic_page_covers_no_link(visit):
    page = visit("/", "320x568")
    page.fill("#amount", "99999")
    page.press("#amount", "Enter")
    page.wait_for_selector("#refusal")
    assert not page.is_visible("#course-offer a")


def test_the_hint_is_whole_between_undo_roll_and_an_offer(visit):
    page = visit("/new", PHONES[0])
    start_game(page, "own")
    for step in ("spot-place-6", "spot-pass", "33", "spot-place-8", "44", "across", "spot-field"):
        if step.isdigit():
            enter_roll(page, step)
        else:
            play(page, step)
        for size in resized(page, PHONES):
            assert (size, step, page.evaluate(HINT_IS_CUT)) == (size, step, False)


def test_an_explanation_covers_no_tab_and_no_spot(visit):
    page = visit("/table", PHONES[0])
    play(page, "spot-place-6")
    page.check("[name=tool][value=explain]")
    tabs = [f"[name=view][value='{view}']" for view in ("", "sides", "centre", "history")]
    for spot in ("place-6", "dont_come"):
        play(page, f"spot-{spot}")
        for size in resized(page, PHONES):
            faults = page.evaluate(OUT_OF_REACH, [".card", *tabs, "#spot-come", "#spot-pass"])
            assert (size, faults, page.evaluate(HINT_IS_CUT)) == (size, [], False)


def test_a_short_wide_screen_fits_with_touch_too(visit):
    page = visit("/table", "1280x600", has_touch=True, is_mobile=True)
    assert page.evaluate(OUT_OF_REACH, ESSENTIALS) == []


@SCREENS
def test_a_crapless_table_fits(visit, script, sizes):
    script("22 45 23")
    page = visit("/new", sizes[0])
    page.click("[value=crapless]")
    wait_for_page(page, "#roll")
    page.reload()
    play(page, "spot-pass", "roll", "across", "spot-come", "roll", "spot-come", "roll", "odds")
    essentials = [*(name for name in ESSENTIALS if "dont" not in name), "#spot-place-12"]
    for size in resized(page, sizes):
        assert (size, page.evaluate(FAULTS_IN_VIEW, ["", essentials])) == (size, [])


@SCREENS
def test_the_classic_page_fits(visit, script, sizes):
    script("34")
    page = visit("/", sizes[0])
    for button in ("#bet-offer", "#roll", "#bet-offer"):
        for size in resized(page, dict.fromkeys(sizes + PHONES[1:3])):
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
