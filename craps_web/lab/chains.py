"""A machine as a Markov chain that moves whole distributions of money."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .machine import Bands, Floats, Ints, Machine

#: Results less likely than this are dropped from the tails, which keeps the grid narrow.
NEGLIGIBLE = 1e-17
_MAX_REFINEMENTS = 40
#: Moves that are made in one call, few enough that their rows stay in the processor's cache.
_MOVES_PER_BLOCK = 48
#: What a call to NumPy costs, in cells.
_CALL_COST = 6_000


class Distribution(NamedTuple):
    """The chance of each [state, net result]. Column 0 is `low` steps of the grid."""

    low: int
    chances: Floats

    @property
    def width(self) -> int:
        return int(self.chances.shape[1])

    def without_tails(self) -> "Distribution":
        (likely,) = (self.chances.sum(axis=0) > NEGLIGIBLE).nonzero()
        first, end = (int(likely[0]), int(likely[-1]) + 1) if likely.size else (0, 0)
        return Distribution(self.low + first, self.chances[:, first:end])

    def plus(self, other: "Distribution") -> "Distribution":
        """Adds in place where there is room."""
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
    """States whose futures have the same chances made one, as a point of 4 and one of 10 are.

    `ways` weighs the columns, which no longer stand for particular rolls. What is wagered keeps
    states apart only by whether the roll into them wagered anything.
    """
    states = np.arange(len(machine.money_needed))
    outcomes = _outcome_ids(machine.net, roll_weights) * len(states)
    # GONE and START keep their numbers, as classes are numbered in the order that they are met.
    traits = [
        machine.money_needed,
        machine.exit_state == states,
        states == 0,
        reached_by_a_wager(machine),
    ]
    classes = _number_rows(np.column_stack(traits))
    bands = machine.bands
    other_targets = (
        np.column_stack([machine.exit_state, bands.states]) if bands else machine.exit_state
    )
    for _ in range(_MAX_REFINEMENTS):
        futures = np.sort(outcomes + classes[machine.next_state], axis=1)
        refined = _number_rows(np.column_stack([classes, classes[other_targets], futures]))
        if refined.max() == classes.max():
            _, representatives = np.unique(classes, return_index=True)
            next_state, net, wagered, money_needed, exit_state = (
                array[representatives] for array in machine[:5]
            )
            bands = bands and bands._replace(states=classes[bands.states[representatives]])
            return Machine(
                classes[next_state], net, wagered, money_needed, classes[exit_state], bands
            )
        classes = refined
    return machine


class BandResolver:
    """After a roll, moves the chance of each state that stands in for others to the one meant."""

    def __init__(self, bands: Bands, states: Ints, grid_step: int) -> None:
        self._bands, self._grid_step = bands, grid_step
        real_states = np.searchsorted(states, bands.states[states])
        self._placeholders = np.flatnonzero(
            (real_states != np.arange(len(states))[:, None]).any(axis=1)
        )
        self._real_states = real_states[self._placeholders]

    def resolve(self, distribution: Distribution) -> Distribution:
        """In place."""
        low, chances = distribution
        column_bands = self._bands.band_of((low + np.arange(distribution.width)) * self._grid_step)
        moving, chances[self._placeholders] = chances[self._placeholders], 0
        bands, firsts = np.unique(column_bands, return_index=True)
        for band, first, end in zip(bands, firsts, [*firsts[1:], distribution.width], strict=True):
            for row, state in zip(moving[:, first:end], self._real_states[:, band], strict=True):
                chances[state, first:end] += row
        return distribution

    def work(self, width: float) -> float:
        return len(self._placeholders) * (3 * width + len(self._real_states.T) * _CALL_COST / 5)


def reached_by_a_wager(machine: Machine) -> NDArray[np.bool_]:
    reached = machine.next_state[machine.wagered > 0]
    if machine.bands:
        reached = np.append(reached, machine.bands.states[reached])
    return np.isin(np.arange(len(machine.money_needed)), reached)


def _outcome_ids(nets: Ints, roll_weights: Floats) -> Ints:
    """A number for each [state, roll], the same where the net result and the chance are."""
    sizes, size_of = np.unique(nets, return_inverse=True)
    _, chance_of = np.unique(roll_weights, return_inverse=True)
    return size_of.reshape(nets.shape) + len(sizes) * chance_of


def _number_rows(rows: Ints) -> Ints:
    numbers: dict[bytes, int] = {}
    return np.array([numbers.setdefault(row.tobytes(), len(numbers)) for row in rows])


class Chain:
    """The moves among some of a machine's states, which lead only to one another."""

    def __init__(
        self,
        machine: Machine,
        roll_weights: Floats,
        states: Ints,
        grid_step: int,
        counts_rolls: bool,
    ) -> None:
        """Unless it `is_timed`, rolls that change nothing are skipped."""
        self.states = states
        self._band_resolver = (
            BandResolver(machine.bands, states, grid_step)
            if machine.bands and counts_rolls
            else None
        )
        targets = np.searchsorted(states, machine.next_state[states])
        nets = machine.net[states] // grid_step
        matters = np.ones(nets.shape, dtype=bool)
        if not counts_rolls:
            is_idle = (targets == np.arange(len(states))[:, None]) & (nets == 0)
            matters = ~is_idle | is_idle.all(axis=1, keepdims=True)
        # States that differ only in their way out make the same moves, so they are added up first.
        futures = np.where(matters, _outcome_ids(nets, roll_weights) * len(states) + targets, -1)
        source_of = _number_rows(np.sort(futures, axis=1))
        _, self._representatives = np.unique(source_of, return_index=True)
        self._duplicates = [
            (source, state)
            for state, source in enumerate(source_of)
            if state != self._representatives[source]
        ]
        sources, columns = np.nonzero(matters[self._representatives])
        targets, nets = (
            targets[self._representatives[sources], columns],
            nets[self._representatives[sources], columns],
        )
        self.worst, self.best = min(int(nets.min()), 0), max(int(nets.max()), 0)
        self.reach = self.best - self.worst
        sizes, size_of = np.unique(nets, return_inverse=True)
        shape = len(states), len(states), len(sizes)
        moves, move_of = np.unique(
            np.ravel_multi_index((targets, sources, size_of), shape), return_inverse=True
        )
        each, rolls = (
            np.bincount(move_of, roll_weights[columns]),
            np.bincount(sources, roll_weights[columns]),
        )
        targets, sources, size_of = np.unravel_index(moves, shape)
        chances, offsets = each / rolls[sources], self.best - sizes[size_of]
        self.moves = len(moves)

        # States with as many ways in are filled together.
        reached, firsts, counts = np.unique(targets, return_index=True, return_counts=True)
        self._blocks = []
        for count in np.unique(counts).tolist():
            alike = np.flatnonzero(counts == count)
            for some in np.array_split(
                alike, min(len(alike), -(-len(alike) * count // _MOVES_PER_BLOCK))
            ):
                block = firsts[some, None] + np.arange(count)
                self._blocks.append((reached[some], sources[block], offsets[block], chances[block]))

    def work(self, width: float) -> float:
        """The cost of one roll, in cells."""
        cells = (self.moves + 3 * len(self.states)) * (width + self.reach)
        cells += self._band_resolver.work(width) if self._band_resolver else 0
        return cells + (len(self._blocks) + len(self._duplicates) / 5 + 4) * _CALL_COST

    def roll(self, distribution: Distribution) -> Distribution:
        rows, width = len(self._representatives), distribution.width + self.reach
        padded = np.zeros((rows, width + self.reach))
        middle = padded[:, self.reach : width]
        middle[:] = distribution.chances[self._representatives]
        for source, state in self._duplicates:
            middle[source] += distribution.chances[state]
        # shifted[state, offset] is that state's row, moved by one of the net results.
        row_stride, cell_stride = padded.strides
        shifted: Floats = np.ndarray(
            (rows, self.reach + 1, width), float, padded, 0, (row_stride, cell_stride, cell_stride)
        )
        after = np.zeros((len(self.states), width))
        for targets, sources, offsets, chances in self._blocks:
            after[targets] = np.einsum("tm,tmw->tw", chances, shifted[sources, offsets])
        distribution = Distribution(distribution.low + self.worst, after)
        return self._band_resolver.resolve(distribution) if self._band_resolver else distribution
