"""Treats a machine as a Markov chain, and advances a whole distribution by one roll.

A `Distribution` is a grid of probabilities, with a row for each state and a column for each net
result. A roll moves probability from one row to another, and shifts it sideways by the money won or
lost. Each distinct (source state, target state, net result) is called a move, and has a chance. So
one roll is, for every move:

    after[target, column + net] += chance * before[source, column]

`Chain` arranges the moves so that NumPy can do this in a few calls. `merge_equivalent_states` first
makes the machine smaller. Work is measured in cells: one multiplication and one addition.
"""

from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .machine import Bands, Floats, Ints, Machine

#: Results less likely than this are dropped from both tails, which keeps the grid narrow.
NEGLIGIBLE = 1e-17
_MAX_REFINEMENTS = 40
#: The number of moves in one NumPy call. Their rows should fit in the processor's cache.
_MOVES_PER_BLOCK = 48
#: The overhead of one NumPy call, measured in cells.
_CALL_COST = 6_000


class Distribution(NamedTuple):
    """A grid of probabilities, indexed by [state, column].

    Column `c` stands for a net result of `(low + c) * grid_step` cents.
    """

    low: int
    chances: Floats

    @property
    def width(self) -> int:
        return int(self.chances.shape[1])

    def without_tails(self) -> "Distribution":
        """Return a view without the columns of negligible probability at either end."""
        (likely,) = (self.chances.sum(axis=0) > NEGLIGIBLE).nonzero()
        first, end = (int(likely[0]), int(likely[-1]) + 1) if likely.size else (0, 0)
        return Distribution(self.low + first, self.chances[:, first:end])

    def plus(self, other: "Distribution") -> "Distribution":
        """Return the sum of both grids. If `other` fits inside this one, it is added in place."""
        if not other.width:
            return self
        pad_left = max(self.low - other.low, 0)
        pad_right = max(other.low + other.width - self.low - self.width, 0)
        total = self
        if pad_left or pad_right:
            total = Distribution(
                self.low - pad_left, np.pad(self.chances, ((0, 0), (pad_left, pad_right)))
            )
        first = other.low - total.low
        total.chances[:, first : first + other.width] += other.chances
        return total


def merge_equivalent_states(machine: Machine, roll_weights: Floats) -> Machine:
    """Return a smaller machine, in which states that behave alike are one state.

    For example, a pass line bet has the same future with a point of 4 as with a point of 10. States
    start out in coarse classes, and a class is split whenever its members lead to different classes
    or results, until nothing changes. If that takes too long, the machine is returned as it is.

    The result's columns no longer stand for particular rolls, but each keeps its weight in
    `roll_weights`. The `wagered` table separates states only by whether the roll into them wagered
    anything.
    """
    states = np.arange(len(machine.money_needed))
    outcomes = _outcome_ids(machine.net, roll_weights) * len(states)
    # GONE and START keep their numbers, because classes are numbered in order of first appearance.
    traits = [
        machine.money_needed,
        machine.money_locked,
        machine.exit_state == states,
        states == 0,
        reached_by_a_wager(machine),
    ]
    classes = _number_rows(np.column_stack(traits))
    bands = machine.bands
    other_targets = np.column_stack([machine.exit_state, machine.goal_state])
    if bands:
        other_targets = np.column_stack([other_targets, bands.states])
    for _ in range(_MAX_REFINEMENTS):
        futures = np.sort(outcomes + classes[machine.next_state], axis=1)
        refined = _number_rows(np.column_stack([classes, classes[other_targets], futures]))
        if refined.max() == classes.max():
            _, representatives = np.unique(classes, return_index=True)
            if bands:
                bands = bands._replace(states=classes[bands.states[representatives]])
            return Machine(
                classes[machine.next_state[representatives]],
                machine.net[representatives],
                machine.wagered[representatives],
                machine.money_needed[representatives],
                classes[machine.exit_state[representatives]],
                classes[machine.goal_state[representatives]],
                machine.money_locked[representatives],
                bands,
            )
        classes = refined
    return machine


class BandResolver:
    """After a roll, moves probability from each placeholder state to the real state.

    The real state depends on the profit (see `Bands`), and so on the column.
    """

    def __init__(self, bands: Bands, states: Ints, grid_step: int) -> None:
        self._bands = bands
        self._grid_step = grid_step
        real_states = np.searchsorted(states, bands.states[states])
        self._placeholders = np.flatnonzero(
            (real_states != np.arange(len(states))[:, None]).any(axis=1)
        )
        self._real_states = real_states[self._placeholders]

    def resolve(self, distribution: Distribution) -> Distribution:
        """Change `distribution` in place, and return it."""
        low, chances = distribution
        column_bands = self._bands.band_of((low + np.arange(distribution.width)) * self._grid_step)
        moving = chances[self._placeholders]
        chances[self._placeholders] = 0
        bands, firsts = np.unique(column_bands, return_index=True)
        for band, first, end in zip(bands, firsts, [*firsts[1:], distribution.width], strict=True):
            for row, state in zip(moving[:, first:end], self._real_states[:, band], strict=True):
                chances[state, first:end] += row
        return distribution

    def work(self, width: float) -> float:
        """Estimate the cost of `resolve`, in cells, for a grid with `width` columns."""
        return len(self._placeholders) * (3 * width + len(self._real_states.T) * _CALL_COST / 5)


def reached_by_a_wager(machine: Machine) -> NDArray[np.bool_]:
    """Return, for each state, whether a roll with a nonzero `wagered` leads to it."""
    reached = machine.next_state[machine.wagered > 0]
    if machine.bands:
        reached = np.append(reached, machine.bands.states[reached])
    return np.isin(np.arange(len(machine.money_needed)), reached)


def _outcome_ids(nets: Ints, roll_weights: Floats) -> Ints:
    """Give each [state, roll] an id, which is equal where the net result and the weight are."""
    sizes, size_of = np.unique(nets, return_inverse=True)
    _, chance_of = np.unique(roll_weights, return_inverse=True)
    return size_of.reshape(nets.shape) + len(sizes) * chance_of


def _number_rows(rows: Ints) -> Ints:
    """Give equal rows the same number, counting from 0 in order of first appearance."""
    numbers: dict[bytes, int] = {}
    return np.array([numbers.setdefault(row.tobytes(), len(numbers)) for row in rows])


def _into_blocks(
    targets: Ints, sources: Ints, offsets: Ints, chances: Floats
) -> list[tuple[Ints, Ints, Ints, Floats]]:
    """Group moves, which must be sorted by target, into blocks that each take one NumPy call.

    The targets of one block have the same number of incoming moves, so the block is rectangular.
    It holds its targets, and then the sources, offsets and chances indexed by [target, move].
    """
    reached, first_moves, move_counts = np.unique(targets, return_index=True, return_counts=True)
    blocks = []
    for move_count in np.unique(move_counts).tolist():
        alike = np.flatnonzero(move_counts == move_count)
        block_count = min(len(alike), ceil(len(alike) * move_count / _MOVES_PER_BLOCK))
        for members in np.array_split(alike, block_count):
            moves = first_moves[members, None] + np.arange(move_count)
            blocks.append((reached[members], sources[moves], offsets[moves], chances[moves]))
    return blocks


class Chain:
    """The moves within a closed set of a machine's states: those in play, or those rolling out."""

    def __init__(
        self,
        machine: Machine,
        roll_weights: Floats,
        states: Ints,
        grid_step: int,
        counts_rolls: bool,
    ) -> None:
        """Row `i` of a distribution stands for the machine's state `states[i]`.

        If `counts_rolls` is false, rolls that change nothing are skipped. That suits rolling out,
        where only the final result matters, and not how long it takes.
        """
        self.states = states
        self._band_resolver = None
        if machine.bands and counts_rolls:
            self._band_resolver = BandResolver(machine.bands, states, grid_step)
        targets = np.searchsorted(states, machine.next_state[states])
        nets = machine.net[states] // grid_step
        matters = np.ones(nets.shape, dtype=bool)
        if not counts_rolls:
            is_idle = (targets == np.arange(len(states))[:, None]) & (nets == 0)
            matters = ~is_idle | is_idle.all(axis=1, keepdims=True)

        # States that differ only in their exit state make the same moves. Each such group is one
        # "source", and `roll` adds the rows of its duplicates to the row of its representative.
        futures = np.where(matters, _outcome_ids(nets, roll_weights) * len(states) + targets, -1)
        source_of = _number_rows(np.sort(futures, axis=1))
        _, self._representatives = np.unique(source_of, return_index=True)
        self._duplicates = [
            (source, state)
            for state, source in enumerate(source_of)
            if state != self._representatives[source]
        ]

        # From here on the arrays are flat, with an entry for each source and roll that matters.
        sources, rolls = np.nonzero(matters[self._representatives])
        targets = targets[self._representatives[sources], rolls]
        nets = nets[self._representatives[sources], rolls]
        #: The largest loss and the largest win of one roll, in columns.
        self.worst = min(int(nets.min()), 0)
        self.best = max(int(nets.max()), 0)
        #: The number of columns by which one roll widens the grid.
        self.reach = self.best - self.worst

        # Rolls with the same source, target and net result become one move.
        distinct_nets, net_ids = np.unique(nets, return_inverse=True)
        shape = len(states), len(states), len(distinct_nets)
        moves, move_of = np.unique(
            np.ravel_multi_index((targets, sources, net_ids), shape), return_inverse=True
        )
        move_weights = np.bincount(move_of, roll_weights[rolls])
        source_weights = np.bincount(sources, roll_weights[rolls])
        targets, sources, net_ids = np.unravel_index(moves, shape)
        chances = move_weights / source_weights[sources]
        offsets = self.best - distinct_nets[net_ids]
        self.move_count = len(moves)
        self._blocks = _into_blocks(targets, sources, offsets, chances)

    def work(self, width: float) -> float:
        """Estimate the cost of one roll, in cells, for a grid with `width` columns."""
        cells = (self.move_count + 3 * len(self.states)) * (width + self.reach)
        cells += self._band_resolver.work(width) if self._band_resolver else 0
        return cells + (len(self._blocks) + len(self._duplicates) / 5 + 4) * _CALL_COST

    def roll(self, distribution: Distribution) -> Distribution:
        """Return the distribution after one more roll."""
        rows = len(self._representatives)
        width = distribution.width + self.reach
        padded = np.zeros((rows, width + self.reach))
        middle = padded[:, self.reach : width]
        middle[:] = distribution.chances[self._representatives]
        for source, state in self._duplicates:
            middle[source] += distribution.chances[state]
        # `shifted[source, offset]` is the source's row, shifted by the net result `best - offset`.
        # It is a view of overlapping windows on `padded`, so nothing is copied.
        row_stride, cell_stride = padded.strides
        shifted: Floats = np.ndarray(
            (rows, self.reach + 1, width), float, padded, 0, (row_stride, cell_stride, cell_stride)
        )
        after = np.zeros((len(self.states), width))
        for targets, sources, offsets, chances in self._blocks:
            # For each target t, add up its incoming moves m, in every column w.
            after[targets] = np.einsum("tm,tmw->tw", chances, shifted[sources, offsets])
        distribution = Distribution(distribution.low + self.worst, after)
        return self._band_resolver.resolve(distribution) if self._band_resolver else distribution
