import pytest

from craps_web import House
from craps_web.engine.spots import SPOTS


@pytest.fixture(autouse=True)
def _at_the_table(player):
    player.open("/table")


def up(page):
    return [" ".join(row.get_text().split()) for row in page.soup.select(".bets li p:first-child")]


def test_the_account_after_a_roll(player, script):
    script("22 24")
    player.press("spot pass", "roll", "spot come", "odds")
    page = player.press("spot place:6", amount="12")
    assert (page.bankroll, page["#on-table"]["data-cents"]) == (993_800, "6200")
    assert "6 +$14" in page.text("#prospects")
    page = player.press("roll")
    assert "Easy six. The point is 4. +$14" in page.text("#said")
    assert "Place 6: $12 at 7 to 6 pays $14" in page.text("#account")
    assert "on a $10 bet" in page["#spot-come_odds-6"]["aria-label"]


def test_changing_bets(player):
    assert (
        player.press("inside").text(".next")
        == "Now Place 5 $10, Place 6 $12, Place 8 $12 and Place 9 $10."
    )
    player.press("press place:6", "on place:8", "down place:5")
    assert up(player.page) == ["Place 6 $24 off", "Place 8 $12 called on", "Place 9 $10 off"]
    assert up(player.press("spot place:6", tool="remove", chip="5"))[0] == "Place 6 $19 off"
    assert "try $24" in player.page.text(".card")
    assert up(player.press("clear")) == []
    assert up(player.press("undo", "undo"))[0] == "Place 6 $24 off"


def test_repeat(player, script):
    script("34")
    assert up(player.press("spot pass", "spot field", "roll", "repeat")) == [
        "Pass line $10",
        "Field $10",
    ]


def test_the_amount_in_hand_survives_a_press_and_a_chip_replaces_it(player):
    assert player.press("spot field", amount="7")["#amount"]["value"] == "7"
    assert up(player.press("spot field")) == ["Field $14"]
    assert up(player.press("spot field", chip="25")) == ["Field $39"]


def test_a_closed_spot_is_dim_and_says_why(player):
    assert "closed" in player.page["#spot-come"]["class"]
    cookie = player.cookie
    page = player.press("spot come")
    assert ("once a point is on" in page.alert, page["[autofocus]"]["id"]) == (True, "spot-come")
    card = player.press("spot come", tool="explain").text(".card")
    assert all(told in card for told in ("1 to 1", "1.41%", "7 or 11 wins", "once a point is on"))
    assert player.cookie == cookie


def test_side_bets_show_their_progress(player, script):
    script("22 11 22")
    page = player.press("spot small", "spot fire", "roll", "roll", "roll")
    assert [mark.text for mark in page.soup.select("#spot-small .hit")] == ["2", "4"]
    assert [mark.text for mark in page.soup.select("#spot-fire .hit")] == ["4"]


@pytest.mark.parametrize("crapless", ["", "yes"])
def test_every_bet_that_can_be_made_has_a_spot(player, crapless):
    player.open("/new")
    page = player.submit("#new-game-form", crapless=crapless, put_bets="yes")
    drawn = {button["value"].removeprefix("spot ") for button in page.soup.select(".spot")}
    house = House(crapless=bool(crapless))
    later = ("come_odds:", "dont_come_odds:", "dont_come:")
    assert drawn == {n for n, s in SPOTS.items() if s.offered_by(house) and not n.startswith(later)}


def test_a_preset_sets_the_rules_on_every_page(player):
    player.open("/new")
    assert player.submit("form:not([id])", do="generous").bankroll == 200_000
    rules = player.open("/rules").text()
    assert all(told in rules for told in ("10x odds", "3 to 1 on 12", "2.78%", "7.46%"))


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"bankroll": "5", "minimum": "10"}, "cover the table minimum"),
        ({"maximum": "x"}, "Table maximum"),
    ],
)
def test_bad_house_rules_keep_the_game_and_the_form(player, changes, why):
    player.open("/new")
    cookie, page = player.cookie, player.submit("#new-game-form", odds="5x", **changes)
    assert (why in page.alert, player.cookie) == (True, cookie)
    assert page.fields("#new-game-form")["odds"] == ["5x"]


def test_cashing_out_and_the_figures(player, script):
    script("22 34")
    player.press("spot dont_pass", "roll", "across", "cash-out")
    assert "You leave with $10,010" in player.submit("#leave-form", do="leave").text("#farewell")
    page = player.open("/table/figures")
    assert len(page.soup.select("svg")) == 2
    assert "Shooters1" in page.text(".stats")
