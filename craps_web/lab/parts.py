"""A strategy cut into parts that touch one another only through the dice and the bankroll.

Six numbers, each pressed in five steps, have over 100,000 states together and 35 each.
"""

from typing import NamedTuple

from ..engine.spots import SPOTS
from ..strategy.model import BetLine, WhenLine
from ..strategy.numbers import Number
from ..strategy.player import StrategyPlayer


class Part(NamedTuple):
    #: Follows the lines for the part's own bets, and for any others that those lines watch.
    player: StrategyPlayer
    #: The spots whose money it counts. Every spot belongs to one part.
    spots: frozenset[str]


def root(name: str) -> str:
    """The spot where a bet here began: odds and travelled come bets go with it."""
    spot = SPOTS[SPOTS[name].behind or name]
    return spot.family if spot.has_travelled else spot.name


def parts_of(player: StrategyPlayer) -> list[Part]:
    needed = {bet: _lines_behind(bet, player) for bet in dict.fromkeys(map(root, player.spots))}
    widest_first = sorted(needed.values(), key=len, reverse=True)
    owners: dict[frozenset[BetLine | WhenLine], list[str]] = {}
    for bet, lines in needed.items():
        owners.setdefault(next(wide for wide in widest_first if lines <= wide), []).append(bet)
    return [
        Part(
            StrategyPlayer(
                player.strategy,
                [line for line in player.bets if line in lines],
                [line for line in player.whens if line in lines],
            ),
            frozenset(name for name in SPOTS if root(name) in bets),
        )
        for lines, bets in owners.items()
    ]


def _lines_behind(bet: str, player: StrategyPlayer) -> frozenset[BetLine | WhenLine]:
    """Every line that bears on what is staked on this bet."""
    lines: list[BetLine | WhenLine] = []
    spots, numbers = {bet}, set[Number]()
    while True:
        found = len(lines)
        lines = [line for line in player.bets if root(line.spot) in spots]
        for when in player.whens:
            if any(change.counter in numbers for change in when.changes):
                lines.append(when)
                spots.update(map(root, when.event.spots))
        if len(lines) == found:
            return frozenset(lines)
        numbers.update(number for line in lines for number in line.numbers)
        for number in numbers:
            spots.update(map(root, number.measure.watches(number, player.spots)))
