"""Pass-line rounds from a random generator, one printed line each."""

import random
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from ..engine.dice import ROLLS, Roll
from ..engine.edges import edge
from ..engine.house import House
from ..engine.line import decide


class PrintedRound(NamedTuple):
    rolls: list[Roll]
    won: bool

    def __str__(self) -> str:
        """[4,2] point=6 [6,2][5,4][1,5] 6 you win"""
        first, *rest = self.rolls
        chase = f" point={first.total} " + "".join([f"[{roll}]" for roll in rest]) if rest else ""
        return f"[{first}]{chase} {self.rolls[-1].total} you {'win' if self.won else 'lose'}"


def throw(rand: random.Random) -> Roll:
    return ROLLS[(rand.randint(1, 6) - 1) * 6 + rand.randint(1, 6) - 1]


def play_round(rand: random.Random) -> PrintedRound:
    rolls, point = [], None
    while True:
        rolls.append(throw(rand))
        verdict, point = decide(point, rolls[-1].total)
        if verdict.ends_round:
            return PrintedRound(rolls, verdict.won)


def play_rounds(count: int, seed: int | None) -> Iterator[PrintedRound]:
    rand = random.Random(seed)
    return (play_round(rand) for _ in range(count))


def craps(rand: random.Random) -> bool:
    """Play one round with dice from `rand`, print it, and return whether it was won."""
    played = play_round(rand)
    print(played)
    return played.won


def win_chance() -> Fraction:
    """The exact chance of winning a round, from the edge of a bet that pays even money."""
    return (1 - edge("pass", House())) / 2


def chance_of_straying(wins: int, rounds: int) -> float:
    """How often fair dice end at least this far from the expected wins, on either side."""
    from scipy.special import bdtr, bdtrc

    chance = win_chance()
    expected = rounds * chance
    gap = abs(wins - expected)
    low, high = (expected - gap) // 1, -(-(expected + gap) // 1)
    below = bdtr(low, rounds, float(chance)) if low >= 0 else 0.0
    above = bdtrc(high - 1, rounds, float(chance)) if high <= rounds else 0.0
    return min(1.0, float(below + above))
