"""Typed rolls, and the accounts that any game keeps."""

import pytest

from craps_web import House, RuleError, Table
from craps_web.game import own_dice
from craps_web.game.accounts import KINDS, MAX_SHOOTERS
from craps_web.game.dice import LOG_LENGTH, TypedDice
from craps_web.game.solo import Game
from tests.game.test_guide import KEYS, SQUEEZE, active, tap
from tests.support import roll_lines, stakes


def typed(bankroll=100_000, **house):
    return Game.start(Table(bankroll, House(**house)), KEYS, own_dice=True)


def test_rolls_are_taken_back_one_after_another_with_all_that_they_did():
    games = [tap(active(SQUEEZE), "follow, rehearse")]
    for faces in ["22", "45", "45", "33", "34", "11", "55", "26", "55", "16", "44", "34"]:
        games.append(tap(games[-1], f"{faces}, follow, spot field"))
    back = games.pop()
    for before in reversed(games):
        change_count, back = back.seat.change_count, tap(back, "unthrow")
        assert back == before._replace(seat=before.seat._replace(change_count=change_count + 1))
    with pytest.raises(RuleError, match="no roll to take back"):
        tap(back, "unthrow")


def test_the_thirteenth_roll_back_stands():
    with pytest.raises(RuleError, match="at most the last 12"):
        tap(typed(), ", ".join(["11"] * 13 + ["unthrow"] * 13))


def test_taking_back_a_roll_out_puts_up_the_bets_that_came_down_for_it():
    game = tap(typed(), "spot pass, 22, spot place:5")
    back = tap(game, "roll-out 1 3, unthrow")
    assert (back.is_over, back.table) == (False, game.table)


def test_a_player_joins_with_a_point_on():
    game = tap(typed(), "point 4, point off, point 6, spot place:8, 53, 42, 34", amount="18")
    assert (game.table.funds, roll_lines(game, KEYS)[0]) == (102_100, "Starting point: 6")
    assert tap(game, "unthrow, unthrow, unthrow, point 5").first_point == 5


@pytest.mark.parametrize(
    ("buttons", "why"),
    [
        ("point 7", "cannot be the point"),
        ("point 2", "cannot be the point"),
        ("point six", "Name the point"),
        ("11, point 6", "before the first roll"),
        ("point 6, spot fire", "first roll"),
        ("point 6, spot come, point off", "Come would not be allowed"),
        ("spot pass, point 6, odds, point 4", "Pass odds would not be allowed"),
    ],
)
def test_no_point_is_joined_that_breaks_a_rule(buttons, why):
    with pytest.raises(RuleError, match=why):
        tap(typed(), buttons)


def test_a_typed_game_throws_no_roll_of_ours():
    with pytest.raises(RuleError, match="your own dice"):
        typed().roll(KEYS)


def test_a_roll_that_broke_the_player_can_be_taken_back():
    broke = tap(typed(1000), "spot pass, 11")
    back = tap(broke, "unthrow")
    assert (broke.is_over, back.is_over, stakes(back.table)) == (True, False, {"pass": 10})


@pytest.mark.parametrize(
    "button", ["throw", "throw 7 1", "throw 3", "throw 3 4 5", "throw ٣ 4", "roll"]
)
def test_only_two_dice_are_a_roll(button):
    with pytest.raises(RuleError, match="two"):
        tap(typed(), button)


@pytest.mark.parametrize("button", ["34", "unthrow", "roll-out 3 4", "point 6"])
def test_the_sites_dice_cannot_be_typed_or_taken_back(button):
    with pytest.raises(RuleError, match="uses the site's dice"):
        tap(Game.start(Table(), KEYS).roll(KEYS), button)


def test_a_full_log_gives_way_to_a_fresh_one_on_the_same_point():
    game = tap(typed()._replace(dice=TypedDice(bytes(LOG_LENGTH - 1))), "spot pass, 22, 22")
    assert (roll_lines(game, KEYS), game.table.funds) == (["Starting point: 4", "2,2"], 101_000)
    assert own_dice.with_room_in_log(game) is game


def test_leaving_asks_for_rolls_or_leaves_the_bets_undecided():
    game = tap(typed(), "spot pass, 22, spot place:5")
    rolling = tap(game, "roll-out 2 3")
    assert (rolling.is_over, stakes(rolling.table), rolling.table.funds) == (
        False,
        {"pass": 10},
        100_000,
    )
    decided, undecided = tap(rolling, "roll-out 1 3"), tap(game, "leave")
    assert (decided.is_over, decided.table.bankroll, decided.revealed) == (True, 101_000, None)
    assert (undecided.is_over, stakes(undecided.table), undecided.revealed) == (
        True,
        {"pass": 10},
        None,
    )


@pytest.mark.parametrize(
    ("buttons", "house", "kind", "wagered", "net", "expected"),
    [
        # 7/495 of $1,000, charged once however long the round is.
        ("spot pass, 22, 33, 22", {}, "Pass and come", 1000, 1000, -1414),
        ("22, spot come, 33, 34", {}, "Pass and come", 1000, -1000, -1414),
        ("spot pass, 22, spot pass_odds, 34", {}, "Odds", 1000, -1000, 0),
        # Put on the 4, it wins one time in three.
        ("22, spot pass, 34", {"put_bets": True}, "Pass and come", 1000, -1000, -33333),
        # 3/220, and then the third of its stake that a don't on the 4 is worth.
        ("spot dont_pass, 22, down dont_pass, 33", {}, KINDS[1], 1000, 0, -1364 - 33333),
        # Off on the come-out, then 1/25 for each of two wins.
        ("spot place:5, 23, 23, 22, 23", {}, "Place", 2000, 2800, -8000),
        # 5 of 11 win $1,166, as the table keeps the change.
        ("22, spot place:6, 34", {"rounding": "dollar"}, "Place", 1000, -1000, -1545),
        ("spot field, 66, spot field, 34", {}, "Field", 2000, 1000, -11111),
        # 1/60 each, with $50 taken from the buy's win and $25 from the lay's.
        ("22, spot buy:4, 13", {}, "Buy", 1000, 1950, -1667),
        ("spot lay:4, 34", {}, "Lay", 1000, 475, -1667),
        # The $50 paid up front is wagered too, and is 1/21 of the whole.
        ("22, spot buy:4, 34", {"commission": "up_front"}, "Buy", 1050, -1050, -5000),
        ("22, spot big:6, 34", {}, "Big 6 and 8", 1000, -1000, -9091),
        ("22, spot hard:8, 44", {}, "Hardways", 1000, 9000, -9091),
        ("spot any_seven, 34", {}, "One-roll bets", 1000, 4000, -16667),
    ],
)
def test_the_accounts_charge_each_bet_its_own_edge(buttons, house, kind, wagered, net, expected):
    game = tap(typed(10**6, **house), buttons, amount="1000")
    tally = game.seat.accounts.kinds[KINDS.index(kind)]
    assert (tally.wagered, tally.net, tally.expected) == (wagered * 100, net * 100, expected)
    assert game.seat.accounts.total.net == game.table.funds - game.seat.first_bankroll


def test_the_accounts_follow_each_shooter():
    game = tap(typed(), "spot pass, 34, spot pass, 22, 22, 33, 34, spot field, 11")
    assert game.seat.accounts.shooters == ((5, 1, 2000), (1, 0, 2000))
    assert len(tap(game, ", ".join(["22, 34"] * 45)).seat.accounts.shooters) == MAX_SHOOTERS
