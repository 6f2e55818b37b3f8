"""How much money a session takes, and how long the bankroll would last. Both are sampled."""

from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from ..engine.money import DOLLAR
from .batch import Sessions
from .machine import Machine
from .plan import Plan

#: The bankroll is to last in this percentage of sessions.
_MOSTLY = 95
_MOST_SESSIONS, _FEWEST_SESSIONS = 20_000, 2_000
_MOST_ROLLS = 10_000_000
#: How far play is followed, unless the session is longer.
_HORIZON = 5_000
_ENDLESS = 2**62


class Stamina(NamedTuple):
    #: The least with which 19 sessions in 20 never run short, rounded up to $10.
    bankroll: int
    #: Rolls until half of those who never leave have run short, or None if that is past `horizon`.
    median_rolls: int | None
    horizon: int


def stamina(machines: list[Machine], plan: Plan) -> Stamina:
    """It takes a sample of its own size, so a run of ten sessions gets as good an answer."""
    horizon = max(plan.length, _HORIZON)
    return Stamina(_bankroll(machines, plan), _median_life(machines, plan, horizon), horizon)


def _bankroll(machines: list[Machine], plan: Plan) -> int:
    """Sessions that never run short each show how much they would have needed."""
    affordable = _MOST_ROLLS // (plan.length * len(machines))
    sample = min(max(affordable, _FEWEST_SESSIONS), _MOST_SESSIONS)
    sessions = Sessions(machines, replace(plan, sessions=sample, bankroll=_ENDLESS))
    most = np.zeros(sample, dtype=np.int64)
    for _ in sessions.play():
        needed = (sessions.needs() - sessions.sums[0]) * sessions.playing
        here = sessions.present if len(needed) < sample else slice(None)
        most[here] = np.maximum(most[here], needed)
    enough = int(np.percentile(most, _MOSTLY, method="inverted_cdf"))
    return -(-enough // (10 * DOLLAR)) * 10 * DOLLAR


def _median_life(machines: list[Machine], plan: Plan, horizon: int) -> int | None:
    on_and_on = replace(plan, rolls=horizon, days=1, shooters=None, win_goal=None, loss_limit=None)
    sessions = Sessions(machines, replace(on_and_on, sessions=_FEWEST_SESSIONS))
    for rolls in islice(sessions.play(), horizon):
        if 2 * np.count_nonzero(sessions.ending) >= _FEWEST_SESSIONS:
            return rolls
    return None
