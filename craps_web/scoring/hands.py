"""A hand is one shooter's rolls, up to a seven-out. This module says how rare a long one is."""

from collections import defaultdict
from typing import NamedTuple

from ..engine.dice import ROLLS, WAYS
from ..engine.line import Verdict, decide

#: A longer hand is treated as this long, because its probability is already vanishingly small.
_MAX_RATED_ROLLS = 300


class ShooterHand(NamedTuple):
    #: The hand's position in the list, from 1.
    number: int
    #: The shooter's name, or "" if the list gives none. Two who shared it are "Ann and Bo".
    shooter: str
    rolls: int
    points_made: int
    sevens: int
    #: Wins minus losses.
    score: int
    #: False for a last hand that has not reached its seven-out.
    has_ended: bool


def chance_of_lasting(rolls: int, crapless: bool = False) -> float:
    """Return the probability that a hand has at least `rolls` rolls, counting the seven-out."""
    # The probability that the hand is still going, for each point. None is the come-out.
    chances: dict[int | None, float] = {None: 1}
    for _ in range(min(rolls, _MAX_RATED_ROLLS) - 1):
        previous = chances
        chances = defaultdict(float)
        for point, chance in previous.items():
            for total, ways in WAYS.items():
                verdict, next_point = decide(point, total, crapless)
                if verdict is not Verdict.SEVEN_OUT:
                    chances[next_point] += chance * ways / len(ROLLS)
    return sum(chances.values())
