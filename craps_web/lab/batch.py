"""Thousands of sessions at once: one NumPy step through the machines for each roll."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..engine.dice import ROLLS
from ..engine.spots import SPOTS
from .dice import DiceRow, dice_rows, sessions_in_chunk, seven_out_counter
from .machine import GONE, START, Ints, Machine
from .plan import ENDS_ONLY_THE_DAY, Ending, Plan, ScalarOrArray

_ROLL_COUNT = len(ROLLS)
#: Those who have gone are stepped with the rest, until only this share is still playing.
_COMPACT_BELOW = 0.8

_CentsType = type[np.int32] | type[np.int64]


class SampleResults(NamedTuple):
    """Each array has one entry a session, in cents."""

    final: Ints
    drawdown: Ints
    ending: NDArray[np.int8]
    wagered: int
    #: [checkpoint, session] for the sampled sessions.
    paths: Ints
    #: How many sessions played a first roll, a second, and so on.
    playing: Ints

    @property
    def rolls_played(self) -> int:
        return int(self.playing.sum())


class Stepper:
    """A machine, flattened. States are kept times 36, so that state + roll is a cell's place."""

    def __init__(self, machine: Machine, cents_type: _CentsType) -> None:
        self.next_state = machine.next_state.ravel() * _ROLL_COUNT
        self.net = machine.net.ravel().astype(cents_type)
        self.wagered = machine.wagered.ravel().astype(cents_type)
        self.money_needed = np.repeat(machine.money_needed, _ROLL_COUNT)
        self.exit_state = np.repeat(machine.exit_state * _ROLL_COUNT, _ROLL_COUNT)
        self.state_in_band = machine.bands.states * _ROLL_COUNT if machine.bands else None
        self.state: Ints = np.empty(0, dtype=np.int64)

    def roll(self, dice: DiceRow, net: NDArray[Any] | None, wagered: NDArray[Any] | None) -> None:
        """Adds to each session's sums."""
        cells = self.state
        cells += dice
        # "clip" skips the bounds check, which the tables make needless.
        if net is not None:
            net += self.net.take(cells, mode="clip")
        if wagered is not None:
            wagered += self.wagered.take(cells, mode="clip")
        self.state = self.next_state.take(cells, mode="clip")


def _narrowest_cents_type(machines: list[Machine], plan: Plan) -> _CentsType:
    """Half the bytes is a third more speed. Rolling out decides each spot's bet at most once."""
    max_per_roll = sum(
        int(max(abs(machine.net).max(), machine.wagered.max())) for machine in machines
    )
    fits = max_per_roll * plan.days * (plan.rolls + len(SPOTS)) < 2**31
    return np.int32 if fits and plan.shooters is None else np.int64


class SessionBatch:
    """One chunk of a plan's sessions. Whoever walks `play()` may look at them before each roll.

    With several `starts`, which are states of every machine, the chunk is played from each in
    turn on the same dice. Unless it is `in_full`, only the net result is summed.
    """

    def __init__(
        self,
        machines: list[Machine],
        plan: Plan,
        chunk: int = 0,
        starts: Sequence[int] = (START,),
        with_statistics: bool = False,
    ) -> None:
        self.plan, self._chunk, cents_type = plan, chunk, _narrowest_cents_type(machines, plan)
        self.steppers = [Stepper(machine, cents_type) for machine in machines]
        self._bands = next((machine.bands for machine in machines if machine.bands), None)
        counts_shooters = plan.shooters or (self._bands and self._bands.edges[1])
        self._seven_out_stepper = (
            Stepper(seven_out_counter(plan.house), cents_type) if counts_shooters else None
        )
        self._max_money_needed = sum(int(machine.money_needed.max()) for machine in machines)
        self._sessions_per_start = sessions_in_chunk(plan, chunk)
        self._starts = np.repeat(starts, self._sessions_per_start) * _ROLL_COUNT
        session_count = len(self._starts)
        #: Each session's net result, its peak, its deepest fall from a peak, and what it wagered.
        self.totals: NDArray[Any] = np.zeros(
            (4 if with_statistics else 1, session_count), dtype=cents_type
        )
        self.ending = np.zeros(session_count, dtype=np.int8)
        self.rolls_played = np.zeros(session_count, dtype=np.int64)

    def play(self) -> Iterator[int]:
        """Yields the time in rolls, which stands still once a day's length is up."""
        length = self.plan.day_length
        for day in range(self.plan.days):
            self._start_day()
            rows = dice_rows(self.plan, self._chunk, day)
            for rolls in count():
                if not self.active.size:
                    break
                if self._playing_count:
                    self._apply_reasons_to_leave(rolls)
                yield day * length + min(rolls, length)
                self._roll(next(rows))
                if rolls % 4 == 3 and self._playing_count < _COMPACT_BELOW * len(self.active):
                    self._drop_finished()

    def money_needed(self, positions: Ints | slice = slice(None)) -> ScalarOrArray:
        """What the next roll has on the table, for those present. It is 0 once they leave."""
        return sum(stepper.money_needed.take(stepper.state[positions]) for stepper in self.steppers)

    def funds(self, how_many: int) -> Ints:
        """Of the first few sessions, present or not."""
        net, present_count = (
            self.totals[0, :how_many].astype(np.int64),
            np.searchsorted(self.active, how_many),
        )
        net[self.active[:present_count]] = self.active_totals[0, :present_count]
        return net + self.plan.bankroll

    def _start_day(self) -> None:
        #: The sessions that are being stepped. The arrays below have a place for each.
        self.active = np.flatnonzero(np.isin(self.ending, ENDS_ONLY_THE_DAY))
        self.active_totals: NDArray[Any] = self.totals.take(self.active, axis=1)
        self.playing = np.ones(len(self.active), dtype=bool)
        self._playing_count = len(self.active)
        self._dice_columns = self.active % self._sessions_per_start
        self._day_start_net, self._seven_outs = (
            self.active_totals[0].copy(),
            np.zeros_like(self.active_totals[0]),
        )
        self._hand_start_net = self._day_start_net.copy()
        for stepper in self.steppers:
            stepper.state = self._starts[self.active]
        if self._seven_out_stepper:
            self._seven_out_stepper.state = np.full(len(self.active), START * _ROLL_COUNT)

    def _apply_reasons_to_leave(self, rolls: int) -> None:
        def reasons(
            positions: Ints | slice, money_needed: ScalarOrArray
        ) -> Iterator[tuple[Ending, ScalarOrArray]]:
            return self.plan.reasons_to_leave(
                net=self.active_totals[0, positions],
                day_start_net=self._day_start_net[positions],
                is_day_over=self.plan.is_day_over(rolls, self._seven_outs[positions]),
                money_needed=money_needed,
            )

        # Most would stay whatever their bets, so only the others' needs are looked up.
        might_leave: ScalarOrArray = False
        for _, applies in reasons(slice(None), self._max_money_needed):
            might_leave = applies if might_leave is False else might_leave | applies
        if not (positions := (might_leave & self.playing).nonzero()[0]).size:
            return
        for ending, applies in reasons(positions, self.money_needed(positions)):
            if (leavers := positions[applies & self.playing[positions]]).size:
                self._leave(leavers, ending, rolls)

    def _leave(self, positions: Ints, ending: Ending, rolls: int) -> None:
        self.playing[positions] = False
        self._playing_count -= positions.size
        self.rolls_played[self.active[positions]] += rolls
        if ending is not Ending.LAST_ROLL:
            self.ending[self.active[positions]] = ending
        for stepper in self.steppers:
            stepper.state[positions] = stepper.exit_state[stepper.state[positions]]

    def _roll(self, row: DiceRow) -> None:
        uses_whole_row = len(self.active) == len(self._starts) == len(row)
        dice = row if uses_whole_row else row.take(self._dice_columns, mode="clip")
        net, *statistics = self.active_totals
        for stepper in self.steppers:
            stepper.roll(dice, net, statistics[-1] if statistics else None)
        if self._bands:
            band = self._bands.band_of(net - self._day_start_net, net - self._hand_start_net)
            for stepper in self.steppers:
                if stepper.state_in_band is not None:
                    stepper.state = stepper.state_in_band[stepper.state // _ROLL_COUNT, band]
        if self._seven_out_stepper:
            seven_outs_before = self._seven_outs.copy() if self._bands else None
            self._seven_out_stepper.roll(dice, None, self._seven_outs)
            if self._bands:
                np.copyto(self._hand_start_net, net, where=self._seven_outs != seven_outs_before)
        if statistics:
            peak, drawdown, _ = statistics
            np.maximum(peak, net, out=peak)
            np.maximum(drawdown, peak - net, out=drawdown)

    def _drop_finished(self) -> None:
        """Stop stepping those who have left and have no bet open."""
        is_gone = sum(stepper.state for stepper in self.steppers) == GONE
        gone, remaining = np.flatnonzero(is_gone), np.flatnonzero(np.logical_not(is_gone))
        for row, active_totals in zip(self.totals, self.active_totals, strict=True):
            row[self.active[gone]] = active_totals[gone]
        self.active_totals = self.active_totals.take(remaining, axis=1)
        self.active, self.playing = self.active[remaining], self.playing[remaining]
        self._dice_columns, self._day_start_net = (
            self._dice_columns[remaining],
            self._day_start_net[remaining],
        )
        self._seven_outs, self._hand_start_net = (
            self._seven_outs[remaining],
            self._hand_start_net[remaining],
        )
        for stepper in filter(None, [*self.steppers, self._seven_out_stepper]):
            stepper.state = stepper.state[remaining]


def play_chunk(
    machines: list[Machine],
    plan: Plan,
    chunk: int,
    checkpoints: range,
    sample: int,
    on_roll: Callable[[int], None],
) -> SampleResults:
    """Play one chunk, noting the funds of its first `sample` at each checkpoint and at the end."""
    sessions = SessionBatch(machines, plan, chunk, with_statistics=True)
    times, reported_time = [*checkpoints, plan.length], 0
    paths: list[Ints] = []
    for time in sessions.play():
        while len(paths) < len(times) and times[len(paths)] <= time:
            paths.append(sessions.funds(sample))
        on_roll((time - reported_time) * len(sessions.ending))
        reported_time = time
    on_roll((plan.length - reported_time) * len(sessions.ending))
    paths += [sessions.funds(sample)] * (len(times) - len(paths))
    net, _, drawdown, wagered = sessions.totals.astype(np.int64)
    stopped_after = np.bincount(sessions.rolls_played, minlength=plan.length + 1)
    return SampleResults(
        net + plan.bankroll,
        drawdown.copy(),
        sessions.ending,
        sum(wagered.tolist()),
        np.array(paths),
        len(net) - stopped_after.cumsum()[:-1],
    )
