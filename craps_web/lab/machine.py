"""A strategy as a state machine: lookup tables that say what each roll does in each state.

A state stands for everything that affects future bets: the point, the bets on the table and the
strategy's memory. States are numbered from 0, and rolls from 0 to 35 in the order of `ROLLS`.
Playing a roll is then two lookups, `net[state, roll]` and `next_state[state, roll]`, which NumPy
can do for thousands of sessions at once.

A player who leaves makes no new bets, but keeps rolling until the open bets are decided. This is
called rolling out, and it has states of its own, which all lead to GONE. A player who
leaves at the goal takes more bets down first, and so may begin rolling out in another state.

The bankroll is not part of a state. The code that steps a machine keeps track of the money.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

#: GONE is the state of a player who has left and has no open bets. Every machine starts at START.
GONE, START = 0, 1

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]


class Bands(NamedTuple):
    """The extra table for a strategy whose bets depend on its profit.

    The amounts that the strategy compares its profit with cut the possible profits into ranges,
    called bands. A machine does not know the profit, so a roll leads to a placeholder state. The
    code that steps the machine then finds the band, and looks up the real state in `states`.
    """

    #: The amounts at which a new band begins: first for `profit`, then for `shooter profit`.
    edges: tuple[tuple[int, ...], tuple[int, ...]]
    #: The real state, indexed by [state, band]. A state that is not a placeholder maps to itself.
    states: Ints

    def band_of(self, profit: NDArray[Any], shooter_profit: NDArray[Any] | int = 0) -> Ints:
        """Return the band of each profit. Each pair of a profit and a shooter range is one band."""
        profit_edges, shooter_edges = self.edges
        band: Ints = np.searchsorted(profit_edges, profit, "right") * (len(shooter_edges) + 1)
        if shooter_edges:
            return band + np.searchsorted(shooter_edges, shooter_profit, "right")
        return band


class Machine(NamedTuple):
    """The tables of one strategy. A state is the moment just before the bets go up."""

    #: The state after the roll, indexed by [state, roll].
    next_state: Ints
    #: The cents that the roll wins or loses, indexed by [state, roll].
    net: Ints
    #: The stakes of the bets that the roll decides, indexed by [state, roll].
    wagered: Ints
    #: For each state, the money on the table once the bets are up. It is 0 while rolling out.
    money_needed: Ints
    #: For each state, the state that the player moves to on leaving now. A state that is already
    #: rolling out maps to itself.
    exit_state: Ints
    #: Like `exit_state`, for a player who leaves at the goal.
    goal_state: Ints
    #: For each state, the money in open bets that cannot come down. It is 0 while rolling out.
    money_locked: Ints
    #: None unless the strategy's bets depend on its profit.
    bands: Bands | None = None


def join_neighbors(machines: Sequence[Machine], max_states: int) -> list[Machine]:
    """Join each machine to the one before it, if the result has at most `max_states` states."""
    result = [machines[0]]
    for machine in machines[1:]:
        if combined := join(result[-1], machine, max_states):
            result[-1] = combined
        else:
            result.append(machine)
    return result


def join(left: Machine, right: Machine, max_states: int) -> Machine | None:
    """Return one machine that plays both, or None if it would have over `max_states` states.

    A joined state is a pair of states, encoded as `left * right_size + right`. Only the pairs that
    can be reached are kept. There are few of those, because both machines see the same point.
    """
    right_size = len(right.money_needed)
    if max(right_size, len(left.money_needed)) > max_states:
        return None
    bands = left.bands or right.bands
    rolls = left.next_state.shape[1]
    band_count = bands.states.shape[1] if bands else 0
    # Each row lists every state that one state can lead to: its 36 next states, its exit state, its
    # goal state, and its real state in each band.
    left_targets, right_targets = (
        np.column_stack(
            [
                machine.next_state,
                machine.exit_state,
                machine.goal_state,
                _in_each_band(machine, band_count),
            ]
        )
        for machine in (left, right)
    )
    # Search breadth first, numbering the pairs in the order that they are found.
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
    # Translate the targets of each pair from encoded pairs to the new state numbers.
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
        targets[:, rolls + 1].copy(),
        left.money_locked[left_states] + right.money_locked[right_states],
        bands and bands._replace(states=targets[:, rolls + 2 :].copy()),
    )


def _in_each_band(machine: Machine, band_count: int) -> Ints:
    """Return the [state, band] table, which is the identity for a machine without bands."""
    if machine.bands:
        return machine.bands.states
    return np.arange(len(machine.money_needed))[:, None].repeat(band_count, axis=1)


def _distinct(numbers: Ints) -> list[int]:
    """Return the sorted distinct values. With many repeats, this is faster than np.unique."""
    ordered = np.sort(numbers, axis=None)
    return [int(ordered[0]), *ordered[1:][ordered[1:] != ordered[:-1]].tolist()]
