"""A strategy's long-run averages, from its machines and with no dice thrown."""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from ..engine.dice import FAIR, ROLLS
from .dice import weights
from .machine import START, Floats, Ints, Machine

_TOLERANCE = 1e-15
#: Rolls times ways between states, before solving is the quicker way.
_MAX_FLOWS = 20_000_000
_MAX_ROLLS = 5_000
#: The solver averages over a session that ends with this chance at each roll.
_END_CHANCE = 1e-13
#: Cents a roll. Less is what rounding leaves of a strategy that has stopped betting.
_NO_BETS = 1e-3


class LongRun(NamedTuple):
    """Expected cents a roll, for a player whose funds never run out."""

    loss: float
    wagered: float

    @property
    def edge(self) -> float | None:
        """None for a strategy that sooner or later stops betting."""
        return self.loss / self.wagered if self.wagered > _NO_BETS else None


def long_run(machines: list[Machine], rolls_per_seven: Fraction = FAIR) -> LongRun:
    loss = wagered = 0.0
    roll_weights = weights(rolls_per_seven)
    for machine in machines:
        share = _time_in_each_state(machine.next_state, roll_weights)
        loss -= float((share * (machine.net * roll_weights).mean(axis=1)).sum())
        wagered += float((share * (machine.wagered * roll_weights).mean(axis=1)).sum())
    return LongRun(loss, wagered)


def _time_in_each_state(next_state: Ints, roll_weights: Floats) -> Floats:
    """The stationary distribution, to rounding error. Where sevens reset play, it settles fast."""
    states = len(next_state)
    moves, move_of = np.unique(
        np.arange(states)[:, None] * states + next_state, return_inverse=True
    )
    sources, targets = np.divmod(moves, states)
    chances = np.bincount(move_of.ravel(), np.tile(roll_weights, states)) / len(ROLLS)
    start: Floats = np.zeros(states)
    start[START] = 1
    share: Floats = start
    for _ in range(min(_MAX_ROLLS, _MAX_FLOWS // len(moves))):
        flows = np.bincount(targets, share[sources] * chances, states)
        earlier, share = share, flows.astype(float)
        share /= share.sum()
        if np.abs(share - earlier).max() < _TOLERANCE:
            return share

    # A counter that wanders far, or goes round in step with the rolls, settles late or never.
    from scipy.sparse import csc_array, eye_array
    from scipy.sparse.linalg import gmres, splu

    # One that jumps about would fill the factors below, but has few slow ways for GMRES to find.
    flow = csc_array((chances, (targets, sources)), shape=(states, states))
    change = eye_array(states, format="csc") - flow
    drift = np.asarray(change @ share, dtype=float)
    excess, has_failed = gmres(change, drift, rtol=0, atol=_TOLERANCE, restart=60, maxiter=5)
    if not has_failed:
        return np.asarray(share - excess, dtype=float)

    step = flow * (1 - _END_CHANCE)
    # The diagonal dominates, so no pivots are needed, and this order keeps the factors sparse.
    share = splu(eye_array(states, format="csc") - step, "MMD_AT_PLUS_A", 0).solve(start)
    share /= share.sum()
    return share
