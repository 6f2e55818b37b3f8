"""A strategy as tables that NumPy can step: what each roll does in each state."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

#: The state of a player who has left, with nothing on the table. Every machine starts at START.
GONE, START = 0, 1

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]


class Machine(NamedTuple):
    """A state is the moment before bets go up. The first three arrays are [state, roll]."""

    following: Ints
    net: Ints
    wagered: Ints
    #: The money on the table once the bets are up; 0 while rolling out.
    needs: Ints
    #: The state in which the player, leaving now, starts to roll out. Once there, itself.
    leaving: Ints


def joined(machines: Sequence[Machine], most: int) -> list[Machine]:
    """Neighbours made one, wherever that has at most `most` states."""
    fewer = [machines[0]]
    for machine in machines[1:]:
        if both := join(fewer[-1], machine, most):
            fewer[-1] = both
        else:
            fewer.append(machine)
    return fewer


def join(one: Machine, other: Machine, most: int) -> Machine | None:
    """None past `most` states. They share a puck, so the pairs that can be reached are few."""
    width = len(other.needs)
    if max(width, len(one.needs)) > most:
        return None
    # Each state's 36 followers, and last its way out.
    ones, others = (np.column_stack([m.following, m.leaving]) for m in (one, other))
    fresh = [GONE * width + GONE, START * width + START]
    numbers: dict[int, int] = {}
    while fresh:
        numbers.update({pair: number for number, pair in enumerate(fresh, len(numbers))})
        if len(numbers) > most:
            return None
        a, b = np.divmod(fresh, width)
        fresh = [pair for pair in _distinct(ones[a] * width + others[b]) if pair not in numbers]
    pairs = np.array(list(numbers))
    a, b = np.divmod(pairs, width)
    order = pairs.argsort()
    onward = order[np.searchsorted(pairs[order], ones[a] * width + others[b])]
    return Machine(
        onward[:, :-1].copy(),
        one.net[a] + other.net[b],
        one.wagered[a] + other.wagered[b],
        one.needs[a] + other.needs[b],
        onward[:, -1].copy(),
    )


def _distinct(numbers: Ints) -> list[int]:
    """Several times as quick as np.unique, for many repeats."""
    ordered = np.sort(numbers, axis=None)
    return [int(ordered[0]), *ordered[1:][ordered[1:] != ordered[:-1]].tolist()]
