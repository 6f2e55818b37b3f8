"""A dealer's calls, the offers after a roll, Repeat, and what the live region says."""

import random
from contextlib import suppress
from itertools import chain

import pytest

from craps_web import House, RuleError, Table
from craps_web.engine.dice import ROLLS
from craps_web.engine.legality import why_closed
from craps_web.engine.spots import SPOTS
from craps_web.game import call_list, storage
from craps_web.game.actions import GameAction
from craps_web.game.betting import change_bets
from craps_web.game.call_words import parse_call
from craps_web.game.rewind import take_back, with_undo_point
from craps_web.game.seat import Seat
from craps_web.strategy.bet_words import words_for
from tests.sharing import table_of
from tests.support import roll_of, stakes


def after(steps, seat=None, **house):
    """Return the seat after steps such as "$10 on pass; 22; full odds". Two digits are a roll."""
    seat = seat or Seat.start(Table(house=House(**house)))
    for step in filter(None, map(str.strip, steps.split(";"))):
        if step.isdigit():
            seat = with_undo_point(seat, seat.after_roll(roll_of(step)))
        else:
            seat = change_bets(seat, parse_call(step), "")
    return seat


def bets(seat):
    return ", ".join(f"{words_for(spot)} ${stake}" for spot, stake in stakes(seat.table).items())


@pytest.mark.parametrize(
    ("steps", "reason"), [("", "make a bet and roll first"), ("$10 on pass; 22", "bets are up")]
)
def test_repeat_says_why_it_has_nothing_to_put_back(steps, reason):
    with pytest.raises(RuleError, match=reason):
        after(f"{steps}; repeat")


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ("$12 on 6, 8; $6 on 6", "6 $18, 8 $12"),
        ("$22 inside; 22 Inside.", "5 $10, 6 $12, 8 $12, 9 $10"),
        ("33; $52 across", "4 $10, 5 $10, 8 $12, 9 $10, 10 $10"),
        ("10 on the don’t pass; 22; 2x odds", "don't pass $10, odds on don't pass $20"),
        ("$10 on pass; 22; take $15 odds; take down odds", "pass $10"),
        ("22; $5 on come; 33; full odds on come", "come 6 $5, odds on come 6 $25"),
        ("22; $12 on 6; 33; press 6", "6 $24"),
        ("22; $30 on 6; 33; press 6; press 6", "6 $120"),
        ("22; $25 on buy 10; 55; press 10", "buy 10 $73"),
        ("22; $10 on 5; 23; press the 5 to $25", "5 $25"),
        ("22; $10 on 5; 33; press inside", "5 $20"),
        ("$5 on field; 11; press field", "field $15"),
        ("$12 on 8; move the 8 to the 5", "5 $10"),
        ("$44 inside; take down 6; 8, 9 down", "5 $10"),
        (
            "22; $5 on come; 33; full odds; $6 on 8; $20 on buy 4; $1 on hard 8; place bets down",
            "come 6 $5, odds on come 6 $25, hard 8 $1",
        ),
    ],
)
def test_what_the_dealer_does(steps, expected):
    assert bets(after(steps)) == expected


@pytest.mark.parametrize(
    ("calls", "point_on", "come_out"),
    [("bets off", 0, 0), ("bets off; bets on", 3, 0), ("bets working", 3, 3)],
)
def test_which_bets_work_after_each_call(calls, point_on, come_out):
    seat = after(f"22; $6 on 6; $20 on buy 6; $1 on hard 6; {calls}")
    assert len(after("33", seat).last_wins()) == point_on
    assert len(after("22; 33", seat).last_wins()) == come_out


@pytest.mark.parametrize("crapless", [False, True])
def test_any_bet_can_be_made_in_words(crapless):
    for start in ("", "$5 on pass; 22; $5 on come; 33"):
        seat = after(start, crapless=crapless, put_bets=True)
        for spot in SPOTS.values():
            if not why_closed(seat.table, spot):
                words = f"$5 {'' if spot.behind else 'on '}{words_for(spot.name)}"
                table = after(words, seat).table
                assert table == seat.table.bet(spot.name, 500), words


@pytest.mark.parametrize("seed", range(4))
def test_each_listed_call_and_offer_can_be_made_and_costs_what_it_says(seed):
    rand = random.Random(seed)
    house = House(crapless=seed == 1, commission="up_front", minimum=500, maximum=20_000)
    seat = Seat.start(Table(60_000, house))
    for _ in range(40):
        for spot in rand.sample(list(SPOTS), 4) + ["pass", "come", "dont_come"][: seed + 1]:
            with suppress(RuleError):
                seat = seat.with_table(seat.table.bet(spot, rand.randint(5, 13) * 100))
        seat = seat.after_roll(rand.choice(ROLLS))
        results = []
        for listed in chain(*call_list.possible_calls(seat, seat.repeat_cost()).values()):
            if parse_call(listed.words) is not GameAction.UNDO:
                results.append(made := after(listed.words, seat))
                assert made.undo().table == seat.table, listed
                assert max(seat.table.bankroll - made.table.bankroll, 0) == max(listed.cost, 0)
        for offer in filter(None, call_list.offers(seat)):
            with pytest.raises(RuleError):
                after(offer.words, made := after(offer.words, seat))
            assert made.table != seat.table
        seat = rand.choice(results or [seat])
        assert storage.decode_seat(storage.encode_seat(seat)).usual_bets == seat.usual_bets


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ("$10 on pass; 11; 34; 56; repeat", "pass $10"),
        ("$10 on don't pass; 34; 34; repeat", "don't pass $10"),
        (
            "$10 on pass; 11; $5 on don't pass; $5 on field; 66; $5 on pass; repeat",
            "pass $5, field $5",
        ),
        ("$10 on pass; 22; $20 odds; 22; $25 on pass; 33; repeat", "pass $25, odds on pass $50"),
        ("$10 on pass; 22; full odds; 22; repeat; 33; 11; repeat", "pass $10, odds on pass $50"),
        ("22; $12 on 6; $1 on hard 8; 33; press 6; 11; 34; repeat", "6 $12, hard 8 $1"),
        ("22; $12 on 6; 34; 34; 22; 34; repeat", "6 $12"),
        ("22; $12 on 6; 34; 22; $5 on 5; 34; repeat", "5 $5"),
        ("22; $12 on 6, 8; 11; take down 8; 11; 34; repeat", "6 $12"),
        ("22; $12 on 6; 33; press 6; 11; place bets down; 11; 34; repeat", "6 $12"),
        ("22; $6 on 6; $1 on hard 8; 11; place bets down; 34; repeat", "6 $6, hard 8 $1"),
        ("22; $6 on 6; 34; $1 on hard 8; 22; 34; repeat", "hard 8 $1"),
        ("22; $12 on 6; $40 on lay 10; 34; 11; repeat", "6 $12, lay 10 $40"),
        ("22; $12 on 6; 34; $6 on 6; $5 on field; 11; repeat", "6 $6, field $5"),
        ("22; $2 on hard 8; $5 on come; 35; repeat", "come $5, come 8 $5, hard 8 $2"),
    ],
)
def test_what_repeat_puts_back(steps, expected):
    assert bets(after(steps)) == expected


@pytest.mark.parametrize(
    "steps",
    [
        "$10 on pass; 22; full odds; 22; repeat; 33; 33; repeat; 44",
        "22; $12 on 6; 34; 22; $5 on 5; 11",
        "$10 on pass; 11; $10 on don't pass",
        "22; $12 on 6, 8; 34; repeat; 33; move 6 to 5",
    ],
)
def test_repeat_forgets_what_the_player_has_given_up(steps):
    assert after(steps).bets_to_repeat() == {}


def test_taking_a_roll_back_restores_what_repeat_remembers():
    seat = after("22; $12 on 6; 34; 22; $5 on 5")
    stored = storage.decode_seat(storage.encode_seat(after("34", seat)))
    assert take_back(stored).undo().bets_to_repeat() == {"place:6": 1200}


def test_a_seat_from_before_repeat_remembered_repeats_its_last_roll():
    data = storage.encode_seat(after("$10 on pass; 22; $12 on 6; 34"))
    del data["usual"], data["past_usual"]
    assert bets(after("repeat", storage.decode_seat(data))) == "pass $10, 6 $12"


def offers(page):
    return [offer.get_text(strip=True) for offer in page.soup.select("#offers > *")]


def test_the_offer_of_odds_is_for_the_new_point_alone():
    seat = after("$10 on pass; 22; 2x odds; $10 on come; 33")
    ((text, words),) = call_list.offers(seat)
    assert (text, stakes(after(words, seat).table)["pass_odds"]) == ("Take $50 odds", 20)


def test_a_whole_hand_by_ear_and_by_offer(player, script):
    script("44 24 45 11 34")
    player.open("/table")

    def heard(*calls):
        return player.say(*calls).text("#announcement")

    assert heard("$10 on pass") == "Now Pass line $10. In hand $9,990."
    assert heard("$12 on 6, 8", "roll") == (
        "4 and 4. Eight the hard way. Mark the 8. Place 8 was off. In hand $9,966. "
        "Key D: Take $50 odds. Key S: Move 8 to 5 for $10."
    )
    assert offers(player.tap("call full odds on pass")) == ["", "Move 8 to 5 for $10"]
    assert offers(player.tap("call move 8 to 5")) == []
    assert heard("$5 on field", "$10 on come", "roll") == (
        "2 and 4. Easy six. The point is 8. Come moves to the 6. Place 6 wins $14. "
        "Field loses $5. In hand $9,917. Key D: Take $50 odds. Key S: Press the 6 to $24."
    )
    assert heard("press 6") == "Now Place 6 $24. In hand $9,905. Key D: Take $50 odds."
    assert heard("undo").startswith("Undone. On the table $92. In hand $9,917.")
    assert heard("roll") == "4 and 5. Nine. The point is 8. In hand $9,917."
    assert heard("bets off") == "Now Place 5 off and Place 6 off. In hand $9,917."
    assert heard("bets on", "roll", "roll") == (
        "3 and 4. Seven out! New shooter. Pass line loses $10. Pass odds loses $50. "
        "Come 6 loses $10. Place 5 loses $10. Place 6 loses $12. In hand $9,917. "
        "A new round: make a line bet or tap Repeat, then roll."
    )
    assert player.page.text("#repeat") == "Repeat $32"
    assert len(player.page.soup.select("#main [role=status], #main [aria-live]")) == 1
    assert player.tap("cash-out").text("#announcement") == "Leave the game for good, with $9,917?"
    assert "game is over" in player.submit("#leave-form", do="leave").text("#announcement")


@pytest.mark.parametrize(
    ("text", "cause", "closest"),
    [
        ("pres 6", "does not know", "press 6"),
        ("take down all", "all bets down", None),
        ("5 on 12", "prop 12", None),
        ("6", "does not know", "$12 on 6"),
        ("hard eight", "does not know", "$10 on hard 8"),
        ("$10 on 6 while point is on", "only a strategy", None),
        ("2 units on 6", "in dollars", None),
        ("$50 inside", "Try $44 or $66", None),
        ("move 6 to 7", "no bet “7”", None),
        ("take down 9", "no bet on Place 9", None),
        ("<b>" * 40, "at most 100", None),
        ("", "Type a call", None),
    ],
)
def test_a_call_that_is_not_certain_changes_nothing_and_keeps_its_text(
    player, text, cause, closest
):
    player.open("/table")
    player.say("$12 on 6")
    cookie, page = player.cookie, player.say(text)
    assert (page.status, cause in page.alert, player.cookie) == (422, True, cookie), page.alert
    assert ("#dealer[open]" in page, page["#call[aria-invalid]"]["value"]) == (True, text)
    if closest:
        assert page.soup.select_one("#closest button")["value"] == f"call {closest}"


def test_a_call_keeps_the_chosen_chip_and_offers_a_proper_stake(player):
    player.open("/table")
    player.tap("spot field", chip="25")
    page = player.say("$10 on 6")
    assert (page.fields("#table-form")["chip"], page.text("#proper")) == (["25"], "Make it $12")


def test_commission_paid_up_front_is_in_every_sum(player, script):
    script("22")
    player.open("/new")
    player.submit("#new-game-form", commission="up_front")
    page = player.say("$40 on lay 4", "bets off")
    assert ("$40 plus $1 commission" in page.text("#bets"), page.text("#on-table")) == (True, "$41")
    assert player.say("roll").text("#repeat") == "Repeat $41"


def test_the_advice_names_repeat_only_if_it_would_work(player, script):
    script("11")
    player.open("/table")
    assert "Repeat" not in player.say("$6 on 6", "roll").text("#advice")


def test_locked_bets_are_listed_last(player, script):
    script("22")
    player.open("/table")
    rows = player.say("$5 on pass", "roll", "$6 on 6").soup.select("#bets li")
    assert [row["id"] for row in rows] == ["bet-spot-place-6", "bet-spot-pass"]


def test_calls_and_offers_work_at_a_shared_table(make_app):
    ann, bo = table_of(make_app())
    bo.say("$10 on pass", "$12 on 8")
    ann.throw("22 35")
    assert "Place 8 wins $14" in bo.look().text("#announcement")
    assert bo.tap("call press 8 to $24").text("#on-table") == "$34"
    assert bo.say("roll").status == 422
