"""A strategy at the table."""

import json
import random

import pytest

from craps_web import House, RuleError, Table
from craps_web.engine.presses import press_winnings
from craps_web.game import guide, storage
from craps_web.game.actions import parse_action
from craps_web.game.active_strategy import ActiveStrategy, Rehearsal
from craps_web.game.autoplay import autoplay
from craps_web.game.own_seat import apply_action
from craps_web.game.solo import Game
from craps_web.strategy.model import StrategyError
from craps_web.strategy.presets import preset
from craps_web.strategy.reading import parse
from craps_web.web.play.prompts import prompt
from tests.support import CASES, stakes

KEYS = ["key"]
SHARED = json.loads((CASES / "strategies.json").read_text("utf-8"))
SQUEEZE = preset("squeeze-play").text
STEPS = "bet $44 inside\non any hit of inside: go to $22, then repeat collect, full press"


def active(text, bankroll=10**9, own_dice=True, **house):
    game = Game.start(Table(bankroll, House(**house)), KEYS, own_dice)
    return game.with_seat(
        guide.set_strategy(game.seat, ActiveStrategy.start(parse(text), game.table.house))
    )


def follow(game):
    return game.with_seat(guide.follow(game.seat))


def tap(game, buttons, amount="10"):
    """Apply each action, and encode and decode the game in between. "34" is a typed roll."""
    for button in buttons.split(", "):
        button = f"throw {button[0]} {button[1]}" if button.isdigit() else button
        game = apply_action(game, parse_action(button), amount, KEYS)
        stored = storage.decode(json.loads(json.dumps(storage.encode(game))))
        assert stored == game
    return game


@pytest.mark.parametrize("case", SHARED["cases"], ids=lambda case: case["name"])
def test_following_a_strategy_gives_its_known_result(case):
    game = active("\n".join(case["text"]), minimum=case.get("minimum", 1) * 100)
    nets = {}
    for count, faces in enumerate(SHARED["dice"].split(), 1):
        game = apply_action(follow(game), parse_action(f"throw {faces[0]} {faces[1]}"), "", KEYS)
        nets[str(count)] = game.table.funds - game.seat.first_bankroll
    assert {count: nets[count] for count in case["net_cents"]} == case["net_cents"]


@pytest.mark.parametrize(
    ("text", "buttons", "sentence"),
    [
        (SQUEEZE, "hold", "My strategy: place $66 inside."),
        (SQUEEZE, "follow", "My strategy wants no change. Roll."),
        (SQUEEZE, "follow, 22, 45", "First hit: place the 4 and 10 for $10 each."),
        (SQUEEZE, "follow, 22, 45, follow, 45", "Second hit: press the inside to $88."),
        (SQUEEZE, "follow, 22, 34", "New shooter: place $66 inside."),
        (
            "bet $66, $88, $44 inside by hits",
            "follow, 22, 45, follow, 45",
            "Second hit: take the inside down to $44.",
        ),
        (STEPS, "follow, 22, 45", "Hit on the 9: take the inside down to $22."),
        (STEPS, "follow, 22, 45, follow, 45, 33", "Hit on the 6: press the 6 to $12."),
        (STEPS, "follow, 22, 45, follow, 45, 33, follow, 34", "New shooter: place $44 inside."),
        # The memory stops counting at the list's end, so a later hit is not called the first.
        (
            "bet $66, $44 inside by hits",
            "follow, 22, 45, 45",
            "My strategy: take the inside down to $44.",
        ),
        (
            "bet $64, nothing across by hits",
            "follow, 22, 45",
            "First hit: take the place bets down.",
        ),
        (
            "bet $10 on pass\nbet max odds on pass",
            "follow, 22",
            "The point is 4: take $30 in Pass odds.",
        ),
        (
            "bet $10 on don't pass\nbet max odds on don't pass",
            "follow, 22",
            "The point is 4: lay $60 in Don't pass odds.",
        ),
        (
            "bet $10, $20, $40 on field by own losses",
            "follow, 33, follow, 44",
            "Second loss in a row: bet $40 on the Field.",
        ),
        (
            "bet $10, $20, again on field by own losses",
            "follow, 33",
            "After the loss: bet $20 on the Field.",
        ),
        (
            "n runs from 1 to 3\nbet $5 times n on field\nwhen any roll: n goes up by 1",
            "33",
            "N is 2: bet $10 on the Field.",
        ),
        (
            "bet $12 on 6, 8 working",
            "hold",
            "My strategy: place the 6 and 8 for $12 each; call the 6 and 8 on.",
        ),
        (
            "bet $12 on 6, 8\npress 6, 8 fully up to $100",
            "follow, 22, 33",
            "Place 6 won: press the 6 to $24.",
        ),
        (
            "bet $12 on 6\ntake down 6 while profit at least $20",
            "follow, 22, 33, 33",
            "Profit is +$28: take the 6 down.",
        ),
        # A change in profit that crosses no threshold is not given as the reason.
        (
            "bet $12 on 6 while profit under $99 and hits under 1",
            "follow, 22, 33",
            "First hit: take the 6 down.",
        ),
        (
            "bet $12 on 6 while shooter profit under $10",
            "follow, 22, 33, follow, 34",
            "New shooter: place the 6 for $12.",
        ),
        (
            "bet $5 on field\ntake down field while last roll is 2, 12",
            "follow, 66, 23",
            "After the 5: bet $5 on the Field.",
        ),
        (
            "bet $10 on don't pass\ntake down don't pass while it is 6, 8",
            "follow, 33",
            "The point is 6: take Don't pass down.",
        ),
        (
            "bet $12 on 6\nbet $12 on 6 off after 1 hit",
            "follow, 22, 33",
            "First hit: call the 6 off.",
        ),
        (
            "bet $10 on pass with 10x odds",
            "follow, 22",
            "The point is 4: take $30 in Pass odds (trimmed to the table's cap).",
        ),
        ("bet $12 on 6", "follow, 22, off place:6", "The point is 4: call the 6 on."),
        ("bet $12 on 6 while rolls under 2", "follow, 22, 45", "Second roll: take the 6 down."),
    ],
)
def test_the_guide_speaks_as_a_player_would(text, buttons, sentence):
    assert prompt(tap(active(text), buttons).seat).sentence == sentence


def test_following_is_one_undo_step_and_twice_is_once():
    game = tap(active("bet $10 on come while bets on come under 1\nbet $44 inside"), "22")
    followed = tap(game, "follow")
    assert (len(followed.table.bets), tap(followed, "follow")) == (5, followed)
    assert tap(followed, "undo").table == game.table


def test_steps_are_rehearsed_and_go_back_with_a_roll():
    game = tap(active(STEPS), "follow, 22, 45, follow, 45")
    game = tap(game.with_seat(guide.rehearse(game.seat, True)), "33")
    assert tap(game, "press place:6, 11").seat.rehearsal == Rehearsal(right=2, rolls=2)
    assert tap(game, "11").seat.rehearsal.was_corrected
    assert not guide.wanted_bets(tap(game, "unthrow").seat).changes


def test_the_players_own_bets_are_left_alone_and_are_no_hits():
    game = tap(active("bet $12, nothing on 6 by hits"), "spot place:5, follow, 22, 23, follow")
    assert stakes(game.table) == {"place:5": 10, "place:6": 12}
    assert stakes(tap(game, "33, follow").table) == {"place:5": 10}


def test_profit_is_the_strategys_own_and_goes_back_with_a_roll():
    text = "n runs from 0 to 1\nbet $7 on 6 while profit under $10\nwhen field wins: n goes to 1"
    game = tap(active(text), "follow, spot field, 22, 33, 33")
    assert (game.seat.active_strategy.memory[0], stakes(follow(game).table)) == (1_632, {})
    game = tap(game, "unthrow")
    assert (game.seat.active_strategy.memory[0], stakes(follow(game).table)) == (
        816,
        {"place:6": 7},
    )


def test_a_full_press_is_what_the_felts_button_makes():
    game = tap(active("bet $10 on 6, buy 4\npress 6, buy 4 fully"), "follow, 55")
    for faces, spot in (("33", "place:6"), ("22", "buy:4")) * 3:
        game = tap(game, faces)
        by_hand = press_winnings(game.table, spot, game.seat.last_wins().get(spot))
        game = follow(game)
        assert game.table == by_hand


def test_a_bet_that_the_strategy_only_watches_counts():
    text = "n runs from 0 to 1\nbet nothing, $12 on 6 by n\nwhen field wins: n goes to 1"
    assert stakes(tap(active(text), "spot field, 22, follow").table) == {"place:6": 12}


def test_a_come_bet_that_has_traveled_is_still_the_strategys():
    text = """n runs from 0 to 99
    bet $15 on come
    bet $1 times n on field
    when any roll: n goes to result"""
    game = tap(active(text), "22, follow, 23, 23, follow")
    assert stakes(game.table) == {"come": 15, "field": 15}


def test_a_strategy_comes_to_a_new_game_from_its_start_with_its_unit():
    start = ActiveStrategy.start(parse("bet 1, 2 units on field by own losses"), House(), unit=700)
    game = Game.start(Table(), KEYS, True)
    old = tap(game.with_seat(guide.set_strategy(game.seat, start)), "follow, 34, follow")
    new = guide.follow(guide.carry_strategy_over(old.seat, game.seat))
    assert (stakes(old.table), stakes(new.table)) == ({"field": 14}, {"field": 7})


def test_a_dropped_strategy_leaves_its_bets_up():
    game = tap(active(SQUEEZE), "follow, 22, drop")
    assert (game.seat.active_strategy, game.table.on_table) == (None, 6600)
    assert tap(game, "unthrow").seat.active_strategy is None
    with pytest.raises(RuleError, match="follows no strategy"):
        tap(game, "follow")


def test_a_rehearsal_stops_wrong_bets_once_and_keeps_score(script):
    script("22 45 33 34")
    game = tap(active(SQUEEZE, own_dice=False), "rehearse")
    assert prompt(game.seat).changes == ()
    game = tap(game, "roll")
    assert (game.seat.record.rolls, prompt(game.seat).sentence) == (
        0,
        "Not quite. My strategy: place $66 inside.",
    )
    game = tap(game, "follow, roll")
    assert (game.seat.record.rolls, game.seat.active_strategy.rehearsal[:2]) == (1, (0, 1))
    game = tap(game, "roll, spot place:4, spot place:10, spot field, roll")
    assert (game.seat.record.rolls, game.seat.active_strategy.rehearsal[:2]) == (3, (2, 3))
    game = tap(game, "roll, roll")
    assert (game.seat.record.rolls, game.seat.active_strategy.rehearsal[:2]) == (4, (2, 4))


def test_asking_for_the_bets_in_a_rehearsal_is_a_miss():
    assert tap(active(SQUEEZE), "rehearse, follow, 22").seat.active_strategy.rehearsal[:2] == (
        0,
        1,
    )


def test_a_roll_that_the_money_does_not_cover_is_left_out_of_a_rehearsals_score():
    game = tap(active(SQUEEZE, bankroll=6_500), "rehearse, 22")
    assert (game.seat.record.rolls, game.seat.active_strategy.rehearsal[:2]) == (1, (0, 0))


def test_a_rehearsal_holds_typed_dice_and_loses_none():
    held = tap(active(SQUEEZE), "rehearse, 22")
    for button in ("45", "drop", "guide", "leave"):
        with pytest.raises(RuleError, match="2 and 2 is waiting"):
            tap(held, button)
    assert tap(held, "follow, roll").dice.log == bytes([7])
    assert tap(held, "unthrow, 45").dice.log == bytes([22])


def test_autoplay_plays_as_following_does_whole_or_paced():
    start = by_hand = paced = active(preset("three-point-molly").text, own_dice=False)
    for _ in range(30):
        by_hand = follow(by_hand).roll(KEYS)
    left = 30
    while left:
        paced, left = autoplay(paced, left, KEYS, paced=True)
    assert autoplay(start, 30, KEYS, paced=False) == (by_hand, 0) == (paced, 0)


def test_autoplay_ends_with_the_shooter_and_not_at_a_come_out_7(script):
    script("34 22 22 16 33 25 44")
    game, left = autoplay(active(SQUEEZE, own_dice=False), None, KEYS, paced=False)
    assert (game.seat.record.rolls, left) == (6, 0)


def test_autoplay_stops_when_the_money_runs_short(script):
    script("22 34")
    game, left = autoplay(active(SQUEEZE, 10_000, own_dice=False), 9, KEYS, paced=False)
    assert (game.table.bankroll, game.table.bets, left) == (3400, (), 7)
    with pytest.raises(RuleError, match=r"has run short\. That takes \$66"):
        autoplay(game, 1, KEYS, paced=False)


def test_a_strategy_too_long_to_carry_is_refused():
    comment = "# " + random.Random(1).randbytes(1000).hex()
    with pytest.raises(StrategyError, match="too long to use at the table"):
        active(f"{SQUEEZE}\n{comment}")
