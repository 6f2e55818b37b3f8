"""Simulated pass line rounds, each of which prints as one line of text."""

import random
from collections.abc import Iterator
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from ..engine.dice import ROLLS, Roll
from ..engine.edges import edge
from ..engine.house import House
from ..engine.line import decide


class PrintedRound(NamedTuple):
    rolls: list[Roll]
    won: bool

    def __str__(self) -> str:
        """Format the round, as in "[4,2] point=6 [6,2][5,4][1,5] 6 you win"."""
        come_out, *later_rolls = self.rolls
        text = f"[{come_out}]"
        if later_rolls:
            text += f" point={come_out.total} " + "".join([f"[{roll}]" for roll in later_rolls])
        return f"{text} {self.rolls[-1].total} you {'win' if self.won else 'lose'}"


def throw(rand: random.Random) -> Roll:
    """Throw two dice. Seeded results depend on these two calls to `randint`, in this order."""
    first = rand.randint(1, 6)
    second = rand.randint(1, 6)
    # Looking the roll up is faster than creating and validating a new Roll.
    return ROLLS[(first - 1) * 6 + second - 1]


def play_round(rand: random.Random) -> PrintedRound:
    rolls = []
    point = None
    while True:
        rolls.append(throw(rand))
        verdict, point = decide(point, rolls[-1].total)
        if verdict.ends_round:
            return PrintedRound(rolls, verdict.won)


def play_rounds(count: int, seed: int | None) -> Iterator[PrintedRound]:
    """Play `count` rounds, one at a time. The same seed always gives the same rounds."""
    rand = random.Random(seed)
    return (play_round(rand) for _ in range(count))


def craps(rand: random.Random) -> bool:
    """Play one round with dice from `rand`, print it, and return whether it was won."""
    played = play_round(rand)
    print(played)
    return played.won


def win_chance() -> Fraction:
    """Return the exact chance of winning a round.

    The pass line pays even money, so its edge is the chance of losing minus the chance of winning.
    """
    return (1 - edge("pass", House())) / 2


def chance_of_straying(wins: int, rounds: int) -> float:
    """Return the chance that fair dice end at least as far from the expected wins as `wins` is.

    This is the two-sided binomial p-value, so it counts both too many wins and too few.
    """
    # SciPy is imported here because importing `craps_web` must not load NumPy.
    # bdtr(k, n, p) is the chance of at most k wins, and bdtrc is the chance of more than k.
    from scipy.special import bdtr, bdtrc

    chance = win_chance()
    expected = rounds * chance
    gap = abs(wins - expected)
    low, high = floor(expected - gap), ceil(expected + gap)
    below = bdtr(low, rounds, float(chance)) if low >= 0 else 0.0
    above = bdtrc(high - 1, rounds, float(chance)) if high <= rounds else 0.0
    return min(1.0, float(below + above))
