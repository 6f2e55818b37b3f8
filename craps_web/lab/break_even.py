"""Finds how rare the 7 would have to be for each main bet to cost nothing."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, partial
from typing import NamedTuple

from ..engine.dice import FAIR, ROLLS, weight
from ..engine.edges import edge
from ..engine.house import House
from ..engine.paytables import odds_multiple
from ..engine.spots import SPOTS
from ..settings import MAX_ROLLS_PER_SEVEN, MIN_ROLLS_PER_SEVEN

_MAIN_BETS = {
    "pass": "Pass line or come",
    "dont_pass": "Don't pass or don't come",
    "place:6": "Place 6 or 8",
    "place:5": "Place 5 or 9",
    "place:4": "Place 4 or 10",
    "buy:4": "Buy 4 or 10",
    "field": "Field",
    "hard:6": "Hard 6 or 8",
    "hard:4": "Hard 4 or 10",
}
#: Results are shown to two decimals. Searching in half steps lets them be rounded correctly.
_SEARCH_STEP = Fraction(1, 200)


class BreakEvenRow(NamedTuple):
    label: str
    #: The player's average gain per dollar, on the dice that were asked about.
    gain: Fraction
    #: The rolls per seven, nearest to fair, at which the gain is 0. None if there is no such
    #: figure.
    breaks_even: Fraction | None

    @property
    def gain_text(self) -> str:
        return f"{float(self.gain):+.2%}".replace("-", "−")

    @property
    def break_even_text(self) -> str:
        return f"{float(self.breaks_even):.2f}" if self.breaks_even else "never"


def main_bets(house: House, rolls_per_seven: Fraction) -> list[BreakEvenRow]:
    """Return a row for each main bet that the house offers."""
    # The table limits do not change an edge, so they are reset to get more cache hits.
    house = replace(house, minimum=House().minimum, maximum=House().maximum)
    return [
        BreakEvenRow(label, -edge_at(rolls_per_seven), breaks_even)
        for label, edge_at, breaks_even in _main_bets(house)
    ]


@lru_cache(32)
def _main_bets(house: House) -> list[tuple[str, Callable[[Fraction], Fraction], Fraction | None]]:
    """Return each bet's label, its edge as a function of rolls per seven, and its break-even."""
    edges: dict[str, Callable[[Fraction], Fraction]] = {
        "Pass line with full odds": partial(_with_full_odds, house)
    }
    for name, label in _MAIN_BETS.items():
        if SPOTS[name].offered_by(house):
            edges[label] = partial(edge, name, house)
    return [(label, edge_at, _break_even_point(edge_at)) for label, edge_at in edges.items()]


def _with_full_odds(house: House, rolls_per_seven: Fraction) -> Fraction:
    """Return the edge of a pass line bet with full odds, over all the money that is staked."""
    loss = edge("pass", house, rolls_per_seven)
    staked = Fraction(1)
    for point in house.points:
        point_weight = sum(weight(roll, rolls_per_seven) for roll in ROLLS if roll.total == point)
        odds = odds_multiple(SPOTS["pass_odds"], point, house) * point_weight / len(ROLLS)
        loss += odds * edge(f"come_odds:{point}", house, rolls_per_seven)
        staked += odds
    return loss / staked


def _break_even_point(edge_at: Callable[[Fraction], Fraction]) -> Fraction | None:
    """Return the rolls per seven at which the edge reaches 0, to two decimals, or None.

    The search moves away from fair dice in strides of a half, in the direction in which the edge
    falls, and then bisects the last stride. It cannot bisect the whole range, because the edge of a
    line bet turns back when sevens are very common.
    """
    stride = Fraction(1, 2) if edge_at(FAIR + _SEARCH_STEP) < edge_at(FAIR) else Fraction(-1, 2)
    start = FAIR
    while MIN_ROLLS_PER_SEVEN <= start + stride <= MAX_ROLLS_PER_SEVEN:
        if edge_at(start + stride) <= 0:
            figures = [start + 2 * stride * _SEARCH_STEP * step for step in range(101)]
            first_gain = bisect_left(figures, True, key=lambda figure: edge_at(figure) <= 0)
            return figures[first_gain // 2 * 2]
        start += stride
    return None
