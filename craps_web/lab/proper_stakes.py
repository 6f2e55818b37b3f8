"""Lists a strategy's stakes at one table, and makes them proper: paid in whole dollars.

A casino rounds a payout down to the dollar, so $15 of odds on the 5 wins $22 and not $22.50. The
planner never suggests such a stake.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from math import lcm
from typing import NamedTuple

from ..engine.house import House
from ..engine.money import DOLLAR, MAX_BANKROLL, round_down
from ..engine.paytables import commission, odds_cap, proper_step
from ..engine.spots import SPOTS, Bet, Spot
from ..engine.table import Table
from ..strategy.model import Strategy
from ..strategy.player import StrategyPlayer, apply_orders, player_for
from ..strategy.reading import parse

#: The words of the strategy language for each bet that takes odds.
_FLAT_BET_WORDS = {
    "pass": "pass",
    "dont_pass": "don't pass",
    "come": "come",
    "dont_come": "don't come",
}


class Stakes(NamedTuple):
    """What a strategy bets on one spot. Odds have one of these for each point."""

    spot: Spot
    #: The stake in cents at each step of the strategy's list of amounts.
    amounts: tuple[int, ...]
    #: For odds only: the point, and the cents on the flat bet.
    point: int | None = None
    flat_stake: int = 0

    @property
    def flat_spot(self) -> Spot:
        """For odds, the spot on which their flat bet was first made, such as Come."""
        return SPOTS[SPOTS[self.spot.behind or self.spot.name].family]

    @property
    def is_proper(self) -> bool:
        return not any(cents % proper_step(self.spot, self.point) for cents in self.amounts)

    def commissions(self, house: House) -> list[int]:
        return [commission(Bet(self.spot.name, cents), house) for cents in self.amounts]


def stakes_of(strategy: Strategy, house: House, unit: int) -> list[Stakes]:
    """Return the stakes of the strategy's bets, and then those of its odds.

    Odds are those behind the flat bet's largest stake. Raises StrategyError if the strategy does
    not fit the table.
    """
    player = player_for(strategy, house, unit)
    bets = [
        Stakes(SPOTS[line.spot], tuple(amount.cents for amount in line.amounts))
        for line in player.bets
        if not SPOTS[line.spot].behind
    ]
    return [*bets, *_odds_stakes(player, house, bets)]


def _odds_stakes(player: StrategyPlayer, house: House, bets: list[Stakes]) -> Iterator[Stakes]:
    largest_stake = {bet.spot.name: max(bet.amounts) for bet in bets}
    for spot in (SPOTS[name] for name in player.spots):
        if not spot.behind:
            continue
        flat = Bet(spot.behind, largest_stake[SPOTS[spot.behind].family])
        for point in [spot.number] if spot.number else house.points:
            table = Table(MAX_BANKROLL, house, point, (flat,))
            orders = [each for each in player.orders(table, player.start) if each.spot == spot.name]
            yield Stakes(spot, (apply_orders(table, orders).stake(spot.name),), point, flat.stake)


def pay_whole_dollars(stakes: list[Stakes], house: House) -> bool:
    """Return whether every win is whole dollars, after any commission, with nothing rounded off."""
    return all(
        each.is_proper and not any(cents % DOLLAR for cents in each.commissions(house))
        for each in stakes
    )


def with_proper_odds(strategy: Strategy, house: House, unit: int) -> Strategy:
    """Return the strategy with extra sentences that round its odds, or unchanged if none need it.

    Raises StrategyError if the strategy does not fit the table.
    """
    odds = [each for each in stakes_of(strategy, house, unit) if each.point]
    points_by_bet: dict[tuple[Spot, int], list[int | None]] = defaultdict(list)
    for each in odds:
        stake = _nearest_proper_odds(each, odds, house)
        if stake != each.amounts[0]:
            points_by_bet[each.flat_spot, stake].append(each.point)
    if not points_by_bet:
        return strategy
    sentences = [strategy.text]
    for (flat_spot, stake), points in points_by_bet.items():
        amount = f"${stake // DOLLAR}" if stake else "0x"
        numbers = ", ".join(map(str, points))
        words = _FLAT_BET_WORDS[flat_spot.name]
        sentences.append(f"bet {amount} odds on {words} while it is {numbers}")
    return replace(parse("\n".join(sentences), strategy.name), about=strategy.about)


def points_by_odds(strategy: Strategy, house: House, unit: int) -> dict[int, list[int]]:
    """Return each stake of the strategy's odds in cents, smallest first, with its points."""
    points: dict[int, set[int]] = defaultdict(set)
    for each in stakes_of(strategy, house, unit):
        if each.point:
            points[each.amounts[0]].add(each.point)
    return {stake: sorted(points[stake]) for stake in sorted(points)}


def _nearest_proper_odds(odds: Stakes, all_odds: list[Stakes], house: House) -> int:
    """Return the nearest proper stake within the table's cap. A tie goes up."""
    assert odds.point
    step = proper_step(odds.spot, odds.point)
    # A player who lays the same odds against every point wants one amount that suits them all.
    if odds.spot.dont and len({each.amounts for each in all_odds}) == 1:
        step = lcm(*(proper_step(each.spot, each.point) for each in all_odds))
    nearest = max(round_down(odds.amounts[0] + step // 2, step), step)
    cap = odds_cap(odds.spot, odds.flat_stake, odds.point, house)
    return nearest if nearest <= cap else round_down(cap, proper_step(odds.spot, odds.point))
