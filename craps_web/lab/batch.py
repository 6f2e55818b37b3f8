"""Thousands of sessions at once: one NumPy step through the machines for each roll."""

from collections.abc import Callable, Iterator
from itertools import chain, count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..engine.dice import ROLLS, Roll
from .session import Ending, Plan
from .tabulate import GONE, START, Ints, Machine

#: Sessions stepped together. With the seed, it fixes each session's dice.
CHUNK = 65_536
_ROWS_AT_ONCE = 16
_WIDTH = len(ROLLS)

Throws = NDArray[np.uint8]


class Results(NamedTuple):
    """Each array has one entry a session, in cents."""

    final: Ints
    drawdown: Ints
    ending: NDArray[np.int8]
    wagered: int
    rolls_played: int
    #: [checkpoint, session] for the sampled sessions.
    paths: Ints


def chunks(plan: Plan) -> range:
    return range(-(-plan.sessions // CHUNK))


def throws(plan: Plan, chunk: int) -> Iterator[Throws]:
    """Endless rows of dice, a column for each session of the chunk. All strategies face these."""
    rng = np.random.default_rng([abs(plan.seed), plan.seed < 0, chunk])
    shape = (_ROWS_AT_ONCE, min(CHUNK, plan.sessions - chunk * CHUNK))
    return chain.from_iterable(
        rng.integers(_WIDTH, size=shape, dtype=np.uint16).astype(np.uint8) for _ in count()
    )


def session_dice(plan: Plan, session: int) -> Iterator[Roll]:
    chunk, column = divmod(session, CHUNK)
    return (ROLLS[row[column]] for row in throws(plan, chunk))


class _Stepper:
    """A machine, flattened. States are kept times 36, so that state + roll is a cell's place."""

    def __init__(self, machine: Machine, sessions: int) -> None:
        self.following = machine.following.ravel() * _WIDTH
        self.net, self.wagered = machine.net.ravel(), machine.wagered.ravel()
        self.needs = np.repeat(machine.needs, _WIDTH)
        self.leaving = np.repeat(machine.leaving * _WIDTH, _WIDTH)
        self.state = np.full(sessions, START * _WIDTH)


class _Chunk:
    def __init__(self, machines: list[Machine], plan: Plan, sessions: int) -> None:
        self.plan = plan
        self.steppers = [_Stepper(machine, sessions) for machine in machines]
        self.most_needed = sum(int(machine.needs.max()) for machine in machines)
        self.funds = np.full(sessions, plan.bankroll, dtype=np.int64)
        self.peak, self.drawdown = self.funds.copy(), np.zeros_like(self.funds)
        self.ending = np.zeros(sessions, dtype=np.int8)
        self.playing = np.ones(sessions, dtype=bool)
        self.wagered = self.rolls_played = 0

    def check(self, may_run_short: bool) -> None:
        """Send away the sessions that must leave before the next roll."""
        plan, funds = self.plan, self.funds
        if plan.win_goal is not None:
            self._leave(
                np.flatnonzero(self.playing & (funds >= plan.bankroll + plan.win_goal)), Ending.GOAL
            )
        if plan.loss_limit is not None:
            low = funds <= plan.bankroll - plan.loss_limit
            self._leave(np.flatnonzero(self.playing & low), Ending.LOSS_LIMIT)
        if may_run_short:
            # Most sessions can afford any state, so only the poor are looked up.
            poor = np.flatnonzero(self.playing & (funds < self.most_needed))
            needs = sum(stepper.needs[stepper.state[poor]] for stepper in self.steppers)
            self._leave(poor[funds[poor] < needs], Ending.RAN_SHORT)

    def roll(self, dice: Throws) -> None:
        for stepper in self.steppers:
            cells = stepper.state
            cells += dice
            # "wrap" skips the bounds check, which the tables make needless.
            self.funds += stepper.net.take(cells, mode="wrap")
            self.wagered += int(stepper.wagered.take(cells, mode="wrap").sum())
            stepper.state = stepper.following.take(cells, mode="wrap")
        np.maximum(self.peak, self.funds, out=self.peak)
        np.maximum(self.drawdown, self.peak - self.funds, out=self.drawdown)

    def roll_out(self, rows: Iterator[Throws]) -> None:
        """Everyone leaves. Those with bets still open dwindle fast, so only they are stepped."""
        self._leave(np.flatnonzero(self.playing), Ending.LAST_ROLL)
        funds, drawdown = self.funds, self.drawdown
        staying = np.arange(len(funds))
        while True:
            funds[staying], drawdown[staying] = self.funds, self.drawdown
            keep = np.flatnonzero(sum(stepper.state for stepper in self.steppers) != GONE)
            if not keep.size:
                break
            staying = staying[keep]
            self.funds, self.peak, self.drawdown = (
                self.funds[keep],
                self.peak[keep],
                self.drawdown[keep],
            )
            for stepper in self.steppers:
                stepper.state = stepper.state[keep]
            for _ in range(4):
                self.roll(next(rows)[staying])
        self.funds, self.drawdown = funds, drawdown

    def _leave(self, sessions: Ints, ending: Ending) -> None:
        if sessions.size:
            self.playing[sessions], self.ending[sessions] = False, ending
            for stepper in self.steppers:
                stepper.state[sessions] = stepper.leaving[stepper.state[sessions]]


def play_chunk(
    machines: list[Machine],
    plan: Plan,
    chunk: int,
    checkpoints: range,
    sample: int,
    on_roll: Callable[[int], None],
) -> Results:
    """Play one chunk of sessions, noting the funds of its first `sample` at each checkpoint."""
    rows = throws(plan, chunk)
    sessions = _Chunk(machines, plan, min(CHUNK, plan.sessions - chunk * CHUNK))
    paths = []
    for played in range(plan.rolls):
        if played in checkpoints:
            paths.append(sessions.funds[:sample].copy())
        sessions.check(may_run_short=True)
        sessions.rolls_played += int(np.count_nonzero(sessions.playing))
        sessions.roll(next(rows))
        on_roll(len(sessions.funds))
    paths.append(sessions.funds[:sample].copy())
    sessions.check(may_run_short=False)
    sessions.roll_out(rows)
    return Results(
        sessions.funds,
        sessions.drawdown,
        sessions.ending,
        sessions.wagered,
        sessions.rolls_played,
        np.array(paths),
    )
