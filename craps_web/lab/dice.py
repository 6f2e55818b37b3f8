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
_ROWS_PER_BLOCK = 16
_MAX_DRAWS = 1 << 17
_SEVENS = [roll.index for roll in ROLLS if roll.total == 7]
_NON_SEVENS = [roll.index for roll in ROLLS if roll.total != 7]

DiceRow = NDArray[np.uint8]


def weights(rolls_per_seven: Fraction) -> Floats:
    """For each of a machine's columns. They add up to 36."""
    return np.array([float(weight(roll, rolls_per_seven)) for roll in ROLLS])


def chunks(plan: Plan) -> range:
    return range(-(-plan.sessions // CHUNK))


def sessions_in_chunk(plan: Plan, chunk: int) -> int:
    return min(CHUNK, plan.sessions - chunk * CHUNK)


def dice_rows(plan: Plan, chunk: int, day: int = 0) -> Iterator[DiceRow]:
    """Endless rows of dice, a column for each session of the chunk. All strategies face these."""
    bits = np.random.PCG64([abs(plan.seed), plan.seed < 0, chunk]).jumped(day)
    if plan.rolls_per_seven == FAIR:
        return _fair(bits, sessions_in_chunk(plan, chunk))
    return _biased(bits, sessions_in_chunk(plan, chunk), plan.rolls_per_seven)


def session_dice(plan: Plan, session: int, day: int = 0) -> Iterator[Roll]:
    chunk, column = divmod(session, CHUNK)
    return (ROLLS[row[column]] for row in dice_rows(plan, chunk, day))


def _fair(bits: np.random.PCG64, sessions: int) -> Iterator[DiceRow]:
    unused, roll_count = np.empty(0, dtype="<u2"), len(ROLLS)
    while True:
        wanted, block = _ROWS_PER_BLOCK * sessions, []
        while wanted:
            # Lemire's method, as Generator.integers had it when seeds were first shared: each 16
            # bits give a roll, but for the few values that would bias it. This is twice as fast.
            draws = min(wanted, _MAX_DRAWS)
            fresh = bits.random_raw(-((len(unused) - draws) // 4)).astype("<u8", copy=False)
            unused = (
                np.concatenate([unused, fresh.view("<u2")]) if len(unused) else fresh.view("<u2")
            )
            values, unused = unused[:draws], unused[draws:]
            # The same as some * 36 >> 16 without leaving 16 bits: one value in 4,096 is dropped.
            rolls = values - (values >> 12)
            rolls -= 1
            rolls //= 2**16 // roll_count
            block.append(
                rolls.astype(np.uint8)[values * np.uint16(roll_count) >= 2**16 % roll_count]
            )
            wanted -= len(block[-1])
        # Each block starts on a fresh 32 bits.
        unused = unused[len(unused) % 2 :]
        yield from np.concatenate(block).reshape(_ROWS_PER_BLOCK, sessions)


def _biased(bits: np.random.PCG64, sessions: int, rolls_per_seven: Fraction) -> Iterator[DiceRow]:
    """The size of 32 bits says whether a roll is a 7, and their remainder which roll it is."""
    rolls = np.array(_NON_SEVENS + _SEVENS * (len(_NON_SEVENS) // len(_SEVENS)), dtype=np.uint8)
    seven_threshold, non_sevens = np.uint32(2**32 // rolls_per_seven), np.uint32(len(_NON_SEVENS))
    while True:
        drawn = (
            bits.random_raw(_ROWS_PER_BLOCK // 2 * sessions).astype("<u8", copy=False).view("<u4")
        )
        yield from rolls.take(drawn % non_sevens + (drawn < seven_threshold) * non_sevens).reshape(
            -1, sessions
        )


def seven_out_counter(house: House) -> Machine:
    """The puck, as a machine that bets nothing and whose `wagered` is 1 for a seven-out.

    Only a seven-out leads to its last state.
    """
    points = [None, *house.points, None]
    next_state = np.full((START + len(points), len(ROLLS)), GONE)
    for state, point in enumerate(points, START):
        for roll in ROLLS:
            verdict, next_point = decide(point, roll.total, house.crapless)
            index = len(points) - 1 if verdict is Verdict.SEVEN_OUT else points.index(next_point)
            next_state[state, roll.index] = START + index
    is_seven_out, zeros = next_state == len(next_state) - 1, np.zeros_like(next_state)
    return Machine(
        next_state, zeros, is_seven_out.astype(np.int64), zeros[:, 0], zeros[:, 0] + GONE
    )
