"""Several browsers at one table."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    act,
    click,
    click_at_once,
    enter_roll,
    wait_for_page,
    wait_until_idle,
)

LATE_BET = "No bet: the dice had already rolled. Not made: Field."


@pytest.fixture
def table(visit):
    def sit(dice="own", size="phone", **options):
        ann = visit("/friends")
        ann.fill("[name=name]", "Ann")
        ann.check(f"[value={dice}]")
        ann.select_option("[name=pace]", "60")
        ann.press("[name=name]", "Enter")
        wait_for_page(ann, "#table-form")
        bo = visit(ann.url, size, **options)
        bo.fill("[name=name]", "Bo")
        bo.press("[name=name]", "Enter")
        wait_for_page(bo, "#table-form")
        return ann, bo

    return sit


def test_a_roll_reaches_every_page_and_disturbs_none(table, visit):
    ann, bo = table()
    screen = visit(f"{ann.url}/screen", "1280x720")
    act(bo, "#spot-field", "#spot-place-6")
    bo.check("[name=tool][value=adjust]")
    click(bo, "#spot-place-6")
    bo.fill("#to", "1")
    bo.evaluate("""() => {
        window.announcements = 0;
        for (const region of document.querySelectorAll("[role=status]")) {
            const all = { subtree: true, characterData: true, childList: true };
            new MutationObserver(() => announcements++).observe(region, all);
        }
    }""")
    act(ann, "#spot-pass")
    expect(bo.locator("#seat-1")).to_contain_text("Pass line $10")
    expect(screen.locator(".arrivals li")).to_have_text(["Ann", "Bo"])
    assert bo.evaluate("announcements") == 0
    enter_roll(ann, "22")
    for page in (bo, screen):
        expect(page.locator("#said")).to_contain_text("Mark the 4")
        expect(page.locator("#seat-2 .result")).to_have_text("+$10")
    expect(screen.locator("[data-area=pass] .disc")).to_have_text("Ann$10")
    expect(bo.locator("#to")).to_be_focused()
    assert (bo.input_value("#to"), bo.evaluate("announcements") > 0) == ("1", True)


def test_nothing_changes_under_a_finger_and_its_late_bet_is_named(table):
    ann, bo = table(size="desktop")
    bo.hover("#spot-field")
    bo.mouse.down()
    with bo.expect_response(lambda answer: answer.ok and '"dice_version": 1' in answer.text()):
        enter_roll(ann, "33")
    bo.wait_for_timeout(400)
    assert bo.get_attribute("main", "data-rolls") == "0"
    bo.mouse.up()
    expect(bo.locator("#refusal")).to_have_text(LATE_BET)
    expect(bo.locator("#on-table")).to_have_text("$0")


@pytest.mark.parametrize("arrives", [True, False], ids=["its answer is lost", "it is lost"])
def test_a_neighbors_roll_is_not_mistaken_for_the_answer_to_an_action(table, arrives):
    ann, bo = table()
    held = []
    bo.route("**/t/*", lambda route: route.continue_() if held else held.append(route))
    with bo.expect_request(lambda request: request.method == "POST"):
        bo.click("#spot-field")
    bo.wait_for_timeout(50)
    if arrives:
        held[0].fetch()
    enter_roll(ann, "11")
    held[0].abort()
    expect(bo.locator("main")).to_have_attribute("data-rolls", "1")
    wait_until_idle(bo)
    expect(bo.locator("#bankroll")).to_have_text("$1,020" if arrives else "$1,000")
    notices = bo.locator("#refusal").all_inner_texts()
    assert notices == ([] if arrives else [LATE_BET])


def test_each_late_bet_is_named_until_the_next_roll(table):
    ann, bo = table(size="desktop")
    bo.hover("#spot-field")
    bo.mouse.down()
    with bo.expect_response(lambda answer: answer.ok and '"dice_version": 1' in answer.text()):
        enter_roll(ann, "33")
    click_at_once(bo, "spot-field", "spot-place-8")
    expect(bo.locator("#refusal")).to_contain_text("Not made: Field, Place 8.")
    bo.mouse.move(0, 0)
    bo.mouse.up()
    enter_roll(ann, "22")
    expect(bo.locator("main")).to_have_attribute("data-rolls", "2")
    assert bo.locator("#refusal").count() == 0


def test_actions_are_made_while_the_players_own_roll_is_in_the_air(table):
    ann, _ = table()
    ann.emulate_media(reduced_motion="no-preference")
    ann.evaluate("""() => new MutationObserver((_, watch) => {
        if (!document.querySelector(".dice-out")) return;
        watch.disconnect();
        document.querySelector("#spot-field").click();
        document.querySelector("[value='throw 4 5']").click();
    }).observe(document.body, { subtree: true, attributes: true })""")
    ann.evaluate("""document.querySelector("[value='throw 2 3']").click()""")
    expect(ann.locator("#rolls")).to_have_attribute("data-count", "2")
    expect(ann.locator("#bankroll")).to_have_attribute("data-cents", "101000")


def test_a_roll_that_a_neighbor_has_just_entered_is_asked_about(table):
    ann, bo = table()
    expect(ann.locator("#pass")).to_be_visible()
    click(ann, "#pass")
    bo.wait_for_selector("#pad")
    enter_roll(ann, "56")
    expect(bo.locator("main")).to_have_attribute("data-rolls", "1")
    for button in ("input[value='6']", "[value$=' 6 5']"):
        click(bo, f"#pad {button}")
    expect(bo.locator("#refusal")).to_contain_text("just entered 5 and 6")
    enter_roll(bo, "65")
    expect(bo.locator("#rolls")).to_have_attribute("data-count", "2")


def test_ready_frees_the_shooter_even_without_the_script(table):
    ann, bo = table("ours", javascript=False)
    expect(ann.locator("#roll")).to_contain_text("s at most")
    bo.click("#ready")
    expect(ann.locator("#roll")).to_have_text("Roll")
    act(ann, "#roll")
    bo.click(".refresh")
    expect(bo.locator("#rolls")).to_have_attribute("data-count", "1")
