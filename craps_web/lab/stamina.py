"""Estimates by sampling how much money a session needs, and how long a bankroll would last."""

from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from ..engine.money import DOLLAR, round_up
from .batch import SessionBatch
from .machine import Machine
from .plan import Plan

#: The suggested bankroll must be enough in this percentage of sessions.
_PERCENT_THAT_LAST = 95
_MIN_SESSIONS = 2_000
_MAX_SESSIONS = 20_000
_MAX_ROLLS = 10_000_000
#: Play is followed for this many rolls, or for the session's length if that is more.
_HORIZON = 5_000
_UNLIMITED_BANKROLL = 2**62


class Stamina(NamedTuple):
    #: The smallest bankroll with which 19 sessions in 20 never run short, rounded up to $10.
    bankroll: int
    #: The number of rolls after which half of the players who never leave have run short. It is
    #: None if that takes more than `horizon` rolls.
    median_rolls: int | None
    horizon: int


def stamina(machines: list[Machine], plan: Plan) -> Stamina:
    """Return both estimates. They use their own sample sizes, whatever `plan.sessions` is."""
    horizon = max(plan.length, _HORIZON)
    return Stamina(
        _bankroll_to_bring(machines, plan),
        _median_rolls_until_short(machines, plan, horizon),
        horizon,
    )


def _bankroll_to_bring(machines: list[Machine], plan: Plan) -> int:
    """Play sessions with unlimited money, and record the most that each one needed."""
    affordable = _MAX_ROLLS // (plan.length * len(machines))
    sample_size = min(max(affordable, _MIN_SESSIONS), _MAX_SESSIONS)
    sessions = SessionBatch(
        machines, replace(plan, sessions=sample_size, bankroll=_UNLIMITED_BANKROLL)
    )
    peak_needed = np.zeros(sample_size, dtype=np.int64)
    for _ in sessions.play():
        needed = (sessions.money_needed() - sessions.active_totals[0]) * sessions.playing
        numbers = sessions.active if len(needed) < sample_size else slice(None)
        peak_needed[numbers] = np.maximum(peak_needed[numbers], needed)
    enough = int(np.percentile(peak_needed, _PERCENT_THAT_LAST, method="inverted_cdf"))
    return round_up(enough, 10 * DOLLAR)


def _median_rolls_until_short(machines: list[Machine], plan: Plan, horizon: int) -> int | None:
    never_leaving = replace(
        plan, rolls=horizon, days=1, shooters=None, win_goal=None, loss_limit=None
    )
    sessions = SessionBatch(machines, replace(never_leaving, sessions=_MIN_SESSIONS))
    for rolls in islice(sessions.play(), horizon):
        if 2 * np.count_nonzero(sessions.ending) >= _MIN_SESSIONS:
            return rolls
    return None
