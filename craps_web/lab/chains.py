"""A machine as a Markov chain that moves whole distributions of money."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .machine import Bands, Floats, Ints, Machine

#: Results less likely than this are dropped from the tails, which keeps the grid narrow.
NEGLIGIBLE = 1e-17
_MOST_REFINEMENTS = 40
#: Moves that are made in one call, few enough that their rows stay in the processor's cache.
_MOVES_AT_ONCE = 48
#: What a call to NumPy costs, in cells.
_CALL = 6_000


class Spread(NamedTuple):
    """The chance of each [state, net result]. Column 0 is `low` steps of the grid."""

    low: int
    chances: Floats

    @property
    def width(self) -> int:
        return int(self.chances.shape[1])

    def trimmed(self) -> "Spread":
        (likely,) = (self.chances.sum(axis=0) > NEGLIGIBLE).nonzero()
        first, end = (int(likely[0]), int(likely[-1]) + 1) if likely.size else (0, 0)
        return Spread(self.low + first, self.chances[:, first:end])

    def plus(self, other: "Spread") -> "Spread":
        """Adds in place where there is room."""
        if not other.width:
            return self
        before = max(self.low - other.low, 0)
        after = max(other.low + other.width - self.low - self.width, 0)
        total = self
        if before or after:
            total = Spread(self.low - before, np.pad(self.chances, ((0, 0), (before, after))))
        first = other.low - total.low
        total.chances[:, first : first + other.width] += other.chances
        return total


def merged(machine: Machine, ways: Floats) -> Machine:
    """States whose futures have the same chances made one, as a point of 4 and one of 10 are.

    `ways` weighs the columns, which no longer stand for particular rolls. What is wagered keeps
    states apart only by whether the roll into them wagered anything.
    """
    states = np.arange(len(machine.needs))
    nets = _kinds(machine.net, ways) * len(states)
    # GONE and START keep their numbers, as classes are numbered in the order that they are met.
    marks = [machine.needs, machine.leaving == states, states == 0, after_a_wager(machine)]
    classes = _classes(np.column_stack(marks))
    bands = machine.bands
    others = np.column_stack([machine.leaving, bands.states]) if bands else machine.leaving
    for _ in range(_MOST_REFINEMENTS):
        futures = np.sort(nets + classes[machine.following], axis=1)
        finer = _classes(np.column_stack([classes, classes[others], futures]))
        if finer.max() == classes.max():
            _, firsts = np.unique(classes, return_index=True)
            following, net, wagered, needs, leaving = (array[firsts] for array in machine[:5])
            bands = bands and bands._replace(states=classes[bands.states[firsts]])
            return Machine(classes[following], net, wagered, needs, classes[leaving], bands)
        classes = finer
    return machine


class Sorter:
    """After a roll, moves the chance of each state that stands in for others to the one meant."""

    def __init__(self, bands: Bands, states: Ints, step: int) -> None:
        self._bands, self._step = bands, step
        meant = np.searchsorted(states, bands.states[states])
        self._rows = np.flatnonzero((meant != np.arange(len(states))[:, None]).any(axis=1))
        self._meant = meant[self._rows]

    def sort(self, spread: Spread) -> Spread:
        """In place."""
        low, chances = spread
        band_of = self._bands.of((low + np.arange(spread.width)) * self._step)
        moving, chances[self._rows] = chances[self._rows], 0
        bands, firsts = np.unique(band_of, return_index=True)
        for band, first, end in zip(bands, firsts, [*firsts[1:], spread.width], strict=True):
            for row, state in zip(moving[:, first:end], self._meant[:, band], strict=True):
                chances[state, first:end] += row
        return spread

    def work(self, width: float) -> float:
        return len(self._rows) * (3 * width + len(self._meant.T) * _CALL / 5)


def after_a_wager(machine: Machine) -> NDArray[np.bool_]:
    reached = machine.following[machine.wagered > 0]
    if machine.bands:
        reached = np.append(reached, machine.bands.states[reached])
    return np.isin(np.arange(len(machine.needs)), reached)


def _kinds(nets: Ints, ways: Floats) -> Ints:
    """A number for each [state, roll], the same where the net result and the chance are."""
    sizes, size_of = np.unique(nets, return_inverse=True)
    _, chance_of = np.unique(ways, return_inverse=True)
    return size_of.reshape(nets.shape) + len(sizes) * chance_of


def _classes(rows: Ints) -> Ints:
    numbers: dict[bytes, int] = {}
    return np.array([numbers.setdefault(row.tobytes(), len(numbers)) for row in rows])


class Chain:
    """The moves among some of a machine's states, which lead only to one another."""

    def __init__(
        self, machine: Machine, ways: Floats, states: Ints, step: int, is_timed: bool
    ) -> None:
        """Unless it `is_timed`, rolls that change nothing are skipped."""
        self.states = states
        self._sorter = Sorter(machine.bands, states, step) if machine.bands and is_timed else None
        targets = np.searchsorted(states, machine.following[states])
        nets = machine.net[states] // step
        matters = np.ones(nets.shape, dtype=bool)
        if not is_timed:
            is_idle = (targets == np.arange(len(states))[:, None]) & (nets == 0)
            matters = ~is_idle | is_idle.all(axis=1, keepdims=True)
        # States that differ only in their way out make the same moves, so they are added up first.
        futures = np.where(matters, _kinds(nets, ways) * len(states) + targets, -1)
        source_of = _classes(np.sort(futures, axis=1))
        _, self._firsts = np.unique(source_of, return_index=True)
        self._others = [
            (source, state)
            for state, source in enumerate(source_of)
            if state != self._firsts[source]
        ]
        sources, columns = np.nonzero(matters[self._firsts])
        targets, nets = (
            targets[self._firsts[sources], columns],
            nets[self._firsts[sources], columns],
        )
        self.worst, self.best = min(int(nets.min()), 0), max(int(nets.max()), 0)
        self.reach = self.best - self.worst
        sizes, size_of = np.unique(nets, return_inverse=True)
        shape = len(states), len(states), len(sizes)
        moves, move_of = np.unique(
            np.ravel_multi_index((targets, sources, size_of), shape), return_inverse=True
        )
        each, rolls = np.bincount(move_of, ways[columns]), np.bincount(sources, ways[columns])
        targets, sources, size_of = np.unravel_index(moves, shape)
        chances, offsets = each / rolls[sources], self.best - sizes[size_of]
        self.moves = len(moves)

        # States with as many ways in are filled together.
        reached, firsts, counts = np.unique(targets, return_index=True, return_counts=True)
        self._blocks = []
        for count in np.unique(counts).tolist():
            alike = np.flatnonzero(counts == count)
            for some in np.array_split(
                alike, min(len(alike), -(-len(alike) * count // _MOVES_AT_ONCE))
            ):
                block = firsts[some, None] + np.arange(count)
                self._blocks.append((reached[some], sources[block], offsets[block], chances[block]))

    def work(self, width: float) -> float:
        """The cost of one roll, in cells."""
        cells = (self.moves + 3 * len(self.states)) * (width + self.reach)
        cells += self._sorter.work(width) if self._sorter else 0
        return cells + (len(self._blocks) + len(self._others) / 5 + 4) * _CALL

    def roll(self, spread: Spread) -> Spread:
        rows, width = len(self._firsts), spread.width + self.reach
        padded = np.zeros((rows, width + self.reach))
        middle = padded[:, self.reach : width]
        middle[:] = spread.chances[self._firsts]
        for source, state in self._others:
            middle[source] += spread.chances[state]
        # shifted[state, offset] is that state's row, moved by one of the net results.
        row, cell = padded.strides
        shifted: Floats = np.ndarray(
            (rows, self.reach + 1, width), float, padded, 0, (row, cell, cell)
        )
        after = np.zeros((len(self.states), width))
        for targets, sources, offsets, chances in self._blocks:
            after[targets] = np.einsum("tm,tmw->tw", chances, shifted[sources, offsets])
        spread = Spread(spread.low + self.worst, after)
        return self._sorter.sort(spread) if self._sorter else spread
