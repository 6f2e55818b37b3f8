import pytest
from playwright.sync_api import expect

BOTH = pytest.mark.parametrize("javascript", [True, False], ids=["script", "no script"])


def press(page, *selectors):
    for selector in selectors:
        turn = page.locator("[name=turn]").first.get_attribute("value")
        page.click(selector)
        expect(page.locator("[name=turn]").first).not_to_have_attribute("value", turn)


def stop_the_clock(page):
    """However slow the machine, the next two clicks are then as close as a double click's."""
    page.evaluate("() => { performance.now = () => 0; }")
    devtools = page.context.new_cdp_session(page)
    devtools.send("Animation.enable")
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})


def expect_rolls(page, count):
    expect(page.locator("main:not([data-busy])")).to_have_attribute("data-rolls", str(count))


@BOTH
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


@BOTH
def test_a_game_survives_reload_back_and_a_browser_restart(visit, script, javascript):
    script("36 22")
    page = visit("/rules", javascript=javascript)
    page.click("text=Play the classic game")
    press(page, "[name=chip][value='100']", "#roll", "#roll")
    page.reload()
    page.click("nav >> text=Score")
    page.go_back()
    expect_rolls(page, 2)
    state = page.context.storage_state()
    assert state["cookies"][0]["expires"] > 0
    expect(visit("/", storage_state=state).locator("#point")).to_have_attribute("data-point", "9")


@BOTH
@pytest.mark.parametrize("path", ["/", "/table"])
def test_a_double_click_rolls_once(visit, script, javascript, path):
    script("34 22")
    page = visit(path, javascript=javascript)
    press(page, "[name=chip][value='5']" if path == "/" else "#spot-pass")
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


def test_a_held_key_rolls_once(visit):
    page = visit("/table")
    page.focus("#roll")
    for _ in range(5):
        page.keyboard.down("Enter")
        expect_rolls(page, 1)


def test_ten_fast_presses_put_down_ten_chips_and_keep_focus_and_scroll(visit):
    page = visit("/table", "phone")
    page.check("[name=chip][value='5']")
    page.locator("#spot-horn").scroll_into_view_if_needed()
    page.hover("#spot-horn")
    scrolled = page.evaluate("scrollY")
    for clicks in range(1, 11):
        page.mouse.down(click_count=clicks)
        page.mouse.up(click_count=clicks)
    expect(page.locator("#on-table")).to_have_text("$50")
    expect(page.locator("#spot-horn")).to_be_focused()
    assert page.evaluate("scrollY") == scrolled > 0


def test_a_roll_waits_for_the_chips_before_it_and_drops_those_after(visit, script):
    script("22")
    page = visit("/table")
    ids = ["spot-pass", "spot-pass", "roll", "roll", "spot-field"]
    page.evaluate("ids => ids.forEach(id => document.getElementById(id).click())", ids)
    expect_rolls(page, 1)
    expect(page.locator("#on-table")).to_have_text("$20")


def test_the_patched_page_is_the_page_that_a_reload_gives(visit, script):
    script("22 45 26 34")
    page = visit("/table")
    drawn = "document.querySelector('main').innerText + document.querySelector('#layout').innerHTML"
    for step in (
        "#spot-pass",
        "#roll",
        "#spot-come",
        "#across",
        "#roll",
        "#odds",
        "#undo",
        "#roll",
        "#roll",
    ):
        press(page, step)
        page.wait_for_selector("main:not([data-busy])")
        twin = page.context.new_page()
        twin.goto(page.url)
        assert page.evaluate(drawn) == twin.evaluate(drawn)
        twin.close()


def test_the_page_stays_put_after_a_roll_or_a_refusal(visit):
    page = visit("/table", "phone")
    for button in ("#spot-come", "#spot-pass", "#roll"):
        page.click(button)
        page.wait_for_selector("main:not([data-busy])")
        assert page.evaluate("scrollY") == 0


def test_taking_a_bet_down_touches_no_other_and_never_hands_enter_to_roll(visit):
    page = visit("/table")
    press(page, "#across")
    page.hover("#down-spot-place-4")
    stop_the_clock(page)
    for clicks in (1, 2):
        page.mouse.down(click_count=clicks)
        page.mouse.up(click_count=clicks)
        page.wait_for_selector("main:not([data-busy])")
    expect(page.locator(".bets li")).to_have_count(5)
    page.press("#down-spot-place-8", "Enter")
    expect(page.locator("#bets")).to_be_focused()


def test_a_stale_tab_changes_nothing(visit):
    page = visit("/table")
    other = page.context.new_page()
    other.goto("/table")
    press(page, "#spot-field")
    other.click("#roll")
    expect(other.get_by_role("alert")).to_contain_text("out of date")
    expect_rolls(other, 0)


def test_without_a_server_the_player_is_told(visit):
    page = visit("/table")
    page.context.set_offline(True)
    page.click("#roll")
    expect(page.get_by_role("alert")).to_contain_text("did not answer")
    page.context.set_offline(False)
    press(page, "#roll")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_without_the_script_the_page_comes_back_where_the_player_was(visit):
    page = visit("/table", "phone", javascript=False)
    page.click("#rare summary")
    for button in ("#spot-hop-5-6", "#roll"):
        press(page, button)
        expect(page.locator("#spot-hop-5-6")).to_be_in_viewport()
        expect(page.locator("#roll")).to_be_in_viewport(ratio=1)


@BOTH
def test_scoring_simulating_and_the_lab(visit, javascript):
    page = visit("/score", javascript=javascript)
    page.fill("[name=rolls]", "1,1 3,4 5,6")
    page.get_by_role("button", name="Score").click()
    expect(page.locator("#difference")).to_have_text("1")
    with page.expect_download() as download:
        page.click("text=Download the games")
    assert download.value.path().read_text().count("win") == 2
    page.click("nav >> text=Simulate")
    page.fill("[name=rounds]", "7")
    page.keyboard.press("Enter")
    expect(page.locator("#answer")).to_contain_text("of 7 rounds won")
    page.click("nav >> text=Lab")
    page.get_by_role("button", name="Edit paroli").click()
    page.fill("[name=sessions]", "20")
    page.keyboard.press("Enter")
    expect(page.locator(".sentences li")).to_have_count(4)


def test_an_oversized_upload_is_stopped_before_it_is_sent(visit):
    page = visit("/score")
    page.fill("[name=rolls]", "1,1")
    page.set_input_files(
        "[type=file]", {"name": "a.txt", "mimeType": "text/plain", "buffer": b"7" * 9_000_000}
    )
    page.get_by_role("button", name="Score").click()
    expect(page.get_by_role("alert")).to_contain_text("was not sent")
    expect(page.locator("[name=rolls]")).to_have_value("1,1")
