"""A strategy's long-run averages, worked out from its machines without rolling dice.

In the long run a machine spends a fixed share of its rolls in each state, which is called its
stationary distribution. Each average is the states' expected values, weighted by those shares.
"""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from ..engine.dice import FAIR, ROLLS
from .dice import weights
from .machine import START, Floats, Ints, Machine

_TOLERANCE = 1e-15
#: Iteration stops after this many rolls times moves, when solving the equations is faster.
_MAX_FLOWS = 20_000_000
_MAX_ROLLS = 5_000
#: The last-resort method averages over a session that has this chance of ending on each roll.
_END_CHANCE = 1e-13
#: A strategy that wagers fewer cents per roll has stopped betting, and the rest is rounding error.
_NO_BETS = 1e-3


class LongRun(NamedTuple):
    """The expected cents lost and wagered per roll, for a player whose money never runs out."""

    loss: float
    wagered: float

    @property
    def edge(self) -> float | None:
        """The loss per cent wagered, or None if the strategy eventually stops betting."""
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
    """Return the stationary distribution, accurate to rounding error.

    Three methods are tried in turn. The first applies one roll after another, and converges quickly
    for the usual strategy, which a 7 resets.
    """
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
        earlier = share
        share = flows.astype(float)
        share /= share.sum()
        if np.abs(share - earlier).max() < _TOLERANCE:
            return share

    # Iteration converges late or never if a counter wanders far, or cycles in step with the rolls.
    # The linear equations are solved instead. SciPy is slow to import, so it is loaded only here.
    from scipy.sparse import csc_array, eye_array
    from scipy.sparse.linalg import gmres, splu

    # GMRES comes first. It suits a counter that jumps about, whose LU factors would be dense.
    flow = csc_array((chances, (targets, sources)), shape=(states, states))
    change = eye_array(states, format="csc") - flow
    drift = np.asarray(change @ share, dtype=float)
    excess, has_failed = gmres(change, drift, rtol=0, atol=_TOLERANCE, restart=60, maxiter=5)
    if not has_failed:
        return np.asarray(share - excess, dtype=float)

    step = flow * (1 - _END_CHANCE)
    # The last resort is an LU factorization. The diagonal dominates, so no pivoting is needed, and
    # this column order keeps the factors sparse.
    share = splu(eye_array(states, format="csc") - step, "MMD_AT_PLUS_A", 0).solve(start)
    share /= share.sum()
    return share
