"""Proper amounts and their payouts at a table with a given minimum."""

from typing import NamedTuple

from ..engine.dice import WAYS
from ..engine.house import House
from ..engine.line import POINTS
from ..engine.money import round_up
from ..engine.odds import Odds
from ..engine.paytables import number_odds, odds_cap, proper_step
from ..engine.spots import SPOTS


class CardStake(NamedTuple):
    cents: int
    wins: int


class CardRow(NamedTuple):
    #: Such as 4 and 10, which pay alike.
    numbers: list[int]
    odds: Odds
    stakes: list[CardStake]


def rows(spot_of: str, house: House) -> list[CardRow]:
    """`spot_of` is "place:{}", "pass_odds" or "dont_pass_odds"."""
    found = []
    for number in POINTS[: len(POINTS) // 2][::-1]:
        spot = SPOTS[spot_of.format(number)]
        odds, step = number_odds(spot, number), proper_step(spot, number)
        least = round_up(house.minimum, step)
        # Odds run from the least that is proper to the most that the house allows.
        most = (
            odds_cap(spot, house.minimum, number, house) // step * step
            if spot.behind
            else 2 * least
        )
        stakes = [CardStake(cents, odds.on(cents, house)) for cents in (min(least, most), most)]
        found.append(CardRow([n for n in POINTS if WAYS[n] == WAYS[number]], odds, stakes))
    return found
