import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    WITH_AND_WITHOUT_SCRIPT,
    act,
    click,
    click_at_once,
    expect_rolls,
    pause_clock,
    say,
    stop_the_clock,
    wait_until_idle,
)


@WITH_AND_WITHOUT_SCRIPT
def test_a_game_by_enter_alone(visit, script, javascript):
    script("36 45 11")
    page = visit("/", javascript=javascript)
    expect(page.locator("#amount")).to_be_focused()
    page.keyboard.type("25")
    for rolls, focus in ((0, "#roll"), (1, "#roll"), (2, "#amount"), (2, "#roll"), (3, "#amount")):
        page.keyboard.press("Enter")
        expect_rolls(page, rolls)
        expect(page.locator(focus)).to_be_focused()
    expect(page.locator("#bankroll")).to_have_text("$10,000")
    expect(page.locator("#said")).to_contain_text("You rolled a 1 and a 1 for a total of 2")
    page.fill("#amount", "-1")
    page.keyboard.press("Enter")
    expect(page.locator("#farewell")).to_contain_text("$10,000")


@WITH_AND_WITHOUT_SCRIPT
def test_a_game_survives_reload_back_and_a_browser_restart(visit, script, javascript):
    script("36 22")
    page = visit("/rules", javascript=javascript)
    page.click("text=Play the classic game")
    act(page, "[name=chip][value='100']", "#roll", "#roll")
    page.reload()
    page.click("nav >> text=Score")
    page.go_back()
    expect_rolls(page, 2)
    state = page.context.storage_state()
    assert state["cookies"][0]["expires"] > 0
    expect(visit("/", storage_state=state).locator("#point")).to_have_attribute("data-point", "9")


@WITH_AND_WITHOUT_SCRIPT
@pytest.mark.parametrize("path", ["/", "/table"])
def test_a_double_click_rolls_once(visit, script, javascript, path):
    script("34 22")
    page = visit(path, javascript=javascript)
    act(page, "[name=chip][value='5']" if path == "/" else "#spot-pass")
    page.hover("#roll", position={"x": 200 if path == "/" else 20, "y": 20})
    stop_the_clock(page)
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request))
    # The hard case: the server answers between the two clicks.
    for clicks in (1, 2):
        page.mouse.down(click_count=clicks)
        page.mouse.up(click_count=clicks)
        expect_rolls(page, 1)
        page.wait_for_load_state()
    page.wait_for_timeout(200)
    assert len(sent) == 1
    expect(page.locator("#bankroll")).to_have_text("$10,005" if path == "/" else "$10,010")


def test_a_refused_amount_leaves_nothing_behind(visit, script):
    script("34")
    page = visit("/")
    expect(page.locator("#amount")).to_be_focused()
    for typed in ("0", "2.5"):
        page.keyboard.type(f"{typed}\n")
        expect(page.get_by_role("alert")).to_contain_text(f"“{typed}” was not bet")
    expect(page.get_by_role("alert")).not_to_contain_text("“0”")
    page.keyboard.type("5\n")
    expect(page.locator("main:not([data-busy]) #bankroll")).to_have_text("$9,995")
    assert page.get_by_role("alert").count() == 0
    page.keyboard.press("r")
    expect(page.locator("#amount")).to_be_focused()
    page.keyboard.press("e")
    expect(page.locator("#bankroll")).to_have_text("$10,000")


def test_an_action_is_one_request(visit):
    page, sent = visit("/table"), []
    page.on("request", lambda request: request.resource_type == "fetch" and sent.append(request))
    click(page, "#spot-pass")
    assert (len(sent), "at=pass" in page.url) == (1, True)


def test_a_held_key_rolls_once(visit):
    page = visit("/table")
    page.focus("#roll")
    for _ in range(5):
        page.keyboard.down("Enter")
        expect_rolls(page, 1)


def test_ten_fast_clicks_put_down_ten_chips_and_keep_the_focus(visit):
    page = visit("/table", "phone")
    page.check("[name=chip][value='5']")
    page.check("[name=view][value=centre]")
    page.hover("#spot-horn")
    for clicks in range(1, 11):
        page.mouse.down(click_count=clicks)
        page.mouse.up(click_count=clicks)
    expect(page.locator("#on-table")).to_have_text("$50")
    expect(page.locator("#spot-horn")).to_be_focused()


def test_a_roll_waits_for_the_chips_before_it(visit, script):
    script("34")
    page = visit("/table")
    click_at_once(page, "spot-pass", "spot-pass", "roll")
    expect_rolls(page, 1)
    expect(page.locator("#bankroll")).to_have_text("$10,020")


def test_the_patched_page_is_the_page_that_a_reload_gives(visit, script):
    script("22 45 26 34")
    page = visit("/table")
    twin = page.context.new_page()
    twin.set_viewport_size(page.viewport_size)
    # The felt's Tab stop follows the focus, which a reload does not keep.
    drawn = """document.querySelector('main').innerText
        + document.querySelector('#layout').innerHTML.replace(/ tabindex="[-\\d]+"/g, '')"""
    for step in (
        "#spot-pass",
        "#roll",
        "#spot-come",
        '[value="call $64 across"]',
        "#roll",
        "#offer-1",
        "#undo",
        "#roll",
        "#roll",
    ):
        if "call" in step:
            page.click("#dealer summary")
        act(page, step)
        wait_until_idle(page)
        twin.goto(page.url)
        assert page.evaluate(drawn) == twin.evaluate(drawn)


def test_taking_a_bet_down_touches_no_other_and_never_moves_the_focus_to_roll(visit):
    page = visit("/table")
    say(page, "$64 across")
    page.hover("#down-spot-place-4")
    stop_the_clock(page)
    for clicks in (1, 2):
        page.mouse.down(click_count=clicks)
        page.mouse.up(click_count=clicks)
        wait_until_idle(page)
    expect(page.locator(".bets li")).to_have_count(5)
    page.press("#down-spot-place-8", "Enter")
    expect(page.locator("#bets")).to_be_focused()


def test_without_the_script_the_page_comes_back_where_the_player_was(visit):
    page = visit("/table", "phone", javascript=False)
    page.check("[name=view][value=centre]")
    page.click("#rare summary")
    for button in ("#spot-hop-5-6", "#roll"):
        act(page, button)
        expect(page.locator("#spot-hop-5-6")).to_be_in_viewport()
        expect(page.locator("#roll")).to_be_in_viewport(ratio=1)


def test_without_the_script_a_typed_bet_is_the_whole_bet(visit, script):
    script("34")
    page = visit("/", javascript=False)
    act(page, "#bet-offer", "#roll")
    expect(page.locator("#amount")).to_be_focused()
    page.keyboard.type("25\n")
    expect(page.locator("#bankroll")).to_have_text("$9,985")


@WITH_AND_WITHOUT_SCRIPT
def test_the_later_of_a_chip_and_a_typed_amount_counts(visit, javascript):
    page = visit("/table", javascript=javascript)
    for chip, total in (("25", "$25"), (None, "$32"), ("5", "$37")):
        if chip:
            page.click(f"[name=chip][value='{chip}']")
        else:
            page.fill("#amount", "7")
        act(page, "#spot-field")
        expect(page.locator("#on-table")).to_have_text(total)


@WITH_AND_WITHOUT_SCRIPT
def test_a_bet_is_set_from_the_felt_by_keyboard(visit, javascript):
    page = visit("/table", javascript=javascript)
    act(page, "#spot-place-6")
    page.press(".is-place .handle", "Enter")
    expect(page.locator("#menu")).to_be_focused()
    page.fill("#to", "30")
    page.keyboard.press("Enter")
    expect(page.locator("#spot-place-6 .stack b")).to_have_text("$30")
    expect(page.locator("#spot-place-6")).to_be_focused()


def test_a_long_press_opens_a_bets_menu_and_bets_nothing(visit):
    page = visit("/table", "phone")
    click(page, "#spot-place-6")
    box, devtools = page.locator("#spot-place-6").bounding_box(), page.context.new_cdp_session(page)
    finger = [{"x": box["x"] + 20, "y": box["y"] + 20}]
    devtools.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": finger})
    expect(page.locator("#menu")).to_be_visible()
    devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.tap("#menu-press")
    expect(page.locator("#on-table")).to_have_text("$20")


@WITH_AND_WITHOUT_SCRIPT
def test_a_double_click_on_a_preset_bets_nothing(visit, javascript):
    page = visit("/new", javascript=javascript)
    page.hover("[value=live]")
    pause_clock(page) if javascript else stop_the_clock(page)
    with page.expect_navigation():
        page.click("[value=live]")
    box = page.locator("#spot-place-8").bounding_box()
    page.mouse.move(box["x"] + 30, box["y"] + 30)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.wait_for_timeout(200)
    expect(page.locator("#bankroll")).to_have_text("$500")


def test_a_typed_phrase_is_not_lost_without_a_warning(visit):
    page = visit("/fairness")
    page.click("[name=phrase]")
    page.keyboard.type("lucky")
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    page.click("nav >> text=Lab", no_wait_after=True)
    page.click("text=Use this phrase")
    expect(page.locator("#phrase")).to_have_text("lucky")
    assert asked == ["beforeunload"]


@WITH_AND_WITHOUT_SCRIPT
def test_scoring_simulating_and_the_lab(visit, javascript):
    page = visit("/score", javascript=javascript)
    page.fill("[name=rolls]", "1,1 3,4 5,6")
    page.get_by_role("button", name="Score").click()
    expect(page.locator("#difference")).to_have_text("1")
    with page.expect_download() as download:
        page.click("text=Download the games")
    assert download.value.path().read_text().count("win") == 2
    page.click("nav >> text=Learn")
    page.click("text=Luck in the long run")
    page.fill("[name=rounds]", "7")
    page.keyboard.press("Enter")
    expect(page.locator("#answer")).to_contain_text("of 7 rounds won")
    page.click("nav >> text=Lab")
    page.click("#to-compare")
    page.click(".family:has([value=paroli]) > summary")
    page.click(".preset:has([value=paroli]) summary")
    page.click("[value='copy paroli']")
    page.fill("[name=sessions]", "20")
    page.keyboard.press("Enter")
    expect(page.locator(".sentences li")).to_contain_text(["Double after a win"])


def test_an_oversized_upload_is_stopped_before_it_is_sent(visit, tmp_path):
    file = tmp_path / "a.txt"
    file.write_bytes(b"7" * 9_000_000)
    page = visit("/score")
    page.fill("[name=rolls]", "1,1")
    page.set_input_files("[type=file]", file)
    page.get_by_role("button", name="Score").click()
    expect(page.get_by_role("alert")).to_contain_text("was not sent")
    expect(page.locator("[name=rolls]")).to_have_value("1,1")
