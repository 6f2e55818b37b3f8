"""The steps from counting the 36 rolls to the pass line's chance of winning, as fractions."""

from fractions import Fraction
from typing import NamedTuple

from ..engine.dice import ROLLS, TOTALS, WAYS
from ..engine.line import POINTS, Verdict, decide
from ..engine.odds import Odds
from ..engine.paytables import number_odds
from ..engine.spots import SPOTS


def ways(verdict: Verdict, point: int | None = None) -> int:
    """Return how many of the 36 rolls have this verdict when the point is `point`."""
    return sum(WAYS[total] for total in TOTALS if decide(point, total)[0] is verdict)


class PointChances(NamedTuple):
    """The chances for one point, and the payout of odds on it."""

    number: int
    #: How many of the 36 rolls make the point.
    made_by: int
    #: How many of the 36 rolls end the round, by making the point or by being a 7.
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
        """The average winnings on $1 of odds, before the losses are subtracted."""
        return self.chance_made * Fraction(*self.odds)


def points() -> list[PointChances]:
    chances = []
    for number in POINTS:
        made_by = ways(Verdict.POINT_MADE, number)
        ended_by = made_by + ways(Verdict.SEVEN_OUT, number)
        odds = number_odds(SPOTS["pass_odds"], number)
        chances.append(PointChances(number, made_by, ended_by, odds))
    return chances


def chance_of_natural() -> Fraction:
    return Fraction(ways(Verdict.NATURAL), len(ROLLS))


def chance_of_winning() -> Fraction:
    return chance_of_natural() + sum(point.chance_set_and_made for point in points())


def rolls_per_round() -> Fraction:
    """Return the average number of rolls in a round, including the come-out."""
    rolls = Fraction(1)
    for point in points():
        chance_set = Fraction(WAYS[point.number], len(ROLLS))
        average_wait = Fraction(len(ROLLS), point.ended_by)
        rolls += chance_set * average_wait
    return rolls
