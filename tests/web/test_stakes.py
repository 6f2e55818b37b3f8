"""What the table says about a stake: its rounding, its commission, and the bets that it lacks."""

import re
from dataclasses import replace
from fractions import Fraction

import pytest

from craps_web import House, Table
from craps_web.engine.dice import DISTINCT_ROLLS
from craps_web.engine.settle import Fate, settle
from craps_web.engine.spots import SPOTS, Bet
from craps_web.web.play.cards import card
from tests.support import play


@pytest.mark.parametrize(
    ("steps", "rounding", "hint", "offer"),
    [
        ("bet place:6 10", "cent", "It pays $11.66, rounded down. $12 pays $14.", 1200),
        ("bet place:6 12", "dollar", None, None),
        ("bet place:5 3", "cent", None, None),
        ("bet place:5 3", "dollar", "It pays $4, rounded down. $5 pays $7.", 500),
        ("bet c_and_e 5", "dollar", None, None),
        ("bet horn 5", "dollar", "It pays $33 on 2 or 12, rounded down. $8 pays $54.", 800),
        (
            "bet buy:5 25",
            "dollar",
            "It nets $36, rounded down. $26 nets $38.",
            2600,
        ),
    ],
)
def test_an_improper_stake_is_explained(steps, rounding, hint, offer):
    table = play(steps, rounding=rounding)
    shown = card(table, table.bets[-1].spot)
    assert (shown.hint, shown.proper) == (hint, offer)


def test_the_hint_names_the_stake_that_the_player_can_afford():
    assert card(play("bet place:6 10", 1000), "place:6").hint.endswith("$6 pays $7.")
    assert card(play("bet place:6 5", 500), "place:6").hint.endswith("of $6 pay in full.")


def is_rounded(bet, house):
    """Return whether the engine pays this bet less than its odds on any roll."""
    results = (settle(bet, 5, roll, house) for roll in DISTINCT_ROLLS)
    return any(
        result.net + result.commission != bet.stake * Fraction(*result.odds)
        for result in results
        if result and result.fate is Fate.WON
    )


@pytest.mark.parametrize("rounding", ["cent", "dollar"])
def test_a_stake_is_offered_only_if_the_engine_rounds_the_payout(rounding):
    for name, spot in SPOTS.items():
        house = House(rounding=rounding)
        house = replace(house, crapless=not spot.offered_by(house))
        flat_bets = (Bet(spot.behind, 10_000),) if spot.behind else ()
        # No proper stake is above $6, so larger stakes only repeat these cases.
        for stake in range(100, 700, 100):
            bet = Bet(name, stake)
            shown = card(Table(100_000, house, 5, (*flat_bets, bet)), name)
            assert bool(shown.hint) == bool(shown.proper) == is_rounded(bet, house), bet
            assert not (shown.proper and is_rounded(Bet(name, shown.proper), house)), bet


def start(player, **rules):
    player.open("/new")
    return player.submit("#new-game-form", do="custom", **rules)


@pytest.mark.parametrize(
    ("commission", "words"), [("up_front", "$100 plus $5 commission"), ("on_win", "$100")]
)
def test_commission_paid_up_front_is_named_with_its_bet(player, commission, words):
    start(player, commission=commission)
    player.open("/table")
    page = player.tap("spot buy:4", chip="100")
    assert page["#spot-buy-4"]["aria-label"] == f"Buy 4, {words}, off"
    assert page.text(".card > b") == f"Buy 4: {words}, off."


def test_a_spots_name_says_what_it_holds_and_no_more(player, script):
    script("22 33 33")
    player.open("/table")
    page = player.tap("roll", "spot come", "spot place:6", "roll", chip="10")
    assert page["#spot-place-6"]["aria-label"] == "Place 6, $10"
    assert page["#spot-come_odds-6"]["aria-label"] == "Come 6 odds, none on a $10 bet"
    assert "#layout [title]" not in page
    assert "#layout h2" in page


@pytest.mark.parametrize("path", ["/table", "/rules", "/table/figures"])
def test_a_crapless_table_speaks_of_missing_bets_only_to_say_that_it_lacks_them(player, path):
    start(player, crapless="y")
    text = player.open(path).text("main")
    lacks = "no don't, lay, big or fire bets"
    assert lacks in text or path == "/table/figures"
    assert not re.findall(r"(?i)\b(?:don't|lay|big|fire)\b.{0,20}", text.replace(lacks, ""))


def test_a_new_game_says_what_a_crapless_table_lacks(player):
    assert "no don't, lay, big or fire bets" in player.open("/new").text("[value=crapless]")
