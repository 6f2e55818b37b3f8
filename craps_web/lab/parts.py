"""Splits a strategy into parts that affect each other only through the dice and the bankroll.

Each part is tabulated separately, which needs far fewer states. For example, six place bets that
are each pressed in five steps have over 100,000 states together, but only 35 each.

Under `on any hit`, each number's stake depends on when the other numbers win, but not on how much
they win. So each number gets a part of its own, in which the other numbers are never pressed.
"""

from typing import NamedTuple

from ..engine.spots import SPOTS
from ..strategy.ladder import Ladder
from ..strategy.model import BetLine, WhenLine
from ..strategy.numbers import RESULT, Number
from ..strategy.player import StrategyPlayer

#: What decides the stake on a bet: some lines, and those of their ladders whose presses matter.
_Causes = frozenset[BetLine | WhenLine | Ladder]


class Part(NamedTuple):
    #: A player that follows the lines for this part's bets, and for any bets that those lines
    #: watch.
    player: StrategyPlayer
    #: The spots whose money this part counts. Every spot belongs to exactly one part.
    spots: frozenset[str]


def root_spot(name: str) -> str:
    """Return the spot where a bet began. Odds, and come bets on a number, map to their flat bet."""
    spot = SPOTS[SPOTS[name].behind or name]
    return spot.family if spot.has_traveled else spot.name


def parts_of(player: StrategyPlayer) -> list[Part]:
    """Split the strategy. A bet joins the largest part that has all the lines that affect it."""
    needed = {bet: _causes(bet, player) for bet in dict.fromkeys(map(root_spot, player.spots))}
    widest_first = sorted(needed.values(), key=len, reverse=True)
    bets_of_part: dict[_Causes, list[str]] = {}
    for bet, causes in needed.items():
        bets_of_part.setdefault(
            next(superset for superset in widest_first if causes <= superset), []
        ).append(bet)
    return [
        Part(
            StrategyPlayer(
                player.strategy,
                [_with_needed_presses(line, causes) for line in player.bets if line in causes],
                [line for line in player.whens if line in causes],
            ),
            frozenset(name for name in SPOTS if root_spot(name) in bets),
        )
        for causes, bets in bets_of_part.items()
    ]


def _with_needed_presses(line: BetLine, causes: _Causes) -> BetLine:
    if line.ladder and line.ladder not in causes:
        return line._replace(ladder=line.ladder.without_presses())
    return line


def _causes(bet: str, player: StrategyPlayer) -> _Causes:
    lines = _lines_affecting(bet, player)
    # Only "result" tells one bet how much another has won. The lab adds up the profits itself.
    uses_result = any(number.measure is RESULT for line in lines for number in line.numbers)
    ladders = {
        line.ladder
        for line in player.bets
        if line.ladder and line in lines and (uses_result or line.spot == bet)
    }
    return lines | ladders


def _lines_affecting(bet: str, player: StrategyPlayer) -> frozenset[BetLine | WhenLine]:
    """Return every line that affects the stake on this bet, directly or through other lines."""
    lines: list[BetLine | WhenLine] = []
    spots = {bet}
    numbers: set[Number] = set()
    while True:
        count_before = len(lines)
        lines = [line for line in player.bets if root_spot(line.spot) in spots]
        for when in player.whens:
            if any(change.counter in numbers for change in when.changes):
                lines.append(when)
                spots.update(map(root_spot, when.event.spots))
        if len(lines) == count_before:
            return frozenset(lines)
        numbers.update(number for line in lines for number in line.numbers)
        for number in numbers:
            spots.update(map(root_spot, number.measure.watches(number, player.spots)))
