import pytest

from tests.support import Player


@pytest.fixture(autouse=True)
def _at_the_classic_page(player):
    player.open("/")


def test_a_new_player_is_asked_for_a_bet(player):
    page = player.page
    assert (page.bankroll, page.point, page.faces) == (1_000_000, "", [])
    assert "7 or 11 wins and 2, 3 or 12 loses" in page.text()
    assert page["[autofocus]"]["name"] == "amount"
    assert "#roll-form" not in page


def test_a_round_from_bet_to_payout(player, script):
    script("36 22 45")
    assert player.bet("$1,000").bankroll == 900_000
    page = player.roll()
    assert "You rolled a 3 and a 6 for a total of 9" in page.text("#said")
    assert (page.faces, page.point, "#bet-form" in page) == ([3, 6], "9", False)
    assert page["[autofocus]"]["id"] == "roll"
    page = player.roll(2)
    assert (page.bankroll, page.point, page.text("#bet-offer")) == (
        1_100_000,
        "",
        "Bet $1,000 again",
    )
    assert "Wins 1 · Losses 0 Won: made the 9 +$1,000" in page.text("#history")
    assert len(page.soup.select("#history .pair")) == 3


def test_a_chip_bets_itself(player):
    assert player.submit("#bet-form", chip="25").bankroll == 997_500


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("0", "zero"),
        ("<b>ten", "not a number"),
        ("2.50", "cents"),
        ("9" * 500, "too large"),
        ("10001", "$10,000"),
    ],
)
def test_a_bad_bet_is_explained_beside_the_field_and_changes_nothing(player, typed, why):
    cookie = player.cookie
    page = player.bet(typed)
    assert why in page.text("#bet-form [role=alert]")
    assert (page["#amount"]["value"], player.cookie) == ("", cookie)
    assert typed.strip()[:10] in page.alert


@pytest.mark.parametrize("typed", ["-1", "-250", "-0.5"])
def test_a_negative_bet_cashes_out(player, typed):
    assert "Thanks for playing! You leave with $10,000" in player.bet(typed).text("#farewell")
    assert "#bet-form" in player.submit("#new-game-form")


def test_going_broke_ends_the_game(player, script):
    script("11")
    player.bet("10000")
    assert "out of money" in player.roll().text("#farewell")
    assert player.submit("#new-game-form").bankroll == 1_000_000


def test_cashing_out_on_a_point_warns_and_then_shows_the_rolls(player, script):
    script("22 55 66 13")
    player.bet("100")
    player.roll()
    page = player.submit("#cash-out-form", do="cash-out")
    assert ("rolled out" in page.text("#leave-form"), page.point) == (True, "4")
    page = player.submit("#leave-form", do="leave")
    assert "You leave with $10,100" in page.text("#farewell")
    assert len(page.soup.select("#farewell .pair")) == 3


def test_a_resent_form_never_acts_twice(player, script):
    script("22 55")
    first = player.page
    second = player.bet("100")
    assert player.submit("#bet-form", first, amount="100").bankroll == 990_000
    player.roll()
    page = player.submit("#roll-form", second)
    assert (page.status, page.faces, "out of date" in page.alert) == (409, [2, 2], True)


def test_two_requests_with_one_cookie_throw_the_same_dice_once(player):
    page, cookie = player.bet("100"), player.cookie
    first = player.roll().text()
    player.client.set_cookie("craps", cookie)
    assert player.submit("#roll-form", page).text() == first


def test_a_form_from_an_earlier_game_is_stale(player):
    old = player.page
    player.bet("-1")
    player.submit("#new-game-form")
    assert player.submit("#bet-form", old, amount="5").status == 409


def test_two_browsers_never_meet(app, player):
    player.bet("500")
    assert Player(app).open("/").bankroll == 1_000_000
    assert player.open("/").bankroll == 950_000


def test_bets_from_the_full_table_are_listed_and_reported(player, script):
    script("44")
    player.open("/table")
    player.tap("spot big:8")
    assert "Big 8 $10" in player.open("/").text("#other-bets")
    player.bet("5")
    assert "Big 8: $10 at 1 to 1 pays $10" in player.roll().text("#account")


def test_a_player_below_the_minimum_is_offered_a_new_game(player, script):
    script("11")
    player.open("/new")
    player.submit("#new-game-form", bankroll="15", minimum="10", crapless="")
    player.open("/")
    player.bet("10")
    page = player.roll()
    assert ("#bet-form" in page, "#roll-form" in page, "#new-game-form" in page) == (
        False,
        False,
        True,
    )


def test_the_forms_first_button_says_the_amount_and_bets_it(player):
    """Enter in the field uses the first button."""
    button, *others = player.page.soup.select("#bet-form button")
    assert (button.text, {other["name"] for other in others}) == ("Bet $10", {"chip"})
    assert player.submit("#bet-form", offer=button["value"]).bankroll == 999_000


def test_minus_one_is_explained_only_under_how_to_play(player):
    assert "-1" not in player.page.text()
    assert "type -1" in player.open("/rules").text("[aria-label='How to play']")


@pytest.mark.parametrize("dice", ["ours", "own"])
def test_a_bet_can_be_changed_until_its_first_roll(player, script, dice):
    script("22")
    player.open("/new")
    player.submit("#new-game-form", dice=dice)
    assert "#change-bet" not in player.open("/")
    button = player.bet("500").attribute("#change-bet", "value")
    page = player.submit("#change-bet-form", do=button)
    assert (page.bankroll, "#bet-form" in page) == (1_000_000, True)
    player.bet("5")
    page = player.submit("#roll-form", do="roll" if dice == "ours" else "throw 2 2")
    assert "#change-bet" not in page
    page = player.submit("#cash-out-form", do=button)
    assert (page.status, page.bankroll) == (422, 999_500)


def test_the_second_of_two_chips_is_told_which_bet_stands(player):
    first = player.page
    player.submit("#bet-form", chip="25")
    page = player.submit("#bet-form", first, chip="100")
    assert (page.status, page.bankroll) == (409, 997_500)
    assert page.alert == "Your second bet was not made: you had already bet $25."


def test_the_felt_shows_this_rounds_dice_and_the_last_results(player, script):
    script("34 11 22 55")
    for amount, rolls in (("5", 1), ("25", 1), ("10", 2)):
        player.bet(amount)
        page = player.roll(rolls)
    assert page.text("#recent") == "This round Results −$25+$5"
    dice = [pair["aria-label"] for pair in page.soup.select("#recent .pair")]
    assert dice == ["2 and 2", "5 and 5"]


def test_a_shortened_history_says_so_and_leads_to_every_round(player, script, monkeypatch):
    monkeypatch.setattr("craps_web.game.record.HISTORY_LENGTH", 2)
    script("34 11 56")
    for _ in range(3):
        assert "#older-rounds" not in player.bet("5")
        page = player.roll()
    assert "Only the last 2 of your 3 rolls" in page.text("#older-rounds")
    page = player.open(page.attribute("#older-rounds a", "href"))
    assert len(page.soup.select("#games tbody tr")) == 3


def test_what_is_typed_beats_the_offer(player):
    assert player.submit("#bet-form", offer="10", amount="25").bankroll == 997_500


def test_house_rules_lead_back_to_the_classic_page(player):
    (link,) = (a for a in player.page.soup.select("a") if a.text == "House rules")
    player.open(link["href"])
    page = player.submit("#new-game-form", do="live")
    assert ("Minimum bet $15" in page.text("#bet-form"), page.text("#bet-offer")) == (
        True,
        "Bet $15",
    )


def test_minus_one_leaves_without_a_question(player, script):
    script("34")
    player.bet("5")
    player.roll()
    assert "#farewell" in player.bet("-1")


def test_the_bar_has_five_entries(player):
    for path, entry in (
        ("/", "Play"),
        ("/fairness", "Play"),
        ("/simulate", "Learn"),
        ("/lab", "Lab"),
    ):
        page = player.open(path)
        assert (page.text("nav"), page.text("nav [aria-current]")) == (
            "Play Learn Lab Score Logbook",
            entry,
        )
