"""The exact solver, which finds the chance of every result of a session without rolling dice.

The solver keeps a grid of probabilities (a `Distribution`), with a row for each state of the
strategy's machine and a column for each net result. Neighboring columns are `grid_step` cents
apart, which is the greatest common divisor of all wins and losses. At first, all the probability is
in one cell: the state START, with a net result of 0. Then two steps repeat until the grid is empty:

- The probability of the players who leave now is moved out of the grid (`absorption.py`).
- The rest is advanced by one roll (`chains.py`).

Finally, the open bets of everyone who left are rolled out, which gives one row of final results.

The grid can be too large. The solver then gives up, and the caller falls back on sampling.
"""

from itertools import count
from math import inf, sqrt
from typing import NamedTuple

import numpy as np

from .absorption import Absorber
from .chains import NEGLIGIBLE, Chain, Distribution, merge_equivalent_states, reached_by_a_wager
from .dice import seven_out_counter, weights
from .machine import GONE, START, Floats, Ints, Machine, join
from .plan import ENDS_ONLY_THE_DAY, Ending, Plan

#: The default limit on work, in cells (one multiplication and one addition each). It takes a second
#: or two.
MAX_WORK = 1_100_000_000
_MAX_STATES = 6_000
#: The largest grid that one roll may use. This limits the memory.
_MAX_CELLS = 4_000_000
#: The width of the grid once both tails are dropped, in standard deviations.
_TAIL_TO_TAIL = 16
#: An estimate of how many rolls it takes to decide the last open bet, not counting the rolls that
#: change nothing.
_ROLLS_TO_ROLL_OUT = 60
#: A shooter's hand is followed until the chance that it is still going falls to this.
_HAND_OVER = 1e-14
#: Following a hand that far takes about this many times the rolls of an average hand.
_HAND_WORK_FACTOR = 20
#: The estimate of the work is rough, so the real work may exceed the limit by this factor.
_WORK_TOLERANCE = 1.3


class ExactResults(NamedTuple):
    #: Every possible net result in cents, in ascending order. `chances` holds the chance of each.
    nets: Ints
    chances: Floats
    #: The chance of each ending, indexed by `Ending`.
    endings: list[float]
    #: For each roll, the chance that it is played. The list stops when that chance reaches zero. If
    #: the plan counts shooters, the list runs hand by hand, and only its sum is meaningful.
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
        """Return the lowest result for which the chance of doing no better is `percent`."""
        return int(self.nets[np.searchsorted(self.chances.cumsum(), percent / 100 - 1e-12)])


class _TooMuchWork(Exception):
    pass


def solve_exactly(
    machines: list[Machine], plan: Plan, max_work: float = MAX_WORK
) -> ExactResults | None:
    """Return the exact results of a session, or None if finding them would be too much work.

    Work is counted and not timed, so the same question always gets the same answer.
    """
    if _needs_a_third_dimension(machines, plan):
        return None
    # The solver does not report money wagered, so that table is reused to mark the seven-outs.
    machines = [machine._replace(wagered=np.zeros_like(machine.wagered)) for machine in machines]
    if plan.win_goal is None:
        machines = [_ignoring_the_goal(machine) for machine in machines]
    if plan.shooters:
        machines.append(seven_out_counter(plan.house))
    whole = machines[0]
    for machine in machines[1:]:
        combined = join(whole, machine, _MAX_STATES)
        if combined is None:
            return None
        whole = combined
    if len(whole.money_needed) > _MAX_STATES:
        return None
    solver = _Solver(whole, plan, max_work)
    try:
        return solver.solve() if solver.estimate_work() <= max_work else None
    except _TooMuchWork:
        return None


def _ignoring_the_goal(machine: Machine) -> Machine:
    """Return the machine with no differences that matter only at a goal, so more states merge."""
    return machine._replace(
        goal_state=machine.exit_state, money_locked=np.zeros_like(machine.money_locked)
    )


def _needs_a_third_dimension(machines: list[Machine], plan: Plan) -> bool:
    """Return whether play depends on an earlier net result, which the grid does not remember.

    A loss limit and `profit` count from the start of the day, and `shooter profit` counts from the
    start of the hand.
    """
    all_bands = [machine.bands for machine in machines if machine.bands]
    if plan.days > 1 and (plan.loss_limit is not None or all_bands):
        return True
    return any(bands.edges[1] for bands in all_bands)


class _Solver:
    def __init__(self, machine: Machine, plan: Plan, max_work: float) -> None:
        self.plan = plan
        self.roll_weights = weights(plan.rolls_per_seven)
        machine = merge_equivalent_states(machine, self.roll_weights)
        self.machine = machine
        self.work_left = _WORK_TOLERANCE * max_work
        self.grid_step = int(np.gcd.reduce(machine.net, axis=None)) or 1

        # One chain covers the states in play, and another the states that are rolling out.
        is_playing = machine.exit_state != np.arange(len(machine.money_needed))
        play_states = np.flatnonzero(is_playing)
        exit_states = np.flatnonzero(~is_playing)
        self.play_chain = Chain(
            machine, self.roll_weights, play_states, self.grid_step, counts_rolls=True
        )
        self.exit_chain = Chain(
            machine, self.roll_weights, exit_states, self.grid_step, counts_rolls=False
        )
        self.money_needed = machine.money_needed[play_states, None]
        self.money_locked = machine.money_locked[play_states, None]
        self.sevened_out = reached_by_a_wager(machine)[play_states]

        self.endings = [0.0] * len(Ending)
        self.chance_of_playing: list[float] = []
        self.is_last_day = False
        self.absorber: Absorber | None = None
        # These three hold the players who have left the table, before their bets are rolled out.
        self.at_goal = self._empty()
        self.finished = self._empty()
        self.back_tomorrow = self._empty()

    def estimate_work(self) -> float:
        """Estimate the work in cells, or return infinity if the grid would be too large.

        The net result is treated as a random walk. The grid widens with the square root of the
        number of rolls, until it reaches the bankroll or the loss limit below and the goal above.
        """
        variance = max(self._variance_per_roll(), 1e-9)
        plan = self.plan
        room_below = min(plan.bankroll, plan.loss_limit or inf) / self.grid_step
        room_above = ((plan.win_goal or inf) + int(self.money_locked.max())) / self.grid_step
        # Between two bounds, the chance of still playing falls by a factor of e about every width²
        # / (5 × variance) rolls. After 40 such periods it is negligible.
        rolls = min(plan.length, 50 + 8 * (room_below + room_above) ** 2 / variance)

        def width(rolls_played: float) -> float:
            half_width = _TAIL_TO_TAIL / 2 * sqrt(variance * rolls_played) + self.play_chain.reach
            return min(half_width, room_below) + min(half_width, room_above)

        widest = width(rolls) + 2 * self.play_chain.reach + 2 * self.exit_chain.reach
        if widest * len(self.machine.money_needed) > _MAX_CELLS:
            return inf
        # Average the work of one roll over ten evenly spaced moments of the session.
        work_samples = (
            self.play_chain.work(width(rolls * (tenth + 0.5) / 10)) for tenth in range(10)
        )
        steps = rolls
        if plan.shooters:
            steps *= _HAND_WORK_FACTOR * plan.shooters / (plan.shooters + 2 * sqrt(plan.shooters))
        return steps * sum(
            work_samples
        ) / 10 + plan.days * _ROLLS_TO_ROLL_OUT * self.exit_chain.work(width(rolls))

    def solve(self) -> ExactResults:
        exit_state, goal_state = self.machine.exit_state, self.machine.goal_state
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
            day_start = self._roll_out(self._on_leaving(self.back_tomorrow, exit_state))
            self.back_tomorrow = self._empty()
        leavers = self._on_leaving(self.finished, exit_state)
        final = self._roll_out(leavers.plus(self._on_leaving(self.at_goal, goal_state)))
        nets = (final.low + np.arange(final.width)) * self.grid_step
        return ExactResults(nets, final.chances[0], self.endings, self.chance_of_playing)

    def _play_rolls(self, distribution: Distribution) -> None:
        """Play a day whose length is a number of rolls."""
        for rolls in count():
            distribution = self._without_leavers(distribution, rolls=rolls)
            if not distribution.width:
                return
            distribution = self._play_one_roll(distribution)

    def _play_hands(self, distribution: Distribution) -> None:
        """Play a day whose length is a number of shooters.

        Probability that sevens out is set aside until the hand is over for everyone. The whole grid
        is then always on the same shooter, so the state does not have to count shooters.
        """
        for seven_outs in count():
            distribution = self._without_leavers(distribution, seven_outs=seven_outs)
            if not distribution.width:
                return
            waiting = self._empty()
            while distribution.chances.sum() > _HAND_OVER:
                distribution = self._play_one_roll(distribution)
                sevened_out = distribution.chances * self.sevened_out[:, None]
                waiting = waiting.plus(Distribution(distribution.low, sevened_out))
                distribution.chances[self.sevened_out] = 0
                distribution = self._without_leavers(distribution, seven_outs=seven_outs)
            distribution = waiting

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
                self.plan,
                distribution,
                self.grid_step,
                self.money_needed,
                self.money_locked,
                is_day_over,
            )
        self.absorber.absorb(distribution)
        return distribution.without_tails()

    def _collect_absorbed(self) -> None:
        """Move what the current absorber holds into the solver's totals, and discard it."""
        if self.absorber is None:
            return
        for ending, distribution in self.absorber.absorbed():
            if ending in ENDS_ONLY_THE_DAY and not self.is_last_day:
                self.back_tomorrow = self.back_tomorrow.plus(distribution)
                continue
            self.endings[ending] += float(distribution.chances.sum())
            if ending is Ending.GOAL:
                self.at_goal = self.at_goal.plus(distribution)
            else:
                self.finished = self.finished.plus(distribution)
        self.absorber = None

    def _empty(self) -> Distribution:
        return Distribution(0, np.zeros((len(self.money_needed), 1)))

    def _on_leaving(self, leavers: Distribution, state_on_leaving: Ints) -> Distribution:
        """Move probability from the rows of the play chain to those of the exit chain."""
        states = self.exit_chain.states
        chances = np.zeros((len(states), leavers.width))
        exit_rows = np.searchsorted(states, state_on_leaving[self.play_chain.states])
        np.add.at(chances, exit_rows, leavers.chances)
        return Distribution(leavers.low, chances)

    def _roll_out(self, distribution: Distribution) -> Distribution:
        """Decide the open bets of those who left, and return their results as a single row.

        Rolling out does not depend on when it starts, so it is done once for all of them.
        """
        final = Distribution(0, np.zeros((1, 1)))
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
        """Estimate the variance of one roll's result, in columns squared, from the first rolls."""
        next_state = self.machine.next_state
        squares = (self.machine.net / self.grid_step) ** 2 * self.roll_weights
        if bands := self.machine.bands:
            next_state = bands.states[next_state, bands.band_of(np.zeros(1))[0]]
        share = (np.arange(len(next_state)) == START).astype(float)
        total = share
        rolls = min(self.plan.length, 50)
        for _ in range(rolls - 1):
            flows = np.outer(share, self.roll_weights / len(self.roll_weights)).ravel()
            share = np.bincount(next_state.ravel(), flows, len(next_state)).astype(float)
            total = total + share
        return float((total * squares.mean(axis=1)).sum()) / rolls
