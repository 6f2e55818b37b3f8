"""The tables on the pocket card, which show proper stakes and what they win."""

from typing import NamedTuple

from ..engine.dice import WAYS
from ..engine.house import House
from ..engine.line import POINTS
from ..engine.money import round_down, round_up
from ..engine.odds import Odds
from ..engine.paytables import number_odds, odds_cap, proper_step
from ..engine.spots import SPOTS


class CardStake(NamedTuple):
    """A stake and its winnings, both in cents."""

    cents: int
    wins: int


class CardRow(NamedTuple):
    #: Two numbers that pay the same, such as 4 and 10.
    numbers: list[int]
    odds: Odds
    stakes: list[CardStake]


def rows(spot_pattern: str, house: House) -> list[CardRow]:
    """Return the rows for 6 and 8, 5 and 9, and 4 and 10, each with a small and a large stake.

    `spot_pattern` is "place:{}", "pass_odds" or "dont_pass_odds". The small stake is the first
    proper one from the table minimum up. The large stake is twice that for a place bet, and the
    largest proper stake that the house allows for odds.
    """
    card_rows = []
    for number in (6, 5, 4):
        spot = SPOTS[spot_pattern.format(number)]
        odds = number_odds(spot, number)
        step = proper_step(spot, number)
        small = round_up(house.minimum, step)
        if spot.behind:
            large = round_down(odds_cap(spot, house.minimum, number, house), step)
            small = min(small, large)
        else:
            large = 2 * small
        stakes = [CardStake(cents, odds.on(cents, house)) for cents in (small, large)]
        numbers = [point for point in POINTS if WAYS[point] == WAYS[number]]
        card_rows.append(CardRow(numbers, odds, stakes))
    return card_rows
