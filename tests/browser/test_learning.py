import pytest
from playwright.sync_api import expect

from craps_web.learn.course import chapters
from tests.browser.steps import advance, pause_clock, stop_the_clock
from tests.browser.test_accessibility import check
from tests.browser.test_screen_sizes import resized

PHONES = ["320x568", "360x640", "390x664", "667x375", "844x390"]
#: Sets every animation to a time, in milliseconds since the page loaded.
SET_PAGE_AGE = (
    "ms => document.getAnimations().forEach(animation => { animation.currentTime = ms; })"
)
TAPPABLE_CONTROLS = """() =>
    [...document.querySelectorAll("main :is(a, summary, select, button:enabled)")]
    .filter(e => getComputedStyle(e).pointerEvents !== "none").map(e => e.outerHTML)"""
CENTER_OF_ELEMENT = """element => {
    element.scrollIntoView({ block: "nearest" });
    const box = element.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
}"""


def tap_twice(page, selector, javascript):
    """Double-tap in the worst case, where the next page is already 250 ms old at the second tap."""
    page.evaluate(SET_PAGE_AGE, 600)
    if javascript:
        advance(page, 600)
    finger = page.locator(selector).evaluate(CENTER_OF_ELEMENT)
    with page.expect_navigation():
        page.touchscreen.tap(*finger)
    page.evaluate(SET_PAGE_AGE, 250)
    address = page.url
    if javascript:
        advance(page, 250)
    page.touchscreen.tap(*finger)
    if javascript:
        expect(page.locator("#swallowed")).to_be_attached()
    else:
        assert page.evaluate(TAPPABLE_CONTROLS) == []
    assert page.url == address


@pytest.mark.parametrize(
    "path",
    [
        "",
        "/course/come/3?do=spot+field",
        "/course/odds/4?answer=45",
        "/course/leaving/3",
        "/card",
        "/drill",
        "/drill?family=mixed&marks=0&said=1",
        f"/drill?family=mixed&marks={'01' * 10}11",
        "/maths",
        "/ruin",
    ],
)
def test_the_pages_on_a_small_phone(visit, path):
    check(visit(f"/learn{path}", "360x640"), "phone")


def test_the_keyboard_alone_takes_a_step_and_a_drill_without_the_script(visit):
    page = visit("/learn/course/pass-line", javascript=False)
    page.focus("#spot-pass")
    page.keyboard.press("Enter")
    expect(page.locator("#next")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#task")).to_contain_text("come-out")
    page.goto("/learn/drill?family=place&seed=1")
    for answer, right in (("45", "true"), ("1", "false")):
        expect(page.locator("#answer")).to_be_focused()
        page.keyboard.type(f"{answer}\n")
        expect(page.locator("#verdict")).to_have_attribute("data-right", right)


@pytest.mark.parametrize(
    ("javascript", "sizes"),
    [(False, PHONES[::2]), (True, PHONES[1::2])],
    ids=["no script", "script"],
)
def test_a_second_tap_does_nothing_in_the_course_or_a_drill(visit, javascript, sizes):
    page = visit("/learn", sizes[0], javascript)
    if javascript:
        pause_clock(page)
    else:
        stop_the_clock(page)
    for _ in resized(page, sizes):
        page.goto("/learn")
        for control, leads_to in (
            (".primary", "/pass-line"),
            ("#spot-field", "do=spot+field"),
            ("#spot-pass", "do=spot+pass"),
            ("#next", "/pass-line/2"),
            ("[value=won]", "answer=won"),
        ):
            tap_twice(page, control, javascript)
            assert page.url.endswith(leads_to)
        page.goto(f"/learn/drill?family=place&seed=1&marks={'1' * 19}")
        for marks in ("10", "100"):
            page.fill("#answer", "1")
            tap_twice(page, "#answer-form button", javascript)
            assert f"{marks}&said=1" in page.url
        expect(page.locator("#round")).to_be_visible()


def test_next_never_lies_where_an_answer_does_and_a_miss_moves_no_answer(visit):
    page = visit("/learn", PHONES[0])
    longest = max(enumerate(chapters()["come"].steps, 1), key=lambda step: len(step[1].prompt))[0]
    step = f"/learn/course/come/{longest}"
    for size in resized(page, PHONES):
        page.goto(f"{step}?answer=lost")
        expect(page.locator("#next")).to_be_in_viewport(ratio=1)
        assert (size, page.evaluate("scrollY")) == (size, 0)
        finger, places = page.locator("#next").evaluate(CENTER_OF_ELEMENT), []
        for query in ("?answer=won", ""):
            page.goto(step + query)
            places.append(page.locator(".answers").bounding_box())
        under = page.evaluate("at => document.elementFromPoint(...at).className", finger)
        assert (size, places[0], under) == (size, places[1], "links step-nav")


def test_the_card_prints_on_one_page(visit):
    assert visit("/learn/card").pdf(format="Letter").count(b"/Type /Page\n") == 1
