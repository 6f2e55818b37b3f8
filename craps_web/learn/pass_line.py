"""From the 36 rolls to the pass line's chance, in exact fractions, by the engine's rule."""

from fractions import Fraction
from typing import NamedTuple

from ..engine.dice import ROLLS, TOTALS, WAYS
from ..engine.line import POINTS, Verdict, decide
from ..engine.odds import Odds
from ..engine.paytables import number_odds
from ..engine.spots import SPOTS


def ways(verdict: Verdict, point: int | None = None) -> int:
    return sum(WAYS[total] for total in TOTALS if decide(point, total)[0] is verdict)


class PointChances(NamedTuple):
    number: int
    #: The rolls that make it, and those that end the round.
    made_by: int
    ended_by: int
    odds: Odds

    @property
    def chance_made(self) -> Fraction:
        return Fraction(self.made_by, self.ended_by)

    @property
    def chance_set_and_made(self) -> Fraction:
        return Fraction(WAYS[self.number], len(ROLLS)) * self.chance_made

    @property
    def odds_win(self) -> Fraction:
        """What a dollar of odds wins on average."""
        return self.chance_made * Fraction(*self.odds)


def points() -> list[PointChances]:
    return [
        PointChances(
            number,
            made := ways(Verdict.POINT_MADE, number),
            made + ways(Verdict.SEVEN_OUT, number),
            number_odds(SPOTS["pass_odds"], number),
        )
        for number in POINTS
    ]


def chance_of_natural() -> Fraction:
    return Fraction(ways(Verdict.NATURAL), len(ROLLS))


def chance_of_winning() -> Fraction:
    return chance_of_natural() + sum(point.chance_set_and_made for point in points())


def rolls_per_round() -> Fraction:
    """The come-out, and then a wait for one of the rolls that end the round."""
    return 1 + sum((Fraction(WAYS[p.number], p.ended_by) for p in points()), Fraction(0))
