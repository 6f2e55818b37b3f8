"""The win rate as rounds go by, beside the range in which fair dice keep it."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from ..classic.rounds import win_chance

_MAX_POINTS, _EACH_TAIL = 100, 0.025


class FunnelPoint(NamedTuple):
    """After so many rounds: the wins, and the fewest and most of at least 95 runs in 100."""

    rounds: int
    wins: int
    fewest: int
    most: int

    @property
    def is_inside(self) -> bool:
        return self.fewest <= self.wins <= self.most


def funnel(won: Sequence[bool]) -> list[FunnelPoint]:
    """Up to 100 marks, evenly spread, the last after the last round."""
    so_far = list(accumulate(map(int, won)))
    places = sorted({-(-len(won) * mark // _MAX_POINTS) for mark in range(1, _MAX_POINTS + 1)})
    return [
        FunnelPoint(
            rounds,
            so_far[rounds - 1],
            _binomial_quantile(rounds, _EACH_TAIL),
            _binomial_quantile(rounds, 1 - _EACH_TAIL),
        )
        for rounds in places
    ]


def _binomial_quantile(rounds: int, share: float) -> int:
    """The binomial quantile. The normal curve would be wrong at the funnel's wide end."""
    from scipy.special import bdtr

    chance = float(win_chance())
    return bisect_left(range(rounds), share, key=lambda wins: float(bdtr(wins, rounds, chance)))
