import re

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
    player.tap("spot pass", "roll", "spot come", "odds")
    page = player.tap("spot place:6", amount="12")
    assert (page.bankroll, page["#on-table"]["data-cents"]) == (993_800, "6200")
    assert "6 +$14" in page.text("#prospects")
    page = player.tap("roll")
    assert "Easy six. The point is 4. +$14" in page.text("#said")
    assert "Place 6: $12 at 7 to 6 pays $14" in page.text("#account")
    assert "on a $10 bet" in page["#spot-come_odds-6"]["aria-label"]


def test_changing_bets(player):
    assert (
        player.say("$44 inside").text(".next")
        == "Now Place 5 $10, Place 6 $12, Place 8 $12 and Place 9 $10."
    )
    player.tap("press place:6", "on place:8", "down place:5")
    assert up(player.page) == ["Place 6 $24 off", "Place 8 $12 working", "Place 9 $10 off"]
    assert up(player.tap("spot place:6", tool="remove", chip="5"))[0] == "Place 6 $19 off"
    assert "$24 pays $28" in player.page.text(".card")
    assert up(player.say("all bets down")) == []
    assert up(player.tap("undo", "undo"))[0] == "Place 6 $24 off"


def test_the_chosen_amount_survives_an_action_and_a_chip_replaces_it(player):
    assert player.tap("spot field", amount="7")["#amount"]["value"] == "7"
    assert up(player.tap("spot field")) == ["Field $14"]
    assert up(player.tap("spot field", chip="25")) == ["Field $39"]


def test_a_closed_spot_is_dim_and_says_why(player):
    assert "closed" in player.page["#spot-come"]["class"]
    cookie = player.cookie
    page = player.tap("spot come")
    assert ("once a point is on" in page.alert, page["[autofocus]"]["id"]) == (True, "spot-come")
    card = player.tap("spot come", tool="explain").text(".card")
    assert all(
        phrase in card for phrase in ("1 to 1", "1.41%", "7 or 11 wins", "once a point is on")
    )
    assert player.cookie == cookie


def test_side_bets_show_their_progress(player, script):
    script("22 11 22")
    page = player.tap("spot small", "spot fire", "roll", "roll", "roll")
    assert [mark.text for mark in page.soup.select("#spot-small .hit")] == ["2", "4"]
    assert [mark.text for mark in page.soup.select("#spot-fire .hit")] == ["4"]


@pytest.mark.parametrize("crapless", ["", "yes"])
def test_every_bet_that_can_be_made_has_a_spot(player, crapless):
    player.open("/new")
    page = player.submit("#new-game-form", crapless=crapless, put_bets="yes")
    drawn = {button["value"].removeprefix("spot ") for button in page.soup.select("button.spot")}
    house = House(crapless=bool(crapless))
    later = ("come_odds:", "dont_come_odds:", "dont_come:")
    assert drawn == {n for n, s in SPOTS.items() if s.offered_by(house) and not n.startswith(later)}


def test_a_preset_sets_the_rules_on_every_page(player):
    player.open("/new")
    assert player.submit("#new-game-form", do="generous").bankroll == 200_000
    rules = player.open("/rules").text()
    assert all(phrase in rules for phrase in ("10x odds", "3 to 1 on 12", "2.78%", "7.46%"))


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
    player.tap("spot dont_pass", "roll")
    player.submit("#table-form", do="across")
    player.tap("cash-out")
    assert "You leave with $10,010" in player.submit("#leave-form", do="leave").text("#farewell")
    page = player.open("/table/figures")
    assert len(page.soup.select("svg")) == 2
    assert "Shooters1" in page.text(".stats")


def tags(page):
    return {tag["data-of"]: tag.get_text().strip() for tag in page.soup.select(".result")}


def test_the_felt_shows_what_a_roll_did_until_the_next_bet(player, script):
    script("22 45 22 34")
    player.tap("spot pass", "roll", "spot come", "roll", "odds", "roll")
    assert ("#spot-place-4.hit" in player.page, player.page.text("#spot-field .hit")) == (True, "4")
    page = player.tap("spot pass", "roll")
    assert tags(page) == {"pass": "+$10", "come:9": "−$10", "come_odds:9": "$40 back"}
    assert tags(player.tap("spot field", tool="explain")) == tags(player.open("/table")) != {}
    assert (tags(player.tap("spot field")), ".spot.hit" in player.page) == ({}, False)


def test_a_part_that_is_out_of_sight_shows_its_money_on_its_tab(player, script):
    script("34")
    assert "Center $10 bet" in player.tap("spot any_seven").text("#views")
    page = player.tap("roll", view="centre")
    assert ("Center +$40" in page.text("#views"), page.fields("#table-form")["view"]) == (
        True,
        ["centre"],
    )


def test_a_bet_is_a_stack_of_casino_chips(player):
    stack = player.tap("spot place:6", amount="18")["#spot-place-6 .stack"]
    assert [chip["class"][0] for chip in stack.select("i")] == ["c5"] * 3 + ["c1"] * 3
    assert stack.b.text == "$18"


def test_a_bets_menu(player, script):
    script("22 24")
    player.say("roll", "$44 inside", "roll")
    assert "Press winnings to $24" in player.tap("adjust place:6").text("#menu")
    assert "#menu" not in player.tap("winnings place:6")
    assert "#menu" not in player.tap("adjust place:6", "unit place:6")
    assert "#menu" not in player.tap("adjust place:6", "press place:6")
    page = player.tap("adjust place:6")
    assert (page.text("#menu h2"), "#menu-winnings" in page) == ("Place 6 $60", False)
    page = player.tap("set place:6", to="lots")
    assert ("not a number" in page.alert, page["#to"]["value"]) == (True, "lots")
    assert page.soup.select_one("#table-form button")["value"] == "set place:6"
    assert "Place 6 $18" in up(player.tap("set place:6", to="18"))


def test_enter_in_a_field_submits_with_a_button_that_no_browser_skips(player):
    first = player.page.soup.select_one("#table-form button")
    assert (first["value"], first.has_attr("hidden")) == ("hold", False)


def test_the_advice_is_not_to_bet_what_cannot_be_bet(player, script):
    script("11")
    player.open("/new")
    player.submit("#new-game-form", bankroll="25", minimum="15")
    assert "$10 is under the $15 minimum" in player.tap("spot pass", "roll").text(".next")


def test_the_end_of_undo_names_its_limit(player):
    player.tap("roll", *["spot field"] * 21, *["undo"] * 20)
    assert ("at most 20 changes" in player.tap("undo").alert, up(player.page)) == (
        True,
        ["Field $10"],
    )


def test_going_broke_shows_the_last_roll_and_leads_to_the_figures(player, script):
    script("34")
    page = player.tap("spot field", amount="10000") and player.tap("roll")
    assert (page.faces, "Field: $10,000 loses" in page.text("#account")) == ([3, 4], True)
    assert '#farewell [href="/table/figures"]' in page


@pytest.mark.parametrize(("rolls", "asks"), [(0, False), (1, True)])
def test_the_cash_out_button_asks_when_there_is_a_game_to_lose(player, rolls, asks):
    page = player.tap(*["roll"] * rolls, "cash-out")
    assert ("#leave-form" in page, "#farewell" in page) == (asks, not asks)


def test_a_stale_action_is_distinguished_from_one_that_came_twice(player):
    first = player.page
    player.tap("spot field")
    assert "was made once" in player.submit("#table-form", first, do="spot field").alert
    assert "was not made" in player.submit("#table-form", first, do="spot pass").alert
    assert up(player.page) == ["Field $10"]


def test_a_preset_tapped_twice_is_no_error_but_never_ends_a_game_unseen(player):
    form = player.open("/new")
    for _ in range(2):
        page = player.submit("#new-game-form", form, do="live")
        assert (page.status, page.bankroll) == (200, 50_000)
    player.tap("spot pass")
    assert player.submit("#new-game-form", form, do="live").status == 409


@pytest.mark.parametrize(
    ("rules", "phrase"),
    [
        ({}, "3 times your line or come bet on 4 or 10; 4 times on 5 or 9; 5 times on 6 or 8"),
        ({}, "Don't pass odds always work"),
        ({"odds": "2x"}, "up to 2 times your line or come bet."),
        ({"rounding": "dollar"}, "to the dollar, and at least $1"),
        ({"commission": "up_front"}, "charged again after each win"),
    ],
)
def test_the_rules_spell_out_the_house(player, rules, phrase):
    player.open("/new")
    player.submit("#new-game-form", **rules)
    assert phrase in player.open("/rules").text()


@pytest.mark.parametrize(
    ("bankroll", "amount", "proper"), [("99", "10", "$12"), ("99", "16", "$18"), ("11", "10", "$6")]
)
def test_a_stake_whose_payout_is_rounded_offers_the_proper_one(player, bankroll, amount, proper):
    player.open("/new")
    player.submit("#new-game-form", bankroll=bankroll)
    assert player.tap("spot place:6", amount=amount).text("#proper") == f"Make it {proper}"
    page = player.tap("proper place:6")
    assert (up(page), "#hint [name=do]" in page) == ([f"Place 6 {proper} off"], False)
    assert "#proper" not in player.tap("spot place:5", amount="5" if bankroll == "11" else "10")


def test_lowering_a_dont_bet_says_that_its_odds_came_down(player, script):
    script("22")
    player.tap("spot dont_pass", "roll", "odds")
    page = player.tap("spot dont_pass", tool="remove", amount="5")
    assert page.text("#advice") == "Now Don't pass $5. $30 of its odds came down too."
    assert "came down" not in player.tap("undo").text("#advice")


#: These fields differ from one response to the next.
TOKEN = re.compile(r'name="(csrf_token|action_id)" value="[^"]*"')
ONE_REQUEST = {"Prefer": "return=representation"}
OWN_DICE = "point 6, spot place:8, throw 5 3, spot field, unthrow, throw 1 1, cash-out, leave"


@pytest.mark.parametrize(
    ("path", "dice", "buttons"),
    [
        ("/table", "ours", "spot place:6, proper place:6, adjust place:6, set place:6, roll"),
        ("/table", "ours", "call $44 inside, follow, play 5, cash-out, leave, new"),
        ("/table", "own", OWN_DICE),
        ("/", "ours", "bet, roll, cash-out, leave, new"),
        ("/", "own", "bet, point 6, throw 5 3, unthrow, cash-out, roll-out 3 4, unthrow"),
    ],
)
def test_an_action_in_one_request_gives_the_page_at_its_address(
    player, script, path, dice, buttons
):
    script("22 45 45 45 45 45")
    player.open("/new")
    player.submit("#new-game-form", dice=dice)
    if "follow" in buttons:
        player.open("/table/strategy")
        player.submit("#strategy-form", text="bet $10 on pass")
    page = player.open(path)
    for button in buttons.split(", "):
        fields = {
            name: page.soup.select_one(f"[name={name}]")["value"] for name in ("csrf_token", "turn")
        }
        fields |= {"do": button, "amount": "10", "to": "18"}
        fields["back"] = "classic" if path == "/" else "table"
        to = "/new" if button == "new" else path
        answer = player.client.post(to, data=fields, headers=ONE_REQUEST)
        assert (button, answer.status_code) == (button, 200)
        page = player.open(answer.headers["Content-Location"])
        assert TOKEN.sub("", answer.text) == TOKEN.sub("", page.response.text)


def test_an_action_in_one_request_is_never_taken_for_an_overtaken_one(player):
    """An action that the script gave up on may still reach the server afterward."""
    fields, cookie = player.open("/table").fields("#table-form"), player.cookie
    for button in ("spot pass", "spot field"):
        player.client.set_cookie("craps", cookie)
        answer = player.client.post("/table", data=fields | {"do": button}, headers=ONE_REQUEST)
        assert answer.status_code == 200
    assert "Pass line" not in player.open("/table").text("#bets")
