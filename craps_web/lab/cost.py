"""What a session costs on average, where its whole distribution is too much work.

The mean of sampled results is mostly luck, and misses a rare large win. So each bet is charged its
exact expected loss as it goes up, and the dice decide only which bets are made.
"""

from dataclasses import replace

import numpy as np

from ..engine.dice import ROLLS
from .batch import SessionBatch
from .dice import weights
from .machine import Floats, Machine
from .plan import Plan

_MAX_SESSIONS, _MIN_SESSIONS, _MAX_ROLLS = 4_000, 1_000, 2_000_000
#: Cents. Open bets are followed until another roll changes their worth by less.
_TOLERANCE = 1e-9


def sampled_cost(machines: list[Machine], plan: Plan) -> float:
    """In cents. It takes a sample of its own size."""
    sample_size = min(max(_MAX_ROLLS // plan.length, _MIN_SESSIONS), _MAX_SESSIONS)
    sessions = SessionBatch(machines, replace(plan, sessions=sample_size))
    return float(play_for_costs(sessions, machines)[0])


def play_for_costs(sessions: SessionBatch, machines: list[Machine]) -> Floats:
    """Plays them to their end. The mean cost of those from each of their starts."""
    plan, active = sessions.plan, None
    chances = weights(plan.rolls_per_seven) / len(ROLLS)
    charges = [np.repeat(_charges(machine, chances), len(ROLLS)) for machine in machines]
    totals = np.zeros(len(sessions.ending) // plan.sessions)
    for _ in sessions.play():
        if sessions.active is not active:
            active = sessions.active
            starts, first_positions = np.unique(active // plan.sessions, return_index=True)
        for stepper, charge in zip(sessions.steppers, charges, strict=True):
            totals[starts] += np.add.reduceat(
                charge.take(stepper.state, mode="clip"), first_positions
            )
    return totals / plan.sessions


def _charges(machine: Machine, chances: Floats) -> Floats:
    """For each state, how much worse it is to play one more roll than to leave now."""
    expected_net, worth = (machine.net * chances).sum(axis=1), np.zeros(len(machine.money_needed))
    exit_states = np.flatnonzero(machine.exit_state == np.arange(len(worth)))
    next_state, change = machine.next_state[exit_states], np.inf
    while change > _TOLERANCE * max(1, abs(worth).max()):
        next_worth = expected_net[exit_states] + (worth[next_state] * chances).sum(axis=1)
        change, worth[exit_states] = abs(next_worth - worth[exit_states]).max(), next_worth
    worth = worth[machine.exit_state]
    return np.asarray(worth - expected_net - (worth[machine.next_state] * chances).sum(axis=1))
