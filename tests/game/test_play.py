import random

import pytest

from craps_web import ProjCraps, RuleError, Table
from craps_web.engine.line import Verdict
from craps_web.engine.spots import SPOTS
from craps_web.game import storage
from craps_web.game.record import CHART_LENGTH
from craps_web.game.solo import Game
from craps_web.game.storage import STORED_SPOTS, decode
from tests.game.test_guide import tap
from tests.game.test_own_dice import typed
from tests.support import betting, roll_lines

KEYS = ["key"]


class Loaded(random.Random):
    def __init__(self, faces):
        super().__init__()
        self.faces = map(int, faces.replace(" ", ""))

    def randint(self, low, high):
        return next(self.faces)


def test_every_spot_can_be_stored():
    assert sorted(STORED_SPOTS) == sorted(SPOTS)


@pytest.mark.parametrize("data", [None, "text", [], {}, {"v": 1}, {"v": 0}, {"v": "1"}])
def test_what_no_release_wrote_is_refused(data):
    with pytest.raises(storage.DamagedGame):
        decode(data)


def test_an_old_game_goes_through_each_migration_in_turn(monkeypatch):
    game = Game.start(Table(), KEYS)
    stored = storage.encode(game) | {"v": 1}
    monkeypatch.setattr(storage, "VERSION", 3)
    steps = {
        1: lambda data: data | {"state": [5]},
        2: lambda data: data | {"state": data["state"] * 5},
    }
    monkeypatch.setattr(storage, "MIGRATIONS", steps)
    assert decode(stored).seat.change_count == 5


def test_undo_goes_back_step_by_step_and_never_crosses_a_roll():
    game = Game.start(Table(), KEYS)
    for _ in range(3):
        game = betting(game, "place:6", 600)
    assert game.seat.undo().undo().table.stakes == {"place:6": 600}
    assert game.seat.undo().change_count == game.seat.change_count + 1
    with pytest.raises(RuleError, match="last roll"):
        game.roll(KEYS).seat.undo()


def test_the_last_line_bet_is_remembered_through_rolls_without_one():
    game = tap(typed(), "spot pass, 34, 11, spot field, 66", amount="25")
    assert (game.table.bets, game.seat.last_line_bet) == ((), 2500)
    assert tap(game, "spot pass, 11", amount="5").seat.last_line_bet == 500


@pytest.mark.parametrize(("bankroll", "is_due"), [(900, False), (1000, True)])
def test_a_bet_is_due_while_the_player_has_the_minimum(bankroll, is_due):
    assert typed(bankroll, minimum=1000).bet_is_due is is_due


def test_only_a_bet_that_won_has_a_last_win():
    game = tap(typed(), "22, spot place:6, spot place:8, spot field, 24", amount="12")
    assert {spot: win.net for spot, win in game.seat.last_wins().items()} == {"place:6": 1400}


@pytest.mark.parametrize(
    ("buttons", "call"),
    [("on place:6", True), ("off place:6", False), ("on place:6, auto place:6", None)],
)
def test_a_bet_is_called_on_or_off_or_left_to_the_puck(buttons, call):
    assert tap(typed(), f"spot place:6, {buttons}").table.bet_on("place:6").call is call


def test_a_2_is_a_point_in_the_rounds_of_a_crapless_table():
    (played,) = tap(typed(crapless=True), "11").seat.record.rounds(True)
    assert played.verdict is Verdict.POINT_SET


def test_the_record_counts_rounds_shooters_and_hands(script):
    script("34 22 55 22 45 34 11")
    game = Game.start(Table(), KEYS)
    for _ in range(7):
        game = game.roll(KEYS)
    record = game.seat.record
    assert (record.wins, record.losses, record.shooters, record.longest_hand) == (2, 2, 2, 6)
    assert [len(played.entries) for played in record.rounds(False)] == [1, 2, 3, 1]


def test_the_chart_thins_and_stays_true():
    game, funds = Game.start(Table(), KEYS), [1_000_000]
    for _ in range(500):
        game = betting(game, "field", 100).roll(KEYS)
        funds.append(game.table.funds)
        assert list(game.seat.record.chart) == funds[:: game.seat.record.stride]
    assert CHART_LENGTH // 2 <= len(game.seat.record.chart) <= CHART_LENGTH


def test_an_id_outlasts_the_dice_and_is_never_another_games():
    game = Game.start(Table(), KEYS).with_phrase("mine")
    anew = game.start_next_game(Table(), KEYS)
    assert (anew.dice, anew.id == game.id) == (game.dice, False)
    later = game.with_usable_dice(["other"]).roll(["other"]).cash_out(["other"])
    assert (later.id, later.dice.id == game.dice.id) == (game.id, False)


def test_rolls_of_replaced_dice_begin_on_the_point_that_was_on(script):
    script("22")
    game = Game.start(Table(), KEYS).roll(KEYS).with_usable_dice(["other"]).roll(["other"])
    assert roll_lines(game, ["other"]) == ["Starting point: 4", "2,2"]


def test_roll_dice_prints_and_returns(capsys):
    assert ProjCraps(Loaded("36")).roll_dice() == 9
    assert capsys.readouterr().out == "You rolled a 3 and a 6 for a total of 9\n"


@pytest.mark.parametrize(
    ("typed", "dice", "message"),
    [
        (["100", "", "-1"], "34", "You leave with $10,100."),
        (["ten", "20000", "$1,000", "", "", "-7"], "36 34", "You leave with $9,000."),
        (["10000", ""], "11", "out of money"),
        (["100", "", EOFError], "36 22 45", "You leave with $10,100."),
        (["100", "", KeyboardInterrupt], "36 22 34", "You leave with $9,900."),
        ([KeyboardInterrupt], "", "You leave with $10,000."),
    ],
)
def test_the_terminal_game(monkeypatch, capsys, typed, dice, message):
    lines = iter(typed)

    def answer(prompt):
        line = next(lines)
        if isinstance(line, str):
            return line
        raise line

    monkeypatch.setattr("builtins.input", answer)
    ProjCraps(Loaded(dice)).control()
    assert message in capsys.readouterr().out
