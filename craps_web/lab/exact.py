"""A strategy's long-run averages, from its machines and with no dice thrown."""

from typing import NamedTuple

import numpy as np

from ..engine.dice import ROLLS
from .tabulate import START, Machine

_TOLERANCE = 1e-15
_MOST_ROUNDS = 50_000


class LongRun(NamedTuple):
    """Expected cents a roll, for a player whose funds never run out."""

    loss: float
    wagered: float

    @property
    def edge(self) -> float:
        return self.loss / self.wagered


def long_run(machines: list[Machine]) -> LongRun:
    loss = wagered = 0.0
    for machine in machines:
        share = _time_in_each_state(machine)
        loss -= float(share @ machine.net.mean(axis=1))
        wagered += float(share @ machine.wagered.mean(axis=1))
    return LongRun(loss, wagered)


def _time_in_each_state(machine: Machine) -> np.ndarray:
    """The stationary distribution, to rounding error. Sevens reset play, so it settles fast."""
    states = len(machine.needs)
    share: np.ndarray = np.zeros(states)
    share[START] = 1
    for _ in range(_MOST_ROUNDS):
        flows = np.repeat(share / len(ROLLS), len(ROLLS))
        earlier, share = share, np.bincount(machine.following.ravel(), flows, states)
        share = share / share.sum()
        if np.abs(share - earlier).max() < _TOLERANCE:
            break
    return share
