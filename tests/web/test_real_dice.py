"""A night at a real table: arriving mid-hand, logging the rolls and correcting them."""

import random

import pytest

from tests.support import act, play
from tests.web.test_journey import on_own_dice, on_table


def test_arrive_mid_hand_log_40_rolls_and_correct_one_three_back(player):
    rand = random.Random(19)
    rolls = [f"{rand.randint(1, 6)} {rand.randint(1, 6)}" for _ in range(40)]
    table = play("roll 3 3", bankroll=100_000)
    on_own_dice(player, bankroll="1000")
    player.tap("point 6")

    def enter(faces):
        if "Place 8" not in player.page.text("#bets"):
            player.tap("spot place:8", amount="18")
        player.tap(f"throw {faces}")

    assert rolls[37] != "4 4"
    for faces in [*rolls[:37], "4 4", *rolls[38:]]:
        enter(faces)
    assert "4 and 4 is taken back" in player.tap(*["unthrow"] * 3).text("#taken-back")
    for faces in rolls[37:]:
        enter(faces)

    for faces in rolls:
        table = table if table.bets else table.bet("place:8", 1800)
        table = act(table, f"roll {faces}")
    assert (player.page.bankroll, on_table(player.page)) == (table.bankroll, table.on_table)
    lines = player.open("/fairness/rolls.txt").response.text.splitlines()
    assert lines[1:] == ["Starting point: 6", *(faces.replace(" ", ",") for faces in rolls)]


def test_a_log_begun_on_a_point_is_scored_and_replayed_as_played(player):
    on_own_dice(player)
    player.tap("point 6", "throw 3 4")
    download = player.open("/fairness/rolls.txt").response.text
    assert player.open("/score/game")["#difference"]["data-value"] == "-1"
    assert player.submit("#score-form", rolls=download)["#difference"]["data-value"] == "-1"
    text = player.open("/lab/game").text("#results")
    assert "Pass line would have played all 1 rolls and broken even" in text


@pytest.mark.parametrize(("path", "form"), [("/table", "#table-form"), ("/", "#roll-form")])
class TestOnEitherPage:
    def test_the_point_is_offered_until_the_first_roll(self, player, path, form):
        assert '[value="point 6"]' in on_own_dice(player, path)
        page = player.submit(form, do="point 6")
        assert (page.point, "#join[open]" in page) == ("6", True)
        assert "The point is 6" in page.text("#said")
        assert "#join" not in player.submit(form, do="throw 1 1")

    def test_a_take_back_names_the_later_bets(self, player, path, form):
        on_own_dice(player)
        player.tap("spot place:5", "throw 2 2", "spot field", "spot place:6", "down place:5")
        player.open(path)
        text = player.submit(form, do="unthrow").text("#taken-back")
        assert text.startswith("2 and 2 is taken back. Down with it: ")
        assert all(part in text for part in ("Field $10", "Place 6 $10", "as before: Place 5."))

    def test_with_one_die_entered_only_that_die_is_forgotten(self, player, path, form):
        on_own_dice(player, path)
        player.submit(form, do="throw 2 2")
        page = player.submit(form, do="unthrow", first="6")
        assert (page.faces, page.fields(form)["first"]) == ([2, 2], [""])


def test_undo_never_takes_a_roll_back_nor_a_bet_while_a_die_is_entered(player):
    on_own_dice(player)
    player.tap("throw 2 2", "spot field")
    assert on_table(player.tap("undo", first="3")) == 1000
    page = player.tap("undo", "undo")
    assert (on_table(page), page.faces, "tap Undo roll" in page.alert) == (0, [2, 2], True)
