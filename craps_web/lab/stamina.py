"""How much money a session takes, and how long the bankroll would last. Both are sampled."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..engine.money import DOLLAR
from .batch import Stepper, throws
from .machine import Machine
from .session import Plan

#: The bankroll is to last in this percentage of sessions.
_MOSTLY = 95
_MOST_SESSIONS, _FEWEST_SESSIONS = 20_000, 2_000
_MOST_ROLLS = 10_000_000
#: How far play is followed, unless the session is longer.
_HORIZON = 5_000


class Stamina(NamedTuple):
    #: The least with which 19 sessions in 20 never run short, rounded up to $10.
    bankroll: int
    #: Rolls until half of those who never leave have run short, or None if that is past `horizon`.
    median_rolls: int | None
    horizon: int


def stamina(machines: list[Machine], plan: Plan) -> Stamina:
    """It takes a sample of its own size, so a run of ten sessions gets as good an answer."""
    horizon = max(plan.rolls, _HORIZON)
    return Stamina(_bankroll(machines, plan), _median_life(machines, plan, horizon), horizon)


class _OnCredit:
    """Sessions that never run short, so that each shows how much it would have needed."""

    def __init__(self, machines: list[Machine], plan: Plan, sessions: int) -> None:
        self.steppers = [Stepper(machine, sessions) for machine in machines]
        self.net = np.zeros(sessions, dtype=np.int64)
        self._dice = throws(replace(plan, sessions=sessions), 0)

    def bankroll_for_next_roll(self) -> np.ndarray:
        needed = -self.net
        for stepper in self.steppers:
            needed += stepper.needs.take(stepper.state)
        return needed

    def roll(self) -> None:
        dice = next(self._dice)
        for stepper in self.steppers:
            stepper.roll(dice, self.net)


def _bankroll(machines: list[Machine], plan: Plan) -> int:
    affordable = _MOST_ROLLS // (plan.rolls * len(machines))
    sessions = _OnCredit(machines, plan, min(max(affordable, _FEWEST_SESSIONS), _MOST_SESSIONS))
    most, playing = np.zeros_like(sessions.net), np.ones(len(sessions.net), dtype=bool)
    for _ in range(plan.rolls):
        if plan.win_goal is not None:
            playing &= sessions.net < plan.win_goal
        if plan.loss_limit is not None:
            playing &= sessions.net > -plan.loss_limit
        np.maximum(most, sessions.bankroll_for_next_roll() * playing, out=most)
        sessions.roll()
    enough = int(np.percentile(most, _MOSTLY, method="inverted_cdf"))
    return -(-enough // (10 * DOLLAR)) * 10 * DOLLAR


def _median_life(machines: list[Machine], plan: Plan, horizon: int) -> int | None:
    sessions = _OnCredit(machines, plan, _FEWEST_SESSIONS)
    short = np.zeros(_FEWEST_SESSIONS, dtype=bool)
    for rolls in range(horizon):
        short |= sessions.bankroll_for_next_roll() > plan.bankroll
        if 2 * np.count_nonzero(short) >= _FEWEST_SESSIONS:
            return rolls
        sessions.roll()
    return None
