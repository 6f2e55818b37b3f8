"""A dealer's calls by finger and by keyboard."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import WITH_AND_WITHOUT_SCRIPT, click, say, wait_for_page, wait_until_idle
from tests.browser.test_screen_sizes import OUT_OF_REACH

#: Returns what sticks out of the window or out of its own button.
SPILLING = """() => [...document.querySelectorAll(":is(#dock, #call-list) :is(button, summary, p)")]
    .filter(e => e.offsetParent && !e.matches(".enter-key, .next, .card, .alert"))
    .filter(e => e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 1
        || e.getBoundingClientRect().right > document.documentElement.clientWidth
        || e.getBoundingClientRect().left < 0)
    .map(e => e.textContent.trim())"""


@WITH_AND_WITHOUT_SCRIPT
def test_a_regulars_hand_takes_fifteen_taps(visit, script, javascript):
    script("44 33 23 45 44 33 34")
    page = visit("/table", "390x664", javascript=javascript)
    taps = []

    def tap(*selectors):
        for selector in selectors:
            page.click(selector)
            wait_until_idle(page)
        taps.extend(selector for selector in selectors if selector != "#roll")

    def tell(words):
        tap("#dealer summary", f'#call-list [value="call {words}"]')

    def take(offer):
        tap(f'#offers button:text-is("{offer}")')

    tap("#spot-pass", "#roll")
    take("Take $50 odds")
    tell("$44 inside")
    for offer in ("Press the 6 to $24", "Press the 5 to $20", "Press the 9 to $20"):
        tap("#roll")
        take(offer)
    tell("bets off")
    tell("bets on")
    tap("#roll", "#roll")
    take("Move 6 to 4 for $20")
    tell("place bets down")
    expect(page.locator("#on-table")).to_have_text("$0")
    tap("#roll", "#repeat")
    expect(page.locator("#on-table")).to_have_text("$54")
    assert len(taps) == 15


def test_a_hand_by_keyboard_never_loses_the_focus(visit, script):
    script("44 33 34")
    page = visit("/table", "1366x768")
    heard = page.locator("#announcement")

    def focused():
        wait_until_idle(page)
        return page.evaluate("document.activeElement.closest('[id]')?.id")

    say(page, "10 on pass")
    assert focused() == "dealer"
    page.keyboard.press("r")
    expect(heard).to_contain_text("Key D: Take $50 odds")
    page.focus("#offer-1")
    page.keyboard.press("Enter")
    assert focused() == "roll"
    say(page, "12 on 6, 8")
    page.keyboard.press("m")
    expect(heard).to_have_text(
        "The point is 8. In hand $9,916. On the table $84. Pass odds $50. Place 6 $12. "
        "Place 8 $12. Pass line $10 locked."
    )
    say(page, "take 8 dwon")
    assert (focused(), page.input_value("#call")) == ("call", "take 8 dwon")
    expect(page.locator("#closest button").first).to_contain_text("take down 8")
    page.fill("#call", "take 8")
    expect(page.locator("#call-list button:visible")).to_have_count(1)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(heard).to_contain_text("Place 8 down")
    assert focused() == "dealer"
    page.keyboard.press("r")
    expect(heard).to_contain_text("Press the 6 to $24")
    page.keyboard.press("d")
    expect(heard).to_contain_text("Now Place 6 $24")
    page.keyboard.press("/")
    page.keyboard.press("Escape")
    assert focused() == "dealer"
    page.focus("#down-spot-place-6")
    page.keyboard.press("Enter")
    assert focused() == "bets"


@pytest.mark.parametrize(
    "size", ["320x568", "390x664", "667x375", "844x390", "820x1180", "1000x600"]
)
@pytest.mark.parametrize("dice", ["ours", "own"])
def test_large_sums_stay_inside_the_dock_and_its_buttons(visit, script, size, dice):
    script("55")
    page = visit("/new", size)
    page.check(f"input[name=dice][value={dice}]")
    page.evaluate("document.querySelector('[name=bankroll]').value = '999999999'")
    page.evaluate("document.querySelector('[value=custom]').click()")
    wait_for_page(page, "#table-form")
    felt = page.locator("#layout").bounding_box()
    for call in ("$123,457 on pass, 10, hard 10, field", "bets working"):
        say(page, call)
    page.keyboard.type("r" if dice == "ours" else "55")
    expect(page.locator("#offers button")).to_have_count(3)
    assert page.locator("#layout").bounding_box() == felt
    assert page.evaluate(OUT_OF_REACH, ["#bankroll", "#on-table", "#offer-1", "#offer-3"]) == []
    assert page.evaluate(SPILLING) == []
    page.keyboard.press("/")
    assert page.evaluate(SPILLING) == []
    page.keyboard.press("Escape")
    say(page, "$999,998 on 6")
    expect(page.locator("#proper")).to_be_visible()
    assert page.evaluate(SPILLING) == []


def test_double_closes_the_menu_so_that_the_next_tap_rolls(visit):
    page = visit("/table", "390x664")
    click(page, "#spot-field", "#offer", "#menu-press", "#roll")
    expect(page.locator("main")).to_have_attribute("data-rolls", "1")
