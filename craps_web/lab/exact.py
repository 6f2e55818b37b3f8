"""A session's whole distribution, carried forward a roll at a time with no dice thrown."""

from math import inf, sqrt
from typing import NamedTuple

import numpy as np

from .chains import NEGLIGIBLE, Chain, Spread, merged
from .machine import GONE, START, Floats, Ints, Machine, join
from .session import Ending, Plan

#: In cells of the grid, each a multiplication and an addition: a second or two.
MOST_WORK = 1_100_000_000
_MOST_STATES = 6_000
#: In one roll's grid, which bounds the memory.
_MOST_CELLS = 4_000_000
#: Standard deviations between the two tails that are dropped.
_SPAN = 16
#: Rolls that change something, until the last open bet has surely been decided.
_ROLLING_OUT = 60


class Exact(NamedTuple):
    #: Every net result in cents, ascending, and its chance.
    nets: Ints
    chances: Floats
    #: By Ending.
    endings: list[float]
    #: For each roll, the chance that it is played. It stops short once that is nil.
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


class _TooMuch(Exception):
    pass


def exact(machines: list[Machine], plan: Plan, most_work: float = MOST_WORK) -> Exact | None:
    """None if the work would be too great. That never depends on a clock."""
    whole: Machine | None = machines[0]
    for machine in machines[1:]:
        whole = whole and join(whole, machine, _MOST_STATES)
    if whole is None or len(whole.needs) > _MOST_STATES:
        return None
    carrier = _Carrier(merged(whole), plan, most_work)
    try:
        return carrier.carry() if carrier.estimate() <= most_work else None
    except _TooMuch:
        return None


class _Carrier:
    def __init__(self, machine: Machine, plan: Plan, most_work: float) -> None:
        self.machine, self.plan = machine, plan
        # The estimate is rough, so the count of the work done has the last word.
        self.work_left = 1.3 * most_work
        self.step = int(np.gcd.reduce(machine.net, axis=None)) or 1
        is_playing = machine.leaving != np.arange(len(machine.needs))
        self.playing = Chain(machine, np.flatnonzero(is_playing), self.step, is_timed=True)
        self.leaving = Chain(machine, np.flatnonzero(~is_playing), self.step, is_timed=False)
        #: For each playing state, the least result on the grid that pays for its bets.
        self.enough = -((plan.bankroll - machine.needs[is_playing]) // self.step)
        self.goal = None if plan.win_goal is None else -(-plan.win_goal // self.step)
        self.limit = None if plan.loss_limit is None else -plan.loss_limit // self.step
        self.endings = [0.0] * len(Ending)
        self.left = Spread(0, np.zeros((len(self.enough), 1)))

    def estimate(self) -> float:
        """The work, from how fast the results spread and the room that they have."""
        variance = max(self._variance_a_roll(), 1e-9)
        below = min(self.plan.bankroll / self.step, inf if self.limit is None else -self.limit)
        above = inf if self.goal is None else self.goal
        # Between two walls, the chance of playing on falls by e in a fifth of width² / variance.
        rolls = min(self.plan.rolls, 50 + 8 * (below + above) ** 2 / variance)

        def width(after: float) -> float:
            side = _SPAN / 2 * sqrt(variance * after) + self.playing.reach
            return min(side, below) + min(side, above)

        widest = width(rolls) + 2 * self.playing.reach + 2 * self.leaving.reach
        if widest * len(self.machine.needs) > _MOST_CELLS:
            return inf
        tenths = (self.playing.work(width(rolls * (tenth + 0.5) / 10)) for tenth in range(10))
        return rolls * sum(tenths) / 10 + _ROLLING_OUT * self.leaving.work(width(rolls))

    def carry(self) -> Exact:
        spread = Spread(0, (self.playing.states == START).astype(float)[:, None])
        playing = []
        for _ in range(self.plan.rolls):
            spread = self._without_leavers(spread, may_run_short=True)
            if not spread.width:
                break
            playing.append(float(spread.chances.sum()))
            spread = self._roll(self.playing, spread)
        spread = self._without_leavers(spread, may_run_short=False)
        self._leave(spread, Ending.LAST_ROLL)
        final = self._rolled_out().trimmed()
        nets = (final.low + np.arange(final.width)) * self.step
        return Exact(nets, final.chances[0], self.endings, playing)

    def _without_leavers(self, spread: Spread, may_run_short: bool) -> Spread:
        low, chances = spread
        if self.goal is not None:
            end = max(self.goal - low, 0)
            self._leave(Spread(low + end, chances[:, end:]), Ending.GOAL)
            chances = chances[:, :end]
        if self.limit is not None and (first := self.limit + 1 - low) > 0:
            self._leave(Spread(low, chances[:, :first]), Ending.LOSS_LIMIT)
            low, chances = low + first, chances[:, first:]
        if may_run_short and (end := int(self.enough.max()) - low) > 0:
            poor = chances[:, :end]
            short = poor * (low + np.arange(poor.shape[1]) < self.enough[:, None])
            poor -= short
            self._leave(Spread(low, short), Ending.RAN_SHORT)
        return Spread(low, chances)

    def _leave(self, spread: Spread, ending: Ending) -> None:
        self.endings[ending] += float(spread.chances.sum())
        self.left = self.left.plus(spread)

    def _rolled_out(self) -> Spread:
        """Rolling out goes the same way whenever it starts, so it is done once for all who left."""
        states = self.leaving.states
        chances = np.zeros((len(states), self.left.width))
        ways_out = np.searchsorted(states, self.machine.leaving[self.playing.states])
        np.add.at(chances, ways_out, self.left.chances)
        spread, final = Spread(self.left.low, chances), Spread(0, np.zeros((1, 1)))
        while True:
            final = final.plus(Spread(spread.low, spread.chances[GONE, None]))
            spread.chances[GONE] = 0
            if spread.chances.sum() < 100 * NEGLIGIBLE:
                return final
            spread = self._roll(self.leaving, spread)

    def _roll(self, chain: Chain, spread: Spread) -> Spread:
        self.work_left -= chain.work(spread.width)
        if self.work_left < 0 or spread.chances.size > _MOST_CELLS:
            raise _TooMuch
        return chain.roll(spread)

    def _variance_a_roll(self) -> float:
        """In steps of the grid, over the first rolls of a session."""
        following, squares = self.machine.following, (self.machine.net / self.step) ** 2
        share = (np.arange(len(following)) == START).astype(float)
        total, rolls = share, min(self.plan.rolls, 50)
        for _ in range(rolls - 1):
            flows = np.repeat(share / following.shape[1], following.shape[1])
            share = np.bincount(following.ravel(), flows, len(following)).astype(float)
            total = total + share
        return float((total * squares.mean(axis=1)).sum()) / rolls
