"""The classic game at /, by finger, by keyboard and by ear, and the simulator on a phone."""

from playwright.sync_api import expect

from tests.browser.steps import WITH_AND_WITHOUT_SCRIPT, act, wait_until_idle
from tests.browser.test_screen_sizes import OUT_OF_REACH, PHONES, play, resized

#: Collects the text of each live region whenever it changes, which is what a screen reader says.
LISTEN = """() => {
    window.heard = [];
    for (const region of document.querySelectorAll("[role=status], [aria-live]")) {
        new MutationObserver(() => heard.push(region.textContent.replace(/\\s+/g, " ").trim()))
            .observe(region, {subtree: true, childList: true, characterData: true});
    }
}"""
#: Lists the chips whose label is wider than their ivory center.
OVERFLOWING_CHIPS = """() => [...document.querySelectorAll(".chip")].filter(chip => {
    const label = document.createRange();
    label.selectNodeContents(chip);
    const center = getComputedStyle(chip).backgroundImage.match(/([0-9]+)%/)[1] / 100;
    return label.getBoundingClientRect().width > chip.offsetWidth * center - 2;
}).map(chip => chip.textContent)"""


@WITH_AND_WITHOUT_SCRIPT
def test_enter_makes_the_bet_on_the_button_and_the_bet_can_be_changed(visit, javascript):
    page = visit("/", javascript=javascript)
    page.press("#amount", "Enter")
    expect(page.locator("#bankroll")).to_have_text("$9,990")
    act(page, "#change-bet")
    expect(page.locator("#amount")).to_be_focused()
    page.keyboard.type("1500")
    button = page.locator("#bet-offer")
    expect(button).to_have_text("Bet $1,500" if javascript else "Bet", use_inner_text=True)
    page.fill("#amount", "")
    expect(button).to_have_text("Bet $10", use_inner_text=True)


def test_each_roll_is_announced_once_and_the_focus_is_never_lost(visit, script):
    script("22 55 55 13")
    page = visit("/")
    page.evaluate(LISTEN)
    for key in ("Enter", "u", *["Enter"] * 6):
        page.keyboard.press(key)
        wait_until_idle(page)
        assert page.evaluate("document.activeElement.id") in ("roll", "amount")
    bet = "$10 on the pass line. Bankroll $9,990."
    ten = "You rolled a 5 and a 5 for a total of 10. Neither 4 nor 7, so the round goes on."
    assert page.evaluate("heard") == [
        bet,
        "No bet on the pass line. Bankroll $10,000.",
        bet,
        "You rolled a 2 and a 2 for a total of 4. "
        "The point is 4. It must roll again before a 7. Bankroll $9,990.",
        f"{ten} Bankroll $9,990.",
        f"{ten} Bankroll $9,990.",
        "You rolled a 1 and a 3 for a total of 4. "
        "The point, 4, came before a 7: you win! You won $10. Bankroll $10,010.",
        "$10 on the pass line. Bankroll $10,000.",
    ]


def test_a_phone_shows_a_long_round_the_results_and_the_ways_to_play(visit, script):
    script("34 22" + " 55" * 10)
    page = visit("/", PHONES[0])
    assert page.evaluate(OVERFLOWING_CHIPS) == []
    play(page, "bet-offer", "roll", "bet-offer", *["roll"] * 11)
    links = [f".within [href='{path}']" for path in ("/", "/table", "/friends", "/simulate")]
    in_view = ["#recent .rolls", "#recent .nets", "#roll", "#cash-out", *links]
    for size in resized(page, PHONES):
        assert (size, page.evaluate(OUT_OF_REACH, in_view)) == (size, [])


def test_the_whole_felt_fits_a_laptop(visit):
    expect(visit("/", "1366x768").locator("#felt")).to_be_in_viewport(ratio=1)


def test_a_simulated_round_that_wraps_has_one_number_and_one_rule(visit):
    rounds = visit("/simulate?rounds=20&seed=7", "320x568").locator("#rounds > span")
    expect(rounds).to_have_count(20)
    expect(rounds.first).to_have_css("border-bottom-width", "1px")
    assert "counter" in rounds.first.evaluate("e => getComputedStyle(e, '::before').content")
