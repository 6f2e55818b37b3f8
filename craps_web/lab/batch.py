"""Thousands of sessions at once: one NumPy step through the machines for each roll."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..engine.dice import ROLLS, Roll
from ..engine.spots import SPOTS
from .machine import GONE, START, Ints, Machine
from .session import Ending, Plan

#: Sessions stepped together. With the seed, it fixes each session's dice.
CHUNK = 65_536
_ROWS_AT_ONCE = 16
_DRAWS_AT_ONCE = 1 << 17
_WIDTH = len(ROLLS)

Throws = NDArray[np.uint8]
_Cents = type[np.int32] | type[np.int64]


class Results(NamedTuple):
    """Each array has one entry a session, in cents."""

    final: Ints
    drawdown: Ints
    ending: NDArray[np.int8]
    wagered: int
    #: [checkpoint, session] for the sampled sessions.
    paths: Ints
    #: How many sessions played each roll.
    playing: NDArray[np.int32]

    @property
    def rolls_played(self) -> int:
        return int(self.playing.sum(dtype=np.int64))


def chunks(plan: Plan) -> range:
    return range(-(-plan.sessions // CHUNK))


def throws(plan: Plan, chunk: int) -> Iterator[Throws]:
    """Endless rows of dice, a column for each session of the chunk. All strategies face these."""
    bits = np.random.PCG64([abs(plan.seed), plan.seed < 0, chunk])
    sessions = min(CHUNK, plan.sessions - chunk * CHUNK)
    drawn = np.empty(0, dtype="<u2")
    while True:
        wanted, block = _ROWS_AT_ONCE * sessions, []
        while wanted:
            # Lemire's method, as Generator.integers had it when seeds were first shared: each 16
            # bits give a roll, but for the few values that would bias it. This is twice as fast.
            count = min(wanted, _DRAWS_AT_ONCE)
            fresh = bits.random_raw(-((len(drawn) - count) // 4)).astype("<u8", copy=False)
            drawn = np.concatenate([drawn, fresh.view("<u2")])
            some, drawn = drawn[:count], drawn[count:]
            rolls = (np.multiply(some, _WIDTH, dtype=np.uint32) >> 16).astype(np.uint8)
            block.append(rolls[some * np.uint16(_WIDTH) >= 2**16 % _WIDTH])
            wanted -= len(block[-1])
        # Each block starts on a fresh 32 bits.
        drawn = drawn[len(drawn) % 2 :]
        yield from np.concatenate(block).reshape(_ROWS_AT_ONCE, sessions)


def session_dice(plan: Plan, session: int) -> Iterator[Roll]:
    chunk, column = divmod(session, CHUNK)
    return (ROLLS[row[column]] for row in throws(plan, chunk))


class Stepper:
    """A machine, flattened. States are kept times 36, so that state + roll is a cell's place."""

    def __init__(self, machine: Machine, sessions: int, cents: _Cents = np.int64) -> None:
        self.following = machine.following.ravel() * _WIDTH
        self.net = machine.net.ravel().astype(cents)
        self.wagered = machine.wagered.ravel().astype(cents)
        self.needs = np.repeat(machine.needs, _WIDTH)
        self.leaving = np.repeat(machine.leaving * _WIDTH, _WIDTH)
        self.state = np.full(sessions, START * _WIDTH)

    def roll(self, dice: Throws, net: NDArray[Any], wagered: NDArray[Any] | None = None) -> None:
        """Adds to each session's sums."""
        cells = self.state
        cells += dice
        # "clip" skips the bounds check, which the tables make needless.
        net += self.net.take(cells, mode="clip")
        if wagered is not None:
            wagered += self.wagered.take(cells, mode="clip")
        self.state = self.following.take(cells, mode="clip")


def _narrowest(machines: list[Machine], plan: Plan) -> _Cents:
    """Half the bytes is a third more speed. Rolling out decides each spot's bet at most once."""
    a_roll = sum(int(max(abs(machine.net).max(), machine.wagered.max())) for machine in machines)
    return np.int32 if a_roll * (plan.rolls + len(SPOTS)) < 2**31 else np.int64


class _Chunk:
    def __init__(self, machines: list[Machine], plan: Plan, sessions: int) -> None:
        self.plan, cents = plan, _narrowest(machines, plan)
        self.steppers = [Stepper(machine, sessions, cents) for machine in machines]
        self.most_needed = sum(int(machine.needs.max()) for machine in machines)
        #: Each session's net result, its peak, its deepest fall from a peak, and what it wagered.
        self.sums: NDArray[Any] = np.zeros((4, sessions), dtype=cents)
        self.ending = np.zeros(sessions, dtype=np.int8)
        self.playing = np.ones(sessions, dtype=bool)
        self.still_playing = sessions

    def funds(self, sessions: int | None = None) -> Ints:
        return self.sums[0, :sessions].astype(np.int64) + self.plan.bankroll

    def check(self, may_run_short: bool) -> None:
        """Send away the sessions that must leave before the next roll."""
        plan, net = self.plan, self.sums[0]
        if plan.win_goal is not None:
            self._leave(np.flatnonzero(self.playing & (net >= plan.win_goal)), Ending.GOAL)
        if plan.loss_limit is not None:
            self._leave(np.flatnonzero(self.playing & (net <= -plan.loss_limit)), Ending.LOSS_LIMIT)
        # Most sessions can afford any state, so only the poor are looked up.
        if may_run_short and int(net.min()) < (safe := self.most_needed - plan.bankroll):
            poor = np.flatnonzero(self.playing & (net < safe))
            needs = sum(stepper.needs[stepper.state[poor]] for stepper in self.steppers)
            self._leave(poor[net[poor] < needs - plan.bankroll], Ending.RAN_SHORT)

    def roll(self, dice: Throws) -> None:
        net, peak, drawdown, wagered = self.sums
        for stepper in self.steppers:
            stepper.roll(dice, net, wagered)
        np.maximum(peak, net, out=peak)
        np.maximum(drawdown, peak - net, out=drawdown)

    def roll_out(self, rows: Iterator[Throws]) -> None:
        """Everyone leaves. Those with bets still open dwindle fast, so only they are stepped."""
        self._leave(np.flatnonzero(self.playing), Ending.LAST_ROLL)
        everyone, staying = self.sums, np.arange(len(self.playing))
        while (keep := np.flatnonzero(sum(one.state for one in self.steppers) != GONE)).size:
            staying, self.sums = staying[keep], self.sums.take(keep, axis=1)
            for stepper in self.steppers:
                stepper.state = stepper.state[keep]
            for _ in range(4):
                self.roll(next(rows)[staying])
            everyone[:, staying] = self.sums
        self.sums = everyone

    def _leave(self, sessions: Ints, ending: Ending) -> None:
        if sessions.size:
            self.playing[sessions], self.ending[sessions] = False, ending
            self.still_playing -= sessions.size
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
    paths, playing = [], np.zeros(plan.rolls, dtype=np.int32)
    for played in range(plan.rolls):
        if played in checkpoints:
            paths.append(sessions.funds(sample))
        sessions.check(may_run_short=True)
        playing[played] = sessions.still_playing
        sessions.roll(next(rows))
        on_roll(len(sessions.playing))
    paths.append(sessions.funds(sample))
    sessions.check(may_run_short=False)
    sessions.roll_out(rows)
    _, _, drawdown, wagered = sessions.sums.astype(np.int64)
    return Results(
        sessions.funds(),
        drawdown.copy(),
        sessions.ending,
        sum(wagered.tolist()),
        np.array(paths),
        playing,
    )
