"""Thousands of sessions at once: one NumPy step through the machines for each roll."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..engine.dice import ROLLS
from ..engine.spots import SPOTS
from .dice import Throws, sessions_in, seven_out_counter, throws
from .machine import GONE, START, Ints, Machine
from .plan import ENDS_ONLY_THE_DAY, Each, Ending, Plan

_WIDTH = len(ROLLS)
#: Those who have gone are stepped with the rest, until only this share is still playing.
_WORTH_THINNING = 0.8

_Cents = type[np.int32] | type[np.int64]


class Results(NamedTuple):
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

    def __init__(self, machine: Machine, cents: _Cents) -> None:
        self.following = machine.following.ravel() * _WIDTH
        self.net = machine.net.ravel().astype(cents)
        self.wagered = machine.wagered.ravel().astype(cents)
        self.needs = np.repeat(machine.needs, _WIDTH)
        self.leaving = np.repeat(machine.leaving * _WIDTH, _WIDTH)
        self.in_bands = machine.bands.states * _WIDTH if machine.bands else None
        self.state: Ints = np.empty(0, dtype=np.int64)

    def roll(self, dice: Throws, net: NDArray[Any] | None, wagered: NDArray[Any] | None) -> None:
        """Adds to each session's sums."""
        cells = self.state
        cells += dice
        # "clip" skips the bounds check, which the tables make needless.
        if net is not None:
            net += self.net.take(cells, mode="clip")
        if wagered is not None:
            wagered += self.wagered.take(cells, mode="clip")
        self.state = self.following.take(cells, mode="clip")


def _narrowest(machines: list[Machine], plan: Plan) -> _Cents:
    """Half the bytes is a third more speed. Rolling out decides each spot's bet at most once."""
    a_roll = sum(int(max(abs(machine.net).max(), machine.wagered.max())) for machine in machines)
    fits = a_roll * plan.days * (plan.rolls + len(SPOTS)) < 2**31
    return np.int32 if fits and plan.shooters is None else np.int64


class Sessions:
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
        in_full: bool = False,
    ) -> None:
        self.plan, self._chunk, cents = plan, chunk, _narrowest(machines, plan)
        self.steppers = [Stepper(machine, cents) for machine in machines]
        self._bands = next((machine.bands for machine in machines if machine.bands), None)
        by_shooter = plan.shooters or (self._bands and self._bands.edges[1])
        self._puck = Stepper(seven_out_counter(plan.house), cents) if by_shooter else None
        self._most_needed = sum(int(machine.needs.max()) for machine in machines)
        self._width = sessions_in(plan, chunk)
        self._starts = np.repeat(starts, self._width) * _WIDTH
        everyone = len(self._starts)
        #: Each session's net result, its peak, its deepest fall from a peak, and what it wagered.
        self.totals: NDArray[Any] = np.zeros((4 if in_full else 1, everyone), dtype=cents)
        self.ending = np.zeros(everyone, dtype=np.int8)
        self.rolls_played = np.zeros(everyone, dtype=np.int64)

    def play(self) -> Iterator[int]:
        """Yields the time in rolls, which stands still once a day's length is up."""
        length = self.plan.day_length
        for day in range(self.plan.days):
            self._arrive()
            rows = throws(self.plan, self._chunk, day)
            for rolls in count():
                if not self.present.size:
                    break
                if self._still_playing:
                    self._send_away(rolls)
                yield day * length + min(rolls, length)
                self._roll(next(rows))
                if rolls % 4 == 3 and self._still_playing < _WORTH_THINNING * len(self.present):
                    self._thin_out()

    def needs(self, places: Ints | slice = slice(None)) -> Each:
        """What the next roll has on the table, for those present. It is 0 once they leave."""
        return sum(stepper.needs.take(stepper.state[places]) for stepper in self.steppers)

    def funds(self, first: int) -> Ints:
        """Of the first few sessions, present or not."""
        net, here = self.totals[0, :first].astype(np.int64), np.searchsorted(self.present, first)
        net[self.present[:here]] = self.sums[0, :here]
        return net + self.plan.bankroll

    def _arrive(self) -> None:
        #: The sessions that are being stepped. The arrays below have a place for each.
        self.present = np.flatnonzero(np.isin(self.ending, ENDS_ONLY_THE_DAY))
        self.sums: NDArray[Any] = self.totals.take(self.present, axis=1)
        self.playing = np.ones(len(self.present), dtype=bool)
        self._still_playing = len(self.present)
        self._columns = self.present % self._width
        self._morning, self._seven_outs = self.sums[0].copy(), np.zeros_like(self.sums[0])
        self._before_shooter = self._morning.copy()
        for stepper in self.steppers:
            stepper.state = self._starts[self.present]
        if self._puck:
            self._puck.state = np.full(len(self.present), START * _WIDTH)

    def _send_away(self, rolls: int) -> None:
        def reasons(places: Ints | slice, needs: Each) -> Iterator[tuple[Ending, Each]]:
            return self.plan.reasons_to_leave(
                net=self.sums[0, places],
                morning=self._morning[places],
                is_day_over=self.plan.is_day_over(rolls, self._seven_outs[places]),
                needs=needs,
            )

        # Most would stay whatever their bets, so only the others' needs are looked up.
        in_doubt: Each = False
        for _, holds in reasons(slice(None), self._most_needed):
            in_doubt = holds if in_doubt is False else in_doubt | holds
        if not (places := (in_doubt & self.playing).nonzero()[0]).size:
            return
        for ending, holds in reasons(places, self.needs(places)):
            if (leavers := places[holds & self.playing[places]]).size:
                self._leave(leavers, ending, rolls)

    def _leave(self, places: Ints, ending: Ending, rolls: int) -> None:
        self.playing[places] = False
        self._still_playing -= places.size
        self.rolls_played[self.present[places]] += rolls
        if ending is not Ending.LAST_ROLL:
            self.ending[self.present[places]] = ending
        for stepper in self.steppers:
            stepper.state[places] = stepper.leaving[stepper.state[places]]

    def _roll(self, row: Throws) -> None:
        is_everyone = len(self.present) == len(self._starts) == len(row)
        dice = row if is_everyone else row.take(self._columns, mode="clip")
        net, *more = self.sums
        for stepper in self.steppers:
            stepper.roll(dice, net, more[-1] if more else None)
        if self._bands:
            band = self._bands.of(net - self._morning, net - self._before_shooter)
            for stepper in self.steppers:
                if stepper.in_bands is not None:
                    stepper.state = stepper.in_bands[stepper.state // _WIDTH, band]
        if self._puck:
            so_far = self._seven_outs.copy() if self._bands else None
            self._puck.roll(dice, None, self._seven_outs)
            if self._bands:
                np.copyto(self._before_shooter, net, where=self._seven_outs != so_far)
        if more:
            peak, drawdown, _ = more
            np.maximum(peak, net, out=peak)
            np.maximum(drawdown, peak - net, out=drawdown)

    def _thin_out(self) -> None:
        """Stop stepping those who have left and have no bet open."""
        is_gone = sum(stepper.state for stepper in self.steppers) == GONE
        gone, kept = np.flatnonzero(is_gone), np.flatnonzero(np.logical_not(is_gone))
        for total, sums in zip(self.totals, self.sums, strict=True):
            total[self.present[gone]] = sums[gone]
        self.sums = self.sums.take(kept, axis=1)
        self.present, self.playing = self.present[kept], self.playing[kept]
        self._columns, self._morning = self._columns[kept], self._morning[kept]
        self._seven_outs, self._before_shooter = self._seven_outs[kept], self._before_shooter[kept]
        for stepper in filter(None, [*self.steppers, self._puck]):
            stepper.state = stepper.state[kept]


def play_chunk(
    machines: list[Machine],
    plan: Plan,
    chunk: int,
    checkpoints: range,
    sample: int,
    on_roll: Callable[[int], None],
) -> Results:
    """Play one chunk, noting the funds of its first `sample` at each checkpoint and at the end."""
    sessions = Sessions(machines, plan, chunk, in_full=True)
    times, told = [*checkpoints, plan.length], 0
    paths: list[Ints] = []
    for time in sessions.play():
        while len(paths) < len(times) and times[len(paths)] <= time:
            paths.append(sessions.funds(sample))
        on_roll((time - told) * len(sessions.ending))
        told = time
    on_roll((plan.length - told) * len(sessions.ending))
    paths += [sessions.funds(sample)] * (len(times) - len(paths))
    net, _, drawdown, wagered = sessions.totals.astype(np.int64)
    stopped = np.bincount(sessions.rolls_played, minlength=plan.length + 1)
    return Results(
        net + plan.bankroll,
        drawdown.copy(),
        sessions.ending,
        sum(wagered.tolist()),
        np.array(paths),
        len(net) - stopped.cumsum()[:-1],
    )
