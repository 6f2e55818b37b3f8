"""Estimates the average cost of a session when the exact solver cannot be used.

The mean of sampled results is mostly luck, and it can miss a rare large win. So each bet is instead
charged its exact expected loss when it goes up, and the dice decide only which bets are made.
"""

from dataclasses import replace

import numpy as np

from ..engine.dice import ROLLS
from .batch import SessionBatch
from .dice import weights
from .machine import Floats, Machine
from .plan import Plan

_MIN_SESSIONS = 1_000
_MAX_SESSIONS = 4_000
#: Within those bounds, the sample has about this many rolls in all.
_MAX_ROLLS = 2_000_000
#: Open bets are followed until one more roll changes their worth by less than this share.
_TOLERANCE = 1e-9


def sampled_cost(machines: list[Machine], plan: Plan) -> float:
    """Return the mean loss of a session in cents. The plan's number of sessions is not used."""
    sample_size = min(max(_MAX_ROLLS // plan.length, _MIN_SESSIONS), _MAX_SESSIONS)
    sessions = SessionBatch(machines, replace(plan, sessions=sample_size))
    return float(play_for_costs(sessions, machines)[0])


def play_for_costs(sessions: SessionBatch, machines: list[Machine]) -> Floats:
    """Play the batch to its end, and return the mean cost for each of its start states."""
    plan = sessions.plan
    active = None
    chances = weights(plan.rolls_per_seven) / len(ROLLS)
    worths = [_worth_of_rolling_out(machine, chances) for machine in machines]
    charges = [
        np.repeat(_charges(machine, worth, chances), len(ROLLS))
        for machine, worth in zip(machines, worths, strict=True)
    ]
    totals = np.zeros(len(sessions.ending) // plan.sessions)
    for _ in sessions.play():
        # The sessions of one start are adjacent. Find where each group begins whenever the batch
        # replaces its array of active sessions.
        if sessions.active is not active:
            active = sessions.active
            starts, first_positions = np.unique(active // plan.sessions, return_index=True)
        for stepper, charge in zip(sessions.steppers, charges, strict=True):
            totals[starts] += np.add.reduceat(
                charge.take(stepper.state, mode="clip"), first_positions
            )
    # The charges assume that open bets are rolled out, but at the goal some come down instead.
    # That has a cost of its own: a don't bet on its point is worth more than its stake.
    for machine, worth, states in zip(machines, worths, sessions.state_at_goal, strict=True):
        given_up = worth[machine.exit_state] - worth[machine.goal_state]
        totals += given_up[states].reshape(len(totals), -1).sum(axis=1)
    return totals / plan.sessions


def _worth_of_rolling_out(machine: Machine, chances: Floats) -> Floats:
    """Return the expected result of each state that is rolling out, and 0 for the other states."""
    worth = np.zeros(len(machine.money_needed))
    exit_states = np.flatnonzero(machine.exit_state == np.arange(len(worth)))
    expected_net = (machine.net[exit_states] * chances).sum(axis=1)
    next_state = machine.next_state[exit_states]
    change = np.inf
    while change > _TOLERANCE * max(1, abs(worth).max()):
        next_worth = expected_net + (worth[next_state] * chances).sum(axis=1)
        change = abs(next_worth - worth[exit_states]).max()
        worth[exit_states] = next_worth
    return worth


def _charges(machine: Machine, worth: Floats, chances: Floats) -> Floats:
    """Return, for each state, the expected cost of playing one more roll instead of leaving now."""
    expected_net = (machine.net * chances).sum(axis=1)
    on_leaving = worth[machine.exit_state]
    on_leaving_next = (on_leaving[machine.next_state] * chances).sum(axis=1)
    return np.asarray(on_leaving - expected_net - on_leaving_next)
