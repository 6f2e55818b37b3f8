"""A session's whole distribution, carried forward a roll at a time with no dice thrown."""

from math import inf, sqrt
from typing import NamedTuple

import numpy as np

from .absorption import Absorber
from .chains import NEGLIGIBLE, Chain, Distribution, merge_equivalent_states, reached_by_a_wager
from .dice import seven_out_counter, weights
from .machine import GONE, START, Floats, Ints, Machine, join
from .plan import ENDS_ONLY_THE_DAY, Ending, Plan

#: In cells of the grid, each a multiplication and an addition: a second or two.
MAX_WORK = 1_100_000_000
_MAX_STATES = 6_000
#: In one roll's grid, which bounds the memory.
_MAX_CELLS = 4_000_000
#: Standard deviations between the two tails that are dropped.
_TAIL_TO_TAIL = 16
#: Rolls that change something, until the last open bet has surely been decided.
_ROLLS_TO_ROLL_OUT = 60
#: A hand is followed until the chance that it goes on is this small, which takes so many times
#: the rolls that it lasts on average.
_HAND_OVER, _HANDS_FOLLOWED = 1e-14, 20


class ExactResults(NamedTuple):
    #: Every net result in cents, ascending, and its chance.
    nets: Ints
    chances: Floats
    #: By Ending.
    endings: list[float]
    #: For each roll, the chance that it is played. It stops short once that is nil.
    #: For shooters it runs hand by hand, so that only its sum means anything.
    playing: list[float]

    @property
    def mean(self) -> float:
        return float((self.nets * self.chances).sum())

    @property
    def sd(self) -> float:
        return sqrt(((self.nets - self.mean) ** 2 * self.chances).sum())

    @property
    def mean_rolls(self) -> float:
        return sum(self.playing)

    def percentile(self, percent: int) -> int:
        """The least result with that chance of doing no better."""
        return int(self.nets[np.searchsorted(self.chances.cumsum(), percent / 100 - 1e-12)])


class _TooMuchWork(Exception):
    pass


def solve_exactly(
    machines: list[Machine], plan: Plan, max_work: float = MAX_WORK
) -> ExactResults | None:
    """None if the work would be too great. That never depends on a clock."""
    # Each day's limit would start from each result of the days before.
    if plan.days > 1 and plan.loss_limit is not None:
        return None
    # So would each day's profit, and a shooter's would start from each result before that hand.
    if any(one.bands and (plan.days > 1 or one.bands.edges[1]) for one in machines):
        return None
    # Money wagered is not asked for, which leaves that array to mark the seven-outs.
    machines = [machine._replace(wagered=machine.wagered * 0) for machine in machines]
    machines += [seven_out_counter(plan.house)] if plan.shooters else []
    whole: Machine | None = machines[0]
    for machine in machines[1:]:
        whole = whole and join(whole, machine, _MAX_STATES)
    if whole is None or len(whole.money_needed) > _MAX_STATES:
        return None
    solver = _Solver(whole, plan, max_work)
    try:
        return solver.solve() if solver.estimate_work() <= max_work else None
    except _TooMuchWork:
        return None


class _Solver:
    def __init__(self, machine: Machine, plan: Plan, max_work: float) -> None:
        self.plan, self.roll_weights = plan, weights(plan.rolls_per_seven)
        self.machine = machine = merge_equivalent_states(machine, self.roll_weights)
        # The estimate is rough, so the count of the work done has the last word.
        self.work_left = 1.3 * max_work
        self.grid_step = int(np.gcd.reduce(machine.net, axis=None)) or 1
        is_playing = machine.exit_state != np.arange(len(machine.money_needed))
        play_states, exit_states = np.flatnonzero(is_playing), np.flatnonzero(~is_playing)
        self.play_chain = Chain(
            machine, self.roll_weights, play_states, self.grid_step, counts_rolls=True
        )
        self.exit_chain = Chain(
            machine, self.roll_weights, exit_states, self.grid_step, counts_rolls=False
        )
        self.money_needed, self.sevened_out = (
            machine.money_needed[play_states, None],
            reached_by_a_wager(machine)[play_states],
        )
        self.endings = [0.0] * len(Ending)
        self.chance_of_playing: list[float] = []
        self.is_last_day = False
        self.absorber: Absorber | None = None
        #: Those who have left for good, and those who will be back, before they roll out.
        self.finished, self.back_tomorrow = self._empty(), self._empty()

    def estimate_work(self) -> float:
        """The work, from how fast the results spread and the room that they have."""
        variance = max(self._variance_per_roll(), 1e-9)
        plan = self.plan
        room_below = min(plan.bankroll, plan.loss_limit or inf) / self.grid_step
        room_above = (plan.win_goal or inf) / self.grid_step
        # Between two walls, the chance of playing on falls by e in a fifth of width² / variance.
        rolls = min(plan.length, 50 + 8 * (room_below + room_above) ** 2 / variance)

        def width(rolls_played: float) -> float:
            half_width = _TAIL_TO_TAIL / 2 * sqrt(variance * rolls_played) + self.play_chain.reach
            return min(half_width, room_below) + min(half_width, room_above)

        widest = width(rolls) + 2 * self.play_chain.reach + 2 * self.exit_chain.reach
        if widest * len(self.machine.money_needed) > _MAX_CELLS:
            return inf
        work_samples = (
            self.play_chain.work(width(rolls * (tenth + 0.5) / 10)) for tenth in range(10)
        )
        steps = rolls
        if plan.shooters:
            steps *= _HANDS_FOLLOWED * plan.shooters / (plan.shooters + 2 * sqrt(plan.shooters))
        return steps * sum(
            work_samples
        ) / 10 + plan.days * _ROLLS_TO_ROLL_OUT * self.exit_chain.work(width(rolls))

    def solve(self) -> ExactResults:
        day_start = Distribution(0, np.ones((1, 1)))
        for day in range(self.plan.days):
            self.is_last_day = day + 1 == self.plan.days
            distribution = Distribution(
                day_start.low, (self.play_chain.states == START)[:, None] * day_start.chances
            )
            if self.plan.shooters is None:
                self._play_rolls(distribution)
            else:
                self._play_hands(distribution)
            self._collect_absorbed()
            day_start, self.back_tomorrow = self._roll_out(self.back_tomorrow), self._empty()
        final = self._roll_out(self.finished)
        nets = (final.low + np.arange(final.width)) * self.grid_step
        return ExactResults(nets, final.chances[0], self.endings, self.chance_of_playing)

    def _play_rolls(self, distribution: Distribution) -> None:
        rolls = 0
        while (distribution := self._without_leavers(distribution, rolls=rolls)).width:
            distribution, rolls = self._play_one_roll(distribution), rolls + 1

    def _play_hands(self, distribution: Distribution) -> None:
        """Those who seven out wait for the rest, so that one count of shooters serves them all."""
        seven_outs = 0
        while (distribution := self._without_leavers(distribution, seven_outs=seven_outs)).width:
            waiting = self._empty()
            while distribution.chances.sum() > _HAND_OVER:
                distribution = self._play_one_roll(distribution)
                out = distribution.chances * self.sevened_out[:, None]
                waiting = waiting.plus(Distribution(distribution.low, out))
                distribution.chances[self.sevened_out] = 0
                distribution = self._without_leavers(distribution, seven_outs=seven_outs)
            distribution, seven_outs = waiting, seven_outs + 1

    def _play_one_roll(self, distribution: Distribution) -> Distribution:
        self.chance_of_playing.append(float(distribution.chances.sum()))
        return self._roll(self.play_chain, distribution)

    def _without_leavers(
        self, distribution: Distribution, rolls: int = 0, seven_outs: int = 0
    ) -> Distribution:
        is_day_over = self.plan.is_day_over(rolls, seven_outs)
        if not self.absorber or self.absorber.extent != (
            distribution.low,
            distribution.width,
            is_day_over,
        ):
            self._collect_absorbed()
            self.absorber = Absorber(
                self.plan, distribution, self.grid_step, self.money_needed, is_day_over
            )
        self.absorber.absorb(distribution)
        return distribution.without_tails()

    def _collect_absorbed(self) -> None:
        for ending, distribution in self.absorber.absorbed() if self.absorber else ():
            if ending in ENDS_ONLY_THE_DAY and not self.is_last_day:
                self.back_tomorrow = self.back_tomorrow.plus(distribution)
            else:
                self.endings[ending] += float(distribution.chances.sum())
                self.finished = self.finished.plus(distribution)
        self.absorber = None

    def _empty(self) -> Distribution:
        return Distribution(0, np.zeros((len(self.money_needed), 1)))

    def _roll_out(self, leavers: Distribution) -> Distribution:
        """Rolling out goes the same way whenever it starts, so it is done once for all who left."""
        states = self.exit_chain.states
        chances = np.zeros((len(states), leavers.width))
        exit_rows = np.searchsorted(states, self.machine.exit_state[self.play_chain.states])
        np.add.at(chances, exit_rows, leavers.chances)
        distribution, final = Distribution(leavers.low, chances), Distribution(0, np.zeros((1, 1)))
        while True:
            final = final.plus(Distribution(distribution.low, distribution.chances[GONE, None]))
            distribution.chances[GONE] = 0
            if distribution.chances.sum() < 100 * NEGLIGIBLE:
                return final.without_tails()
            distribution = self._roll(self.exit_chain, distribution).without_tails()

    def _roll(self, chain: Chain, distribution: Distribution) -> Distribution:
        self.work_left -= chain.work(distribution.width)
        if self.work_left < 0 or distribution.chances.size > _MAX_CELLS:
            raise _TooMuchWork
        return chain.roll(distribution)

    def _variance_per_roll(self) -> float:
        """In steps of the grid, over the first rolls of a session."""
        next_state, squares = (
            self.machine.next_state,
            (self.machine.net / self.grid_step) ** 2 * self.roll_weights,
        )
        if bands := self.machine.bands:
            next_state = bands.states[next_state, bands.band_of(np.zeros(1))[0]]
        share = (np.arange(len(next_state)) == START).astype(float)
        total, rolls = share, min(self.plan.length, 50)
        for _ in range(rolls - 1):
            flows = np.outer(share, self.roll_weights / len(self.roll_weights)).ravel()
            share = np.bincount(next_state.ravel(), flows, len(next_state)).astype(float)
            total = total + share
        return float((total * squares.mean(axis=1)).sum()) / rolls
