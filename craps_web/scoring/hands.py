"""Each shooter's hand, and how rare a long one is."""

from collections import defaultdict
from typing import NamedTuple

from ..engine.dice import ROLLS, WAYS
from ..engine.line import Verdict, decide

#: Past this, a hand's chance is too small to be worth a figure.
_MAX_RATED_ROLLS = 300


class ShooterHand(NamedTuple):
    number: int
    #: Empty where the notes give no name.
    shooter: str
    rolls: int
    points_made: int
    sevens: int
    #: Wins minus losses.
    score: int
    has_ended: bool


def chance_of_lasting(rolls: int, crapless: bool = False) -> float:
    """That a shooter throws at least so many rolls, the seven-out among them."""
    chances: dict[int | None, float] = {None: 1}
    for _ in range(min(rolls, _MAX_RATED_ROLLS) - 1):
        before, chances = chances, defaultdict(float)
        for point, chance in before.items():
            for total, ways in WAYS.items():
                verdict, after = decide(point, total, crapless)
                if verdict is not Verdict.SEVEN_OUT:
                    chances[after] += chance * ways / len(ROLLS)
    return sum(chances.values())
