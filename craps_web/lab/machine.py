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

    def band_of(self, profit: NDArray[Any], shooter_profit: NDArray[Any] | int = 0) -> Ints:
        profit_edges, shooter_edges = self.edges
        band: Ints = np.searchsorted(profit_edges, profit, "right") * (len(shooter_edges) + 1)
        return (
            band + np.searchsorted(shooter_edges, shooter_profit, "right")
            if shooter_edges
            else band
        )


class Machine(NamedTuple):
    """A state is the moment before bets go up. The first three arrays are [state, roll]."""

    next_state: Ints
    net: Ints
    wagered: Ints
    #: The money on the table once the bets are up; 0 while rolling out.
    money_needed: Ints
    #: The state in which the player, leaving now, starts to roll out. Once there, itself.
    exit_state: Ints
    #: For a strategy that reads its profit.
    bands: Bands | None = None


def join_neighbors(machines: Sequence[Machine], max_states: int) -> list[Machine]:
    """Neighbours made one, wherever that has at most `most` states."""
    result = [machines[0]]
    for machine in machines[1:]:
        if combined := join(result[-1], machine, max_states):
            result[-1] = combined
        else:
            result.append(machine)
    return result


def join(left: Machine, right: Machine, max_states: int) -> Machine | None:
    """None past `most` states. They share a puck, so the pairs that can be reached are few."""
    right_size = len(right.money_needed)
    if max(right_size, len(left.money_needed)) > max_states:
        return None
    bands, rolls = left.bands or right.bands, left.next_state.shape[1]
    band_count = bands.states.shape[1] if bands else 0
    # Each state's 36 followers, its way out, and what it stands for in each band.
    left_targets, right_targets = (
        np.column_stack(
            [machine.next_state, machine.exit_state, _in_each_band(machine, band_count)]
        )
        for machine in (left, right)
    )
    new_pairs = [GONE * right_size + GONE, START * right_size + START]
    state_of_pair: dict[int, int] = {}
    while new_pairs:
        state_of_pair.update(
            {pair: number for number, pair in enumerate(new_pairs, len(state_of_pair))}
        )
        if len(state_of_pair) > max_states:
            return None
        left_states, right_states = np.divmod(new_pairs, right_size)
        new_pairs = [
            pair
            for pair in _distinct(
                left_targets[left_states] * right_size + right_targets[right_states]
            )
            if pair not in state_of_pair
        ]
    pairs = np.array(list(state_of_pair))
    left_states, right_states = np.divmod(pairs, right_size)
    order = pairs.argsort()
    targets = order[
        np.searchsorted(
            pairs[order], left_targets[left_states] * right_size + right_targets[right_states]
        )
    ]
    return Machine(
        targets[:, :rolls].copy(),
        left.net[left_states] + right.net[right_states],
        left.wagered[left_states] + right.wagered[right_states],
        left.money_needed[left_states] + right.money_needed[right_states],
        targets[:, rolls].copy(),
        bands and bands._replace(states=targets[:, rolls + 1 :].copy()),
    )


def _in_each_band(machine: Machine, band_count: int) -> Ints:
    if machine.bands:
        return machine.bands.states
    return np.arange(len(machine.money_needed))[:, None].repeat(band_count, axis=1)


def _distinct(numbers: Ints) -> list[int]:
    """Several times as quick as np.unique, for many repeats."""
    ordered = np.sort(numbers, axis=None)
    return [int(ordered[0]), *ordered[1:][ordered[1:] != ordered[:-1]].tolist()]
