import pytest
from playwright.sync_api import expect

from tests.browser.test_looks import check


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


def test_the_card_prints_on_one_page(visit):
    assert visit("/learn/card").pdf(format="Letter").count(b"/Type /Page\n") == 1
