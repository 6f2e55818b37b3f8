"""What a session costs on average, where its whole distribution is too much work.

The mean of sampled results is mostly luck, and misses a rare large win. So each bet is charged its
exact expected loss as it goes up, and the dice decide only which bets are made.
"""

from dataclasses import replace

import numpy as np

from ..engine.dice import ROLLS
from .batch import Sessions
from .dice import weights
from .machine import Floats, Machine
from .plan import Plan

_MOST_SESSIONS, _FEWEST_SESSIONS, _MOST_ROLLS = 4_000, 1_000, 2_000_000
#: Cents. Open bets are followed until another roll changes their worth by less.
_SETTLED = 1e-9


def sampled_cost(machines: list[Machine], plan: Plan) -> float:
    """In cents. It takes a sample of its own size."""
    sample = min(max(_MOST_ROLLS // plan.length, _FEWEST_SESSIONS), _MOST_SESSIONS)
    sessions = Sessions(machines, replace(plan, sessions=sample))
    return float(play_for_costs(sessions, machines)[0])


def play_for_costs(sessions: Sessions, machines: list[Machine]) -> Floats:
    """Plays them to their end. The mean cost of those from each of their starts."""
    plan, present = sessions.plan, None
    chances = weights(plan.rolls_per_seven) / len(ROLLS)
    charges = [np.repeat(_charges(machine, chances), len(ROLLS)) for machine in machines]
    totals = np.zeros(len(sessions.ending) // plan.sessions)
    for _ in sessions.play():
        if sessions.present is not present:
            present = sessions.present
            starts, firsts = np.unique(present // plan.sessions, return_index=True)
        for stepper, charge in zip(sessions.steppers, charges, strict=True):
            totals[starts] += np.add.reduceat(charge.take(stepper.state, mode="clip"), firsts)
    return totals / plan.sessions


def _charges(machine: Machine, chances: Floats) -> Floats:
    """For each state, how much worse it is to play one more roll than to leave now."""
    a_roll, worth = (machine.net * chances).sum(axis=1), np.zeros(len(machine.needs))
    out = np.flatnonzero(machine.leaving == np.arange(len(worth)))
    following, change = machine.following[out], np.inf
    while change > _SETTLED * max(1, abs(worth).max()):
        better = a_roll[out] + (worth[following] * chances).sum(axis=1)
        change, worth[out] = abs(better - worth[out]).max(), better
    worth = worth[machine.leaving]
    return np.asarray(worth - a_roll - (worth[machine.following] * chances).sum(axis=1))
