"""Every game with a roll is saved, however it ends."""

import pytest

from craps_web import Table
from craps_web.fairness.dice import hash_of
from craps_web.fairness.receipt import read_receipt
from craps_web.game import own_dice, storage
from craps_web.game.dice import LOG_LENGTH
from craps_web.game.solo import Game
from tests.keeping import downloaded, entries, leave, listed, new_game, night, open_entry, throw
from tests.support import SECRET, Player, betting, roll_of


def sit_down(player, game):
    """Put a game in the player's cookie, and open the table."""
    player.open("/table")
    with player.client.session_transaction() as stored:
        stored["game"] = storage.encode(game)
    return player.open("/table")


def nearly_full():
    """Return a game one roll short of a full log, with $10 won and a point of 4 that is on."""
    game = betting(Game.start(Table(), [SECRET], own_dice=True), "pass", 1_000)
    for roll in ["34", "22", *["33"] * (LOG_LENGTH - 3)]:
        game = own_dice.throw(game, roll_of(roll), [SECRET])
    return game


def test_a_night_outlives_the_next_game(player):
    page = night(player, "33 42")
    assert player.open(page["#saved-entry"]["href"])["#result"]["data-cents"] == "1000"
    player.open("/table")
    player.submit("#new-game-form")
    assert (listed(player), downloaded(player)) == ([2], ["3,3", "4,2"])
    (entry,) = entries(player)
    assert (entry["money"]["net"], entry["money"]["expected"]) == (1_000, -14)


@pytest.mark.parametrize("ending", ["leave", "new game", "strategy", "fairness", "broke"])
def test_each_ending_saves_the_sites_dice_with_a_receipt(player, script, ending):
    script("34 11")
    shown = player.open("/fairness").text("#seed-hash")
    player.open("/")
    player.bet("10")
    player.roll()
    if ending == "leave":
        player.open("/table")
        leave(player)
    elif ending == "new game":
        new_game(player)
    elif ending == "strategy":
        player.open("/table/strategy")
        player.submit("#strategy-form", text="bet $10 on pass", do="new")
    elif ending == "fairness":
        player.open("/fairness")
        player.submit("#cash-out-form", do="leave")
    else:
        player.bet(str(player.page.bankroll // 100))
        player.roll()
    assert listed(player) == [2 if ending == "broke" else 1]
    receipt = player.open(open_entry(player)["#receipt"]["href"]).response.text
    assert hash_of(read_receipt(receipt.splitlines()).seed) == shown
    assert receipt.endswith("3,4\n1,1\n" if ending == "broke" else "rolls: 1\n3,4\n")


def test_nothing_is_stored_of_a_game_in_play_on_the_sites_dice_or_one_with_no_roll(player, script):
    script("22 34")
    new_game(player)
    leave(player)
    new_game(player, "ours")
    player.tap("spot pass", "roll", "roll")
    assert listed(player) == []


def test_typed_dice_are_saved_at_each_seven_out_and_follow_a_take_back(player):
    new_game(player)
    throw(player, "22 34 33")
    assert (listed(player), "unfinished" in player.page.text("#games")) == ([2], True)
    player.open("/table")
    player.tap("unthrow", "unthrow")
    assert downloaded(player) == ["2,2"]
    player.open("/table")
    player.tap("unthrow")
    assert listed(player) == []


def test_a_double_click_and_an_older_tab_leave_the_latest(player):
    new_game(player)
    old_page = throw(player, "22")
    old_cookie = player.cookie
    page = throw(player, "34 33 55")
    player.submit("#table-form", page, do="leave")
    player.submit("#table-form", page, do="leave")
    player.client.set_cookie("craps", old_cookie)
    player.open("/table")
    assert player.submit("#table-form", old_page, do="throw 6 1").status == 200
    assert (listed(player), downloaded(player)) == ([4], ["2,2", "3,4", "3,3", "5,5"])


def test_a_full_log_is_saved_and_play_goes_on(player):
    sit_down(player, nearly_full())
    player.tap("spot field")
    assert throw(player, "55").status == 200
    player.tap("spot field")
    assert throw(player, "44 13").point == ""
    leave(player)
    assert listed(player) == [2, LOG_LENGTH]
    assert downloaded(player) == ["Starting point: 4", "4,4", "1,3"]
    first, second = (entry["money"] for entry in entries(player))
    assert (first["net"], second["bankroll"], second["net"]) == (2_000, 1_002_000, -1_000)
    assert (first["expected"], second["expected"]) == (-70, -55)
    assert player.open("/logbook")["#lifetime"]["data-cents"] == "1000"


def test_a_lost_second_cookie_neither_wipes_nor_doubles_what_was_saved(player):
    new_game(player)
    player.tap("spot pass")
    throw(player, "22 34")
    with player.client.session_transaction() as stored:
        stored["game"] = {k: v for k, v in stored["game"].items() if k not in storage.OPTIONAL_KEYS}
    player.open("/table")
    throw(player, "56")
    leave(player)
    assert (listed(player), player.page["#lifetime"]["data-cents"]) == ([1, 2], "-1000")


def test_the_end_of_a_game_says_when_it_set_a_record(player):
    assert "#records" not in night(player, "33 33")
    assert "#records" not in night(player, "44 44")
    assert night(player, "11").text("#records") == "A new record: your worst night."
    new_game(player)
    player.tap("spot pass", "spot pass")
    throw(player, "22 33 22")
    assert "your longest hand and your best night" in leave(player).text("#records")
    page = player.open("/logbook")
    assert (page["#lifetime"]["data-cents"], "3 rolls" in page.text("#records")) == ("3000", True)
    assert "expected to lose $0.70. They won $30, so luck gave you $30.70" in page.text("#luck")


def test_labels_corrections_and_deletions_survive_a_later_save(player):
    new_game(player)
    throw(player, "22 33 34")
    open_entry(player)
    player.submit("#entry-form", do="save", label="Reds", note="A\r\nnote", day="2026-01-02")
    player.open(player.page["#entry-form"]["action"] + "?roll=2")
    player.submit("#correction-form", do="replace", to="5-5")
    player.open("/table")
    player.tap("unthrow")
    throw(player, "61 44 52")
    (entry,) = entries(player)
    assert entry["rolls"] == "2-2 5-5 6-1 4-4 5-2"
    assert (entry["label"], entry["note"], entry["day"]) == ("Reds", "A\nnote", "2026-01-02")
    open_entry(player)
    player.submit("#delete-form", do="delete")
    player.open("/table")
    throw(player, "22 34")
    page = leave(player)
    assert ("not saved" in page.text("#unfiled"), "#saved-entry" in page, listed(player)) == (
        True,
        False,
        [],
    )


def test_a_first_save_whose_answer_is_lost_is_found_all_the_same(app):
    player = Player(app)
    new_game(player)
    page = throw(player, "22")
    twin = Player(app)
    for name in ("craps", "craps_key"):
        twin.client.set_cookie(name, player.client.get_cookie(name).value)
    twin.submit("#table-form", page, do="leave")
    assert listed(player) == [1]
