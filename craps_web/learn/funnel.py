"""Data for the funnel chart, which compares a simulation's win rate with that of fair dice.

The funnel is the range in which at least 95% of runs lie. It narrows as more rounds are played.
"""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from ..classic.rounds import win_chance

_MAX_POINTS = 100
#: At most this share of runs is above the funnel, and at most this share is below it.
_EACH_TAIL = 0.025


class FunnelPoint(NamedTuple):
    """The wins after a number of rounds, and the fewest and most wins inside the funnel."""

    rounds: int
    wins: int
    fewest: int
    most: int

    @property
    def is_inside(self) -> bool:
        return self.fewest <= self.wins <= self.most


def funnel(won: Sequence[bool]) -> list[FunnelPoint]:
    """Return up to 100 evenly spaced points, given whether each round was won.

    The last point is always after the last round.
    """
    running_wins = list(accumulate(map(int, won)))
    round_counts = {ceil(len(won) * step / _MAX_POINTS) for step in range(1, _MAX_POINTS + 1)}
    return [
        FunnelPoint(
            rounds,
            wins=running_wins[rounds - 1],
            fewest=_binomial_quantile(rounds, _EACH_TAIL),
            most=_binomial_quantile(rounds, 1 - _EACH_TAIL),
        )
        for rounds in sorted(round_counts)
    ]


def _binomial_quantile(rounds: int, share: float) -> int:
    """Return the smallest count of wins that at least `share` of all runs do not exceed.

    This uses the exact binomial distribution, because the normal approximation is poor for few
    rounds.
    """
    from scipy.special import bdtr

    chance = float(win_chance())
    return bisect_left(range(rounds), share, key=lambda wins: float(bdtr(wins, rounds, chance)))
