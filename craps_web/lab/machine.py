"""A strategy as tables that NumPy can step: what each roll does in each state."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

#: The state of a player who has left, with nothing on the table. Every machine starts at START.
GONE, START = 0, 1

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]


class Bands(NamedTuple):
    """How a strategy's state hangs on its profit, which only whoever steps the machine knows.

    A roll leads to a state that stands in for one in each band, and the profit then chooses.
    """

    #: The cents at which a new band begins, for `profit` and for `shooter profit`.
    edges: tuple[tuple[int, ...], tuple[int, ...]]
    #: [state, band]. Most states stand only for themselves.
    states: Ints

    def of(self, profit: NDArray[Any], shooter_profit: NDArray[Any] | int = 0) -> Ints:
        in_all, for_shooter = self.edges
        band: Ints = np.searchsorted(in_all, profit, "right") * (len(for_shooter) + 1)
        return band + np.searchsorted(for_shooter, shooter_profit, "right") if for_shooter else band


class Machine(NamedTuple):
    """A state is the moment before bets go up. The first three arrays are [state, roll]."""

    following: Ints
    net: Ints
    wagered: Ints
    #: The money on the table once the bets are up; 0 while rolling out.
    needs: Ints
    #: The state in which the player, leaving now, starts to roll out. Once there, itself.
    leaving: Ints
    #: For a strategy that reads its profit.
    bands: Bands | None = None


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
    bands, rolls = one.bands or other.bands, one.following.shape[1]
    count = bands.states.shape[1] if bands else 0
    # Each state's 36 followers, its way out, and what it stands for in each band.
    ones, others = (
        np.column_stack([m.following, m.leaving, _in_each_band(m, count)]) for m in (one, other)
    )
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
        onward[:, :rolls].copy(),
        one.net[a] + other.net[b],
        one.wagered[a] + other.wagered[b],
        one.needs[a] + other.needs[b],
        onward[:, rolls].copy(),
        bands and bands._replace(states=onward[:, rolls + 1 :].copy()),
    )


def _in_each_band(machine: Machine, count: int) -> Ints:
    if machine.bands:
        return machine.bands.states
    return np.arange(len(machine.needs))[:, None].repeat(count, axis=1)


def _distinct(numbers: Ints) -> list[int]:
    """Several times as quick as np.unique, for many repeats."""
    ordered = np.sort(numbers, axis=None)
    return [int(ordered[0]), *ordered[1:][ordered[1:] != ordered[:-1]].tolist()]
