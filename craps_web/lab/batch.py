"""The sampler, which plays thousands of sessions at once with NumPy.

Every array here has one entry for each session. One roll of all the sessions is a few array lookups
in the strategy's machines (see `machine.py`): a `Stepper` holds each session's state in one
machine, and a `SessionBatch` holds the money and decides who leaves.

Sessions end at different times. One that has ended stays in the arrays, where it rolls out its open
bets and then sits in the state GONE, which wins and loses nothing. From time to time the finished
sessions are dropped, to keep the arrays short. So there are two kinds of index: a session's number,
which never changes, and its position among the `active` sessions.
"""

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
#: Finished sessions are dropped once less than this share of the active ones is still playing.
_COMPACT_BELOW = 0.8
#: That share is checked once in this many rolls.
_COMPACT_EVERY = 4
#: Once this share of the sessions might leave, it is quicker to look up the stakes of them all.
_LOOK_UP_ALL_ABOVE = 0.1

_CentsType = type[np.int32] | type[np.int64]


class SampleResults(NamedTuple):
    """What happened in a sample of sessions. Money is in cents."""

    #: Each session's final bankroll.
    final: Ints
    #: Each session's deepest fall from an earlier high.
    drawdown: Ints
    #: Each session's `Ending`.
    ending: NDArray[np.int8]
    #: The total over all sessions.
    wagered: int
    #: The funds of the first sessions over time, indexed by [checkpoint, session].
    paths: Ints
    #: The number of sessions that played a first roll, a second roll, and so on.
    playing: Ints

    @property
    def rolls_played(self) -> int:
        return int(self.playing.sum())


class Stepper:
    """Steps many sessions through one machine.

    The machine's tables are flattened, and each state is stored multiplied by 36. Adding a roll to
    a stored state then gives an index into a flat table.
    """

    def __init__(
        self, machine: Machine, cents_type: _CentsType, stakes_type: _CentsType = np.int64
    ) -> None:
        self.next_state = machine.next_state.ravel() * _ROLL_COUNT
        self.net = machine.net.ravel().astype(cents_type)
        self.wagered = machine.wagered.ravel().astype(cents_type)
        self.money_needed = np.repeat(machine.money_needed.astype(stakes_type), _ROLL_COUNT)
        self.exit_state = np.repeat(machine.exit_state * _ROLL_COUNT, _ROLL_COUNT)
        # These two are seldom read, so they keep the machine's own numbers for the states.
        self.goal_state = machine.goal_state
        self.money_locked = machine.money_locked
        self.state_in_band = machine.bands.states * _ROLL_COUNT if machine.bands else None
        self.state: Ints = np.empty(0, dtype=np.int64)

    def roll(self, dice: DiceRow, net: NDArray[Any] | None, wagered: NDArray[Any] | None) -> None:
        """Play one roll of each session, adding to `net` and `wagered` in place if given."""
        cells = self.state
        cells += dice
        # "clip" skips the bounds check, which is safe because the tables hold only valid states.
        if net is not None:
            net += self.net.take(cells, mode="clip")
        if wagered is not None:
            wagered += self.wagered.take(cells, mode="clip")
        self.state = self.next_state.take(cells, mode="clip")


def _narrowest_cents_type(machines: list[Machine], plan: Plan) -> _CentsType:
    """Return int32 if no total can overflow it, as it is a third faster than int64.

    Rolling out decides each spot's bet at most once, so it counts as len(SPOTS) more rolls.
    """
    max_per_roll = sum(
        int(max(abs(machine.net).max(), machine.wagered.max())) for machine in machines
    )
    max_on_table = sum(int(machine.money_needed.max()) for machine in machines)
    fits = max_per_roll * plan.days * (plan.rolls + len(SPOTS)) + max_on_table < 2**31
    return np.int32 if fits and plan.shooters is None else np.int64


class SessionBatch:
    """One chunk of a plan's sessions, which are played together.

    `play()` is a generator that pauses before each roll, so its caller can inspect the sessions.

    `starts` lists the states to start from, and must be valid in every machine. With several, the
    batch holds a copy of the chunk for each start, and all copies see the same dice. Drawdowns and
    money wagered are tracked only if `with_statistics` is true.
    """

    def __init__(
        self,
        machines: list[Machine],
        plan: Plan,
        chunk: int = 0,
        starts: Sequence[int] = (START,),
        with_statistics: bool = False,
    ) -> None:
        self.plan = plan
        self._chunk = chunk
        cents_type = _narrowest_cents_type(machines, plan)
        # The rule for leaving subtracts the bankroll from the stakes, so their type must hold it.
        stakes_type = cents_type if plan.bankroll < 2**31 else np.int64
        self.steppers = [Stepper(machine, cents_type, stakes_type) for machine in machines]
        self._bands = next((machine.bands for machine in machines if machine.bands), None)
        # Seven-outs matter if the day is measured in shooters, or if `shooter profit` has bands.
        counts_shooters = plan.shooters or (self._bands and self._bands.edges[1])
        self._seven_out_stepper = (
            Stepper(seven_out_counter(plan.house), cents_type) if counts_shooters else None
        )
        self._max_money_needed = sum(int(machine.money_needed.max()) for machine in machines)
        self._sessions_per_start = sessions_in_chunk(plan, chunk)
        self._starts = np.repeat(starts, self._sessions_per_start) * _ROLL_COUNT
        session_count = len(self._starts)
        #: Indexed by [row, session]. Row 0 is the net result. With statistics, rows 1 to 3 are the
        #: peak, the deepest fall from a peak, and the money wagered. A session's column is brought
        #: up to date when the session is dropped from `active`.
        self.totals: NDArray[Any] = np.zeros(
            (4 if with_statistics else 1, session_count), dtype=cents_type
        )
        self.ending = np.zeros(session_count, dtype=np.int8)
        self.rolls_played = np.zeros(session_count, dtype=np.int64)
        #: The state in which a session reached the goal, or else GONE, by [machine, session].
        self.state_at_goal = np.full((len(machines), session_count), GONE, dtype=np.int32)

    def play(self) -> Iterator[int]:
        """Play every day to its end, yielding the time in rolls before each roll.

        The time stands still once the day's length has passed, while the last bets are rolled out.
        """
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
                is_check_due = (rolls + 1) % _COMPACT_EVERY == 0
                if is_check_due and self._playing_count < _COMPACT_BELOW * len(self.active):
                    self._drop_finished()

    def money_needed(self, positions: Ints | slice = slice(None)) -> ScalarOrArray:
        """Return what each active session puts up for the next roll, or 0 if it has left."""
        first, *others = (
            stepper.money_needed.take(stepper.state[positions], mode="clip")
            for stepper in self.steppers
        )
        return sum(others, first)

    def _money_locked(self, positions: Ints) -> ScalarOrArray:
        return sum(
            stepper.money_locked.take(stepper.state[positions] // _ROLL_COUNT)
            for stepper in self.steppers
        )

    def funds(self, how_many: int) -> Ints:
        """Return the current funds of the first `how_many` sessions, whether active or finished."""
        net = self.totals[0, :how_many].astype(np.int64)
        active_count = np.searchsorted(self.active, how_many)
        net[self.active[:active_count]] = self.active_totals[0, :active_count]
        return net + self.plan.bankroll

    def _start_day(self) -> None:
        #: The numbers of the sessions that are being stepped. The arrays below, and each stepper's
        #: states, have one position for each of them.
        self.active = np.flatnonzero(np.isin(self.ending, ENDS_ONLY_THE_DAY))
        self.active_totals: NDArray[Any] = self.totals.take(self.active, axis=1)
        self.playing = np.ones(len(self.active), dtype=bool)
        self._playing_count = len(self.active)
        self._looks_up_all_stakes = False
        self._dice_columns = self.active % self._sessions_per_start
        self._day_start_net = self.active_totals[0].copy()
        self._seven_outs = np.zeros_like(self._day_start_net)
        self._hand_start_net = self._day_start_net.copy()
        for stepper in self.steppers:
            stepper.state = self._starts[self.active]
        if self._seven_out_stepper:
            self._seven_out_stepper.state = np.full(len(self.active), START * _ROLL_COUNT)

    def _apply_reasons_to_leave(self, rolls: int) -> None:
        def reasons(
            positions: Ints | slice, money_needed: ScalarOrArray, money_locked: ScalarOrArray
        ) -> Iterator[tuple[Ending, ScalarOrArray]]:
            return self.plan.reasons_to_leave(
                net=self.active_totals[0, positions],
                day_start_net=self._day_start_net[positions],
                is_day_over=self.plan.is_day_over(rolls, self._seven_outs[positions]),
                money_needed=money_needed,
                money_locked=money_locked,
            )

        # Looking up a state's money is slow, and most sessions would stay even with the largest
        # bets and nothing locked. So first find the few that might leave, and check only those.
        # With a steep progression or a near loss limit, the largest bets rule out too few.
        at_most = self.money_needed() if self._looks_up_all_stakes else self._max_money_needed
        might_leave: ScalarOrArray = False
        for _, applies in reasons(slice(None), at_most, 0):
            might_leave = applies if might_leave is False else might_leave | applies
        positions = (might_leave & self.playing).nonzero()[0]
        if not positions.size:
            return
        if positions.size > _LOOK_UP_ALL_ABOVE * len(self.playing):
            self._looks_up_all_stakes = True
        money_locked = 0 if self.plan.win_goal is None else self._money_locked(positions)
        for ending, applies in reasons(positions, self.money_needed(positions), money_locked):
            leavers = positions[applies & self.playing[positions]]
            if leavers.size:
                self._leave(leavers, ending, rolls)

    def _leave(self, positions: Ints, ending: Ending, rolls: int) -> None:
        """Record why and when these sessions ended, and start rolling out their open bets."""
        self.playing[positions] = False
        self._playing_count -= positions.size
        self.rolls_played[self.active[positions]] += rolls
        if ending is not Ending.LAST_ROLL:
            self.ending[self.active[positions]] = ending
        for stepper, state_at_goal in zip(self.steppers, self.state_at_goal, strict=True):
            if ending is Ending.GOAL:
                states = stepper.state[positions] // _ROLL_COUNT
                state_at_goal[self.active[positions]] = states
                stepper.state[positions] = stepper.goal_state[states] * _ROLL_COUNT
            else:
                stepper.state[positions] = stepper.exit_state[stepper.state[positions]]

    def _roll(self, row: DiceRow) -> None:
        uses_whole_row = len(self.active) == len(self._starts) == len(row)
        dice = row if uses_whole_row else row.take(self._dice_columns, mode="clip")
        net, *statistics = self.active_totals
        wagered = statistics[-1] if statistics else None
        for stepper in self.steppers:
            stepper.roll(dice, net, wagered)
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
        """Stop stepping the sessions that have left and have no open bet, and save their totals."""
        # GONE is 0, so the sum is 0 only if every machine is in that state.
        is_gone = sum(stepper.state for stepper in self.steppers) == GONE
        gone, remaining = np.flatnonzero(is_gone), np.flatnonzero(np.logical_not(is_gone))
        for row, active_row in zip(self.totals, self.active_totals, strict=True):
            row[self.active[gone]] = active_row[gone]
        self.active_totals = self.active_totals.take(remaining, axis=1)
        self.active = self.active[remaining]
        self.playing = self.playing[remaining]
        self._dice_columns = self._dice_columns[remaining]
        self._day_start_net = self._day_start_net[remaining]
        self._seven_outs = self._seven_outs[remaining]
        self._hand_start_net = self._hand_start_net[remaining]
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
    """Play one chunk of the plan's sessions, and return their results.

    The funds of the first `sample` sessions are recorded at each checkpoint and at the end.
    `on_roll` is called with the number of rolls, over all sessions, since its last call.
    """
    sessions = SessionBatch(machines, plan, chunk, with_statistics=True)
    times = [*checkpoints, plan.length]
    reported_time = 0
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
