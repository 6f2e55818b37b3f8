"""The lab's dice, fair or biased: the rolls of a seed, their weights, and a seven-out counter.

A roll is an index into `ROLLS`, from 0 to 35. Saved links depend on a seed always giving the same
rolls, so the way that random bits become rolls must not change.
"""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil

import numpy as np
from numpy.typing import NDArray

from ..engine.dice import FAIR, ROLLS, Roll, weight
from ..engine.house import House
from ..engine.line import Verdict, decide
from .machine import GONE, START, Floats, Machine
from .plan import Plan

#: The number of sessions that are played together. A session's dice depend on it, as well as on the
#: seed.
CHUNK = 65_536
_ROWS_PER_BLOCK = 16
_MAX_DRAWS = 1 << 17
_SEVENS = [roll.index for roll in ROLLS if roll.total == 7]
_NON_SEVENS = [roll.index for roll in ROLLS if roll.total != 7]

#: One roll for each session of a chunk.
DiceRow = NDArray[np.uint8]


def weights(rolls_per_seven: Fraction) -> Floats:
    """Return the weight of each of the 36 rolls. The weights add up to 36."""
    return np.array([float(weight(roll, rolls_per_seven)) for roll in ROLLS])


def chunks(plan: Plan) -> range:
    return range(ceil(plan.sessions / CHUNK))


def sessions_in_chunk(plan: Plan, chunk: int) -> int:
    return min(CHUNK, plan.sessions - chunk * CHUNK)


def dice_rows(plan: Plan, chunk: int, day: int = 0) -> Iterator[DiceRow]:
    """Yield endless rows of dice for one chunk and day. Every strategy gets the same rows."""
    bits = np.random.PCG64([abs(plan.seed), plan.seed < 0, chunk]).jumped(day)
    if plan.rolls_per_seven == FAIR:
        return _fair(bits, sessions_in_chunk(plan, chunk))
    return _biased(bits, sessions_in_chunk(plan, chunk), plan.rolls_per_seven)


def session_dice(plan: Plan, session: int, day: int = 0) -> Iterator[Roll]:
    """Yield the rolls that the sampler gives to one session on one day."""
    chunk, column = divmod(session, CHUNK)
    return (ROLLS[row[column]] for row in dice_rows(plan, chunk, day))


def _fair(bits: np.random.PCG64, sessions: int) -> Iterator[DiceRow]:
    """Yield rows of fair rolls, using Lemire's method.

    Each 16 random bits give one roll, except for the few values that would bias it, which are
    skipped. The rolls equal those that NumPy's `Generator.integers` gave when seeds were first
    shared, and this code is twice as fast.
    """
    unused = np.empty(0, dtype="<u2")
    roll_count = len(ROLLS)
    while True:
        wanted = _ROWS_PER_BLOCK * sessions
        block = []
        while wanted:
            # Each raw 64-bit word holds four 16-bit values.
            draws = min(wanted, _MAX_DRAWS)
            fresh = bits.random_raw(ceil((draws - len(unused)) / 4)).astype("<u8", copy=False)
            unused = (
                np.concatenate([unused, fresh.view("<u2")]) if len(unused) else fresh.view("<u2")
            )
            values, unused = unused[:draws], unused[draws:]
            # This computes `values * 36 >> 16` without overflowing 16 bits. One value in 4,096 is
            # then rejected.
            rolls = values - (values >> 12)
            rolls -= 1
            rolls //= 2**16 // roll_count
            block.append(
                rolls.astype(np.uint8)[values * np.uint16(roll_count) >= 2**16 % roll_count]
            )
            wanted -= len(block[-1])
        # Each block starts on a 32-bit boundary, as it did in NumPy.
        unused = unused[len(unused) % 2 :]
        yield from np.concatenate(block).reshape(_ROWS_PER_BLOCK, sessions)


def _biased(bits: np.random.PCG64, sessions: int, rolls_per_seven: Fraction) -> Iterator[DiceRow]:
    """Yield rows of rolls in which a 7 comes once in `rolls_per_seven`.

    Each roll takes 32 random bits. It is a 7 if their value is below a threshold. The value modulo
    30 then picks one of the 30 other rolls, or one of the six sevens, which are each listed five
    times.
    """
    rolls = np.array(_NON_SEVENS + _SEVENS * (len(_NON_SEVENS) // len(_SEVENS)), dtype=np.uint8)
    seven_threshold = np.uint32(2**32 // rolls_per_seven)
    non_sevens = np.uint32(len(_NON_SEVENS))
    while True:
        drawn = (
            bits.random_raw(_ROWS_PER_BLOCK // 2 * sessions).astype("<u8", copy=False).view("<u4")
        )
        yield from rolls.take(drawn % non_sevens + (drawn < seven_threshold) * non_sevens).reshape(
            -1, sessions
        )


def seven_out_counter(house: House) -> Machine:
    """Return a machine that only follows the point, and whose `wagered` is 1 for a seven-out.

    It has two come-out states. Only a seven-out leads to the second, which is its last state.
    """
    points = [None, *house.points, None]
    next_state = np.full((START + len(points), len(ROLLS)), GONE)
    for state, point in enumerate(points, START):
        for roll in ROLLS:
            verdict, next_point = decide(point, roll.total, house.crapless)
            index = len(points) - 1 if verdict is Verdict.SEVEN_OUT else points.index(next_point)
            next_state[state, roll.index] = START + index
    is_seven_out = next_state == len(next_state) - 1
    return Machine(
        next_state,
        net=np.zeros_like(next_state),
        wagered=is_seven_out.astype(np.int64),
        money_needed=np.zeros(len(next_state), dtype=np.int64),
        exit_state=np.full(len(next_state), GONE),
        goal_state=np.full(len(next_state), GONE),
        money_locked=np.zeros(len(next_state), dtype=np.int64),
    )
