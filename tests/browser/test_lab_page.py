import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from craps_web.strategy.files import to_link
from tests.browser.steps import wait_for_page


@pytest.mark.parametrize(("size", "javascript"), [("phone", False), ("desktop", True)])
def test_building_a_strategy_and_running_it(visit, size, javascript):
    page = visit("/lab/build", size, javascript)
    step = "[name=numbers-0-steps-rows-{}-{}]".format
    for hidden in ("[name=line-amount]", step(0, "amount"), step(1, "kind")):
        expect(page.locator(hidden)).to_be_hidden()
    page.select_option("[name=numbers-0-kind]", "inside")
    expect(page.locator("[name=numbers-0-numbers]").first).to_be_hidden()
    page.fill("[name=numbers-0-amount]", "110")
    page.select_option(step(0, "kind"), "go to")
    page.fill(step(0, "amount"), "44")
    page.select_option(step(1, "kind"), "full press")
    expect(page.locator(step(3, "kind"))).to_be_hidden()
    if not javascript:
        page.click("#worked-numbers-0 button")
    expect(page.locator(".ladder tbody tr").nth(1)).to_contain_text("$24")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    if javascript:
        assert Axe().run(page).violations_count == 0
    page.click("#run")
    expect(page.locator(".cost")).to_be_in_viewport(ratio=1)
    page.go_back()
    expect(page.locator(step(0, "amount"))).to_have_value("44")
    expect(page.locator("#sentences")).to_contain_text("go to $44")
    expect(page.locator("#written")).to_contain_text("1st hit, take that number to $10 or $12.")


def test_lines_that_the_builder_leaves_out_can_be_had_back(visit):
    text = "bet $5 on pass\nbet $5 on field while profit under $50"
    page = visit(f"/lab/build?strategy={to_link(text)}", "phone")
    wait_for_page(page, "#left-out")
    assert Axe().run(page).violations_count == 0
    page.click("#left-out button")
    expect(page.locator("#text-0")).to_have_value(text)
    expect(page.locator("#text-0")).to_be_in_viewport()


def test_choosing_a_table_shows_its_rules_and_they_can_be_changed(visit):
    page = visit("/lab/compare", "desktop")
    page.click("text=Your own house rules")
    page.select_option("[name=table]", "generous")
    expect(page.locator("[name=minimum]")).to_have_value("5")
    expect(page.locator("[name=odds]")).to_have_value("10x")
    expect(page.locator("[name=triple_12]")).to_be_checked()
    # This is the first table's minimum, which the server must not take for an untouched field.
    page.fill("[name=minimum]", "1")
    page.click("#run")
    expect(page.locator("[name=table]")).to_have_value("own")
    expect(page.locator("[name=minimum]")).to_have_value("1")
    expect(page.locator("[name=odds]")).to_have_value("10x")


def test_a_loaded_file_is_in_view_and_saves_under_its_name(visit):
    page = visit("/lab/compare", "phone")
    page.fill("#find", "dolly")
    expect(page.locator(".family .preset:visible")).to_have_count(1)
    file = {"name": "鉄.txt", "mimeType": "text/plain", "buffer": b"bet $5 on field"}
    page.set_input_files("[name=strategy_file]", file)
    page.click("[value=load]")
    expect(page.locator("#text-0")).to_have_value("name: 鉄\nbet $5 on field")
    expect(page.locator("#text-0")).to_be_in_viewport(ratio=1)
    with page.expect_download() as download:
        page.click("[value='save 0']")
    assert download.value.path().read_text("utf-8").startswith("version: 2\nname: 鉄\n")


def test_from_the_first_screen_to_a_rehearsal(visit):
    page = visit("/lab", "phone")
    expect(page.locator("#plan")).to_be_in_viewport(ratio=1)
    page.fill("#field-plan-hours", "0.1")
    page.fill("#field-plan-win_goal", "50")
    page.click("#plan-form summary")
    page.fill("#field-plan-maximum", "15")
    page.click("#plan")
    expect(page.locator("#trade-offs")).to_be_visible(timeout=20_000)
    assert Axe().run(page).violations_count == 0
    page.locator("text=Rehearse it at the table").first.click()
    expect(page.locator("#prompt")).to_contain_text("Rehearsal")
