from playwright.sync_api import expect

from tests.browser.steps import WITH_AND_WITHOUT_SCRIPT, wait_for_page
from tests.browser.test_accessibility import violations


def paste(page, text):
    page.fill("[name=rolls]", text)
    page.get_by_role("button", name="Score", exact=True).click()
    wait_for_page(page, "#confirm")


@WITH_AND_WITHOUT_SCRIPT
def test_two_taps_settle_a_draft_and_back_returns_to_it(visit, javascript):
    page = visit("/score", "320x568", javascript)
    paste(page, "6, 8, pressed the 6, 5, 9, 7 out")
    expect(page.locator("#provisional")).to_contain_text("5 rolls, score -1")
    page.locator(".switch").nth(2).tap()
    if not javascript:
        page.click("#update")
    expect(page.locator("#provisional")).to_contain_text("6 rolls, score 0")
    expect(page.locator("#confirm")).to_be_in_viewport()
    page.click("#confirm")
    assert page.get_attribute("#difference", "data-value") == "0"
    assert page.locator("#marked mark").all_text_contents() == ["6", "8", "6", "5", "9", "7 out"]
    page.go_back()
    assert page.input_value("[name=rolls]") == "6, 8, pressed the 6, 5, 9, 7 out"


def test_a_pair_is_one_tap_and_a_line_is_set_apart_in_place(visit):
    page = visit("/score", "phone")
    paste(page, "Mike 4-2 5-4 nice 3-3\npressed the 6\npressed the 8\n3,7")
    page.locator("#line-1 .switch").nth(3).tap()
    expect(page.locator("#line-1 [name=on]:checked")).to_have_count(4)
    page.get_by_text("Lines like it").tap()
    assert violations(page) is None
    page.get_by_label("Decide line 3 separately").tap()
    expect(page.locator("#line-3 .switch")).to_have_text("8")
    expect(page.locator("#line-1 [name=on]:checked")).to_have_count(4)


def test_after_back_or_a_reload_the_score_is_that_of_the_box(visit):
    page = visit("/score", "phone")
    score = page.get_by_role("button", name="Score", exact=True)
    page.fill("[name=rolls]", "7 11")
    score.click()
    wait_for_page(page, "#difference")
    expect(page.locator("#difference")).to_have_text("2")
    page.fill("[name=rolls]", "7 11\n6 8 6")
    expect(page.locator(".when-stale")).to_be_visible()
    page.reload()
    expect(page.locator("#difference")).to_have_text("3")
    page.fill("[name=rolls]", "7 11\n6 8 6\n7")
    score.click()
    expect(page.locator("#difference")).to_have_text("4")
    page.wait_for_load_state()
    page.go_back()
    expect(page.locator("#difference")).to_have_text("4")
    expect(page.locator("[name=rolls]")).to_have_value("7 11\n6 8 6\n7")
    expect(page.locator(".when-stale")).to_be_hidden()


def test_after_back_the_provisional_score_is_that_of_the_switches(visit):
    page = visit("/score", "phone")
    paste(page, "6, 8, pressed the 6, 5, 9, 7 out")
    page.locator(".switch").nth(2).tap()
    expect(page.locator("#provisional")).to_contain_text("6 rolls")
    page.click("#confirm")
    wait_for_page(page, "#difference")
    page.go_back()
    expect(page.locator("#provisional")).to_contain_text("6 rolls")
    expect(page.locator("[name=on]:checked")).to_have_count(6)


@WITH_AND_WITHOUT_SCRIPT
def test_what_was_left_out_is_on_the_first_screen_and_can_be_counted(visit, javascript):
    page = visit("/score", "320x568", javascript)
    page.fill("[name=rolls]", "6 8 # 6\ncold table\n7")
    page.get_by_role("button", name="Score", exact=True).click()
    expect(page.locator("#left-out")).to_be_in_viewport(ratio=1)
    page.click("#review")
    wait_for_page(page, "#confirm")
    page.locator("#line-1 .switch").nth(2).tap()
    page.locator("#line-3 summary").tap()
    page.locator("#line-3 .adding input").fill("11")
    page.click("#confirm")
    expect(page.locator("#difference")).to_have_text("3")
