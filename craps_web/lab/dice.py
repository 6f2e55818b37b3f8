"""The lab's dice, fair or not: a seed's throws, each roll's weight, and the count of shooters."""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from ..engine.dice import FAIR, ROLLS, Roll, weight
from ..engine.house import House
from ..engine.line import Verdict, decide
from .machine import GONE, START, Floats, Machine
from .plan import Plan

#: Sessions stepped together. With the seed, it fixes each session's dice.
CHUNK = 65_536
_ROWS_AT_ONCE = 16
_DRAWS_AT_ONCE = 1 << 17
_SEVENS = [roll.index for roll in ROLLS if roll.total == 7]
_OTHERS = [roll.index for roll in ROLLS if roll.total != 7]

Throws = NDArray[np.uint8]


def weights(rolls_per_seven: Fraction) -> Floats:
    """For each of a machine's columns. They add up to 36."""
    return np.array([float(weight(roll, rolls_per_seven)) for roll in ROLLS])


def chunks(plan: Plan) -> range:
    return range(-(-plan.sessions // CHUNK))


def sessions_in(plan: Plan, chunk: int) -> int:
    return min(CHUNK, plan.sessions - chunk * CHUNK)


def throws(plan: Plan, chunk: int, day: int = 0) -> Iterator[Throws]:
    """Endless rows of dice, a column for each session of the chunk. All strategies face these."""
    bits = np.random.PCG64([abs(plan.seed), plan.seed < 0, chunk]).jumped(day)
    if plan.rolls_per_seven == FAIR:
        return _fair(bits, sessions_in(plan, chunk))
    return _biased(bits, sessions_in(plan, chunk), plan.rolls_per_seven)


def session_dice(plan: Plan, session: int, day: int = 0) -> Iterator[Roll]:
    chunk, column = divmod(session, CHUNK)
    return (ROLLS[row[column]] for row in throws(plan, chunk, day))


def _fair(bits: np.random.PCG64, sessions: int) -> Iterator[Throws]:
    drawn, sides = np.empty(0, dtype="<u2"), len(ROLLS)
    while True:
        wanted, block = _ROWS_AT_ONCE * sessions, []
        while wanted:
            # Lemire's method, as Generator.integers had it when seeds were first shared: each 16
            # bits give a roll, but for the few values that would bias it. This is twice as fast.
            draws = min(wanted, _DRAWS_AT_ONCE)
            fresh = bits.random_raw(-((len(drawn) - draws) // 4)).astype("<u8", copy=False)
            drawn = np.concatenate([drawn, fresh.view("<u2")]) if len(drawn) else fresh.view("<u2")
            some, drawn = drawn[:draws], drawn[draws:]
            # The same as some * 36 >> 16 without leaving 16 bits: one value in 4,096 is dropped.
            rolls = some - (some >> 12)
            rolls -= 1
            rolls //= 2**16 // sides
            block.append(rolls.astype(np.uint8)[some * np.uint16(sides) >= 2**16 % sides])
            wanted -= len(block[-1])
        # Each block starts on a fresh 32 bits.
        drawn = drawn[len(drawn) % 2 :]
        yield from np.concatenate(block).reshape(_ROWS_AT_ONCE, sessions)


def _biased(bits: np.random.PCG64, sessions: int, rolls_per_seven: Fraction) -> Iterator[Throws]:
    """The size of 32 bits says whether a roll is a 7, and their remainder which roll it is."""
    rolls = np.array(_OTHERS + _SEVENS * (len(_OTHERS) // len(_SEVENS)), dtype=np.uint8)
    sevens, others = np.uint32(2**32 // rolls_per_seven), np.uint32(len(_OTHERS))
    while True:
        drawn = bits.random_raw(_ROWS_AT_ONCE // 2 * sessions).astype("<u8", copy=False).view("<u4")
        yield from rolls.take(drawn % others + (drawn < sevens) * others).reshape(-1, sessions)


def seven_out_counter(house: House) -> Machine:
    """The puck, as a machine that bets nothing and whose `wagered` is 1 for a seven-out.

    Only a seven-out leads to its last state.
    """
    pucks = [None, *house.points, None]
    following = np.full((START + len(pucks), len(ROLLS)), GONE)
    for state, point in enumerate(pucks, START):
        for roll in ROLLS:
            verdict, after = decide(point, roll.total, house.crapless)
            place = len(pucks) - 1 if verdict is Verdict.SEVEN_OUT else pucks.index(after)
            following[state, roll.index] = START + place
    is_out, nothing = following == len(following) - 1, np.zeros_like(following)
    return Machine(following, nothing, is_out.astype(np.int64), nothing[:, 0], nothing[:, 0] + GONE)
