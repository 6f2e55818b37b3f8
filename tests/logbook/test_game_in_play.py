"""What the logbook says about a game that is still in play, or that was deleted during play."""

import pytest
import sqlalchemy

from craps_web.web.database import database
from tests.keeping import exported, leave, listed, new_game, night, open_entry, take_in, throw
from tests.logbook.test_autosave import nearly_full, sit_down
from tests.logbook.test_manage import link_of, open_link
from tests.sharing import table_of
from tests.support import Player


def delete_entry(player):
    open_entry(player)
    player.submit("#delete-form", do="delete")


def delete_logbook(player):
    player.open("/logbook/delete")
    player.submit("#delete-form")


def test_a_game_on_the_sites_dice_is_said_to_be_in_play(player):
    new_game(player, "ours")
    assert "#in-play" not in player.open("/logbook")
    player.open("/table")
    player.tap("roll", "roll")
    assert "2 rolls of your game in play are not" in player.open("/logbook").text("#in-play")
    player.open("/table")
    leave(player)
    assert "#in-play" not in player.open("/logbook")


def test_typed_rolls_that_are_not_saved_yet_are_counted_and_can_be_saved(player):
    new_game(player)
    throw(player, "22")
    assert "1 roll of your game in play is not" in player.open("/logbook").text("#in-play")
    player.submit("#save-game-form")
    assert (listed(player), "#in-play" in player.page) == ([1], False)
    player.open("/table")
    throw(player, "34 33 55 44")
    assert "3 rolls of your game" in player.open("/logbook").text("#in-play")
    assert "3 rolls of your game" in open_entry(player).text("#in-play")
    player.open("/logbook")
    player.submit("#save-game-form")
    assert (listed(player), "#in-play" in open_entry(player)) == ([5], False)


def test_another_device_is_told_that_an_entry_may_be_behind(app, player):
    new_game(player)
    throw(player, "22 34 33")
    open_link(other := Player(app), link_of(player))
    assert "later rolls" in open_entry(other).text("#in-play")


def test_a_seat_at_an_open_table_is_said_to_be_in_play(make_app):
    ann, bo = table_of(make_app())
    assert "#at-tables" not in bo.open("/logbook")
    ann.throw("22")
    assert bo.open("/logbook")["#at-tables a"]["href"] == ann.path
    bo.do("leave")
    assert (listed(bo), "#at-tables" in bo.page) == ([1], False)


@pytest.mark.parametrize("is_over", [False, True])
def test_a_correction_reaches_the_games_own_download_and_score(player, is_over):
    new_game(player)
    throw(player, "22 33 34 55")
    if is_over:
        leave(player)
    player.open(open_entry(player)["#entry-form"]["action"] + "?roll=2")
    player.submit("#correction-form", do="replace", to="1-3")
    assert player.open("/fairness/rolls.txt").response.text.endswith("2,2\n1,3\n3,4\n5,5\n")
    assert player.open("/score/game")["#difference"]["data-value"] == "2"
    assert "2,2\n1,3\n3,4\n5,5" in player.open("/lab/game").response.text


@pytest.mark.parametrize("where", ["here", "on another device"])
def test_the_new_game_page_says_that_a_deleted_game_will_not_be_saved(app, player, where):
    new_game(player)
    throw(player, "22 34 33")
    assert "in your logbook" in player.open("/new").text(".lead")
    deleter = player
    if where != "here":
        open_link(deleter := Player(app), link_of(player))
    delete_entry(deleter)
    assert "will not be saved" in player.open("/logbook").text("#in-play")
    page = player.open("/new")
    assert "will not be saved" in page.text(".lead")
    assert player.open(page[".lead a[download]"]["href"]).response.text.endswith("3,4\n3,3\n")


@pytest.mark.parametrize(
    "deletions", [[delete_logbook], [delete_entry], [delete_entry, delete_logbook]]
)
def test_a_deleted_game_does_not_come_back_even_past_a_full_log(player, deletions):
    sit_down(player, nearly_full())
    throw(player, "55")
    for delete in deletions:
        delete(player)
    player.open("/table")
    throw(player, "34 22 34")
    assert "You deleted this game" in leave(player).text("#unfiled")
    assert listed(player) == []
    night(player, "11")
    assert listed(player) == [1]


def test_a_full_log_that_another_device_deleted_is_not_continued(app, player):
    sit_down(player, nearly_full())
    throw(player, "55")
    open_link(other := Player(app), link_of(player))
    delete_entry(other)
    player.open("/table")
    throw(player, "34")
    assert listed(player) == []


def test_a_game_in_play_makes_no_new_logbook_after_it_was_all_deleted(player):
    new_game(player)
    throw(player, "22 34")
    backup = exported(player)
    delete_logbook(player)
    player.open("/table")
    throw(player, "33 34")
    assert (listed(player), "#delete-all" in player.page) == ([], False)
    take_in(player, backup)
    player.open("/table")
    throw(player, "44 34")
    assert listed(player) == [6]


@pytest.mark.parametrize("delete", [delete_entry, delete_logbook])
def test_a_finished_game_does_not_link_to_its_deleted_entry(player, delete):
    night(player, "11")
    assert "#records" in night(player, "33 33")
    delete(player)
    page = player.open("/table")
    assert ("#saved-entry" in page, "You deleted this game" in page.text("#unfiled")) == (
        False,
        True,
    )


def test_a_roll_in_the_middle_of_a_hand_asks_the_database_nothing(make_app):
    player, statements = Player(app := make_app()), []
    new_game(player)
    throw(player, "22 34")
    sqlalchemy.event.listen(
        database(app).engine, "before_cursor_execute", lambda *given: statements.append(given[2])
    )
    throw(player, "22 33")
    assert statements == []
    throw(player, "34")
    assert statements
