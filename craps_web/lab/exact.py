"""A session's whole distribution, carried forward a roll at a time with no dice thrown."""

from math import inf, sqrt
from typing import NamedTuple

import numpy as np

from .absorption import Doors
from .chains import NEGLIGIBLE, Chain, Spread, after_a_wager, merged
from .dice import seven_out_counter, weights
from .machine import GONE, START, Floats, Ints, Machine, join
from .plan import ENDS_ONLY_THE_DAY, Ending, Plan

#: In cells of the grid, each a multiplication and an addition: a second or two.
MOST_WORK = 1_100_000_000
_MOST_STATES = 6_000
#: In one roll's grid, which bounds the memory.
_MOST_CELLS = 4_000_000
#: Standard deviations between the two tails that are dropped.
_SPAN = 16
#: Rolls that change something, until the last open bet has surely been decided.
_ROLLING_OUT = 60
#: A hand is followed until the chance that it goes on is this small, which takes so many times
#: the rolls that it lasts on average.
_HAND_OVER, _HANDS_FOLLOWED = 1e-14, 20


class Exact(NamedTuple):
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


class _TooMuch(Exception):
    pass


def exact(machines: list[Machine], plan: Plan, most_work: float = MOST_WORK) -> Exact | None:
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
        whole = whole and join(whole, machine, _MOST_STATES)
    if whole is None or len(whole.needs) > _MOST_STATES:
        return None
    carrier = _Carrier(whole, plan, most_work)
    try:
        return carrier.carry() if carrier.estimate() <= most_work else None
    except _TooMuch:
        return None


class _Carrier:
    def __init__(self, machine: Machine, plan: Plan, most_work: float) -> None:
        self.plan, self.ways = plan, weights(plan.rolls_per_seven)
        self.machine = machine = merged(machine, self.ways)
        # The estimate is rough, so the count of the work done has the last word.
        self.work_left = 1.3 * most_work
        self.step = int(np.gcd.reduce(machine.net, axis=None)) or 1
        is_playing = machine.leaving != np.arange(len(machine.needs))
        playing, leaving = np.flatnonzero(is_playing), np.flatnonzero(~is_playing)
        self.playing = Chain(machine, self.ways, playing, self.step, is_timed=True)
        self.leaving = Chain(machine, self.ways, leaving, self.step, is_timed=False)
        self.needs, self.sevened_out = machine.needs[playing, None], after_a_wager(machine)[playing]
        self.endings = [0.0] * len(Ending)
        self.played: list[float] = []
        self.is_last_day = False
        self.doors: Doors | None = None
        #: Those who have left for good, and those who will be back, before they roll out.
        self.left, self.resting = self._nobody(), self._nobody()

    def estimate(self) -> float:
        """The work, from how fast the results spread and the room that they have."""
        variance = max(self._variance_a_roll(), 1e-9)
        plan = self.plan
        below = min(plan.bankroll, plan.loss_limit or inf) / self.step
        above = (plan.win_goal or inf) / self.step
        # Between two walls, the chance of playing on falls by e in a fifth of width² / variance.
        rolls = min(plan.length, 50 + 8 * (below + above) ** 2 / variance)

        def width(after: float) -> float:
            side = _SPAN / 2 * sqrt(variance * after) + self.playing.reach
            return min(side, below) + min(side, above)

        widest = width(rolls) + 2 * self.playing.reach + 2 * self.leaving.reach
        if widest * len(self.machine.needs) > _MOST_CELLS:
            return inf
        tenths = (self.playing.work(width(rolls * (tenth + 0.5) / 10)) for tenth in range(10))
        steps = rolls
        if plan.shooters:
            steps *= _HANDS_FOLLOWED * plan.shooters / (plan.shooters + 2 * sqrt(plan.shooters))
        return steps * sum(tenths) / 10 + plan.days * _ROLLING_OUT * self.leaving.work(width(rolls))

    def carry(self) -> Exact:
        morning = Spread(0, np.ones((1, 1)))
        for day in range(self.plan.days):
            self.is_last_day = day + 1 == self.plan.days
            spread = Spread(morning.low, (self.playing.states == START)[:, None] * morning.chances)
            if self.plan.shooters is None:
                self._play_rolls(spread)
            else:
                self._play_hands(spread)
            self._count_leavers()
            morning, self.resting = self._rolled_out(self.resting), self._nobody()
        final = self._rolled_out(self.left)
        nets = (final.low + np.arange(final.width)) * self.step
        return Exact(nets, final.chances[0], self.endings, self.played)

    def _play_rolls(self, spread: Spread) -> None:
        rolls = 0
        while (spread := self._without_leavers(spread, rolls=rolls)).width:
            spread, rolls = self._play(spread), rolls + 1

    def _play_hands(self, spread: Spread) -> None:
        """Those who seven out wait for the rest, so that one count of shooters serves them all."""
        seven_outs = 0
        while (spread := self._without_leavers(spread, seven_outs=seven_outs)).width:
            waiting = self._nobody()
            while spread.chances.sum() > _HAND_OVER:
                spread = self._play(spread)
                out = spread.chances * self.sevened_out[:, None]
                waiting = waiting.plus(Spread(spread.low, out))
                spread.chances[self.sevened_out] = 0
                spread = self._without_leavers(spread, seven_outs=seven_outs)
            spread, seven_outs = waiting, seven_outs + 1

    def _play(self, spread: Spread) -> Spread:
        self.played.append(float(spread.chances.sum()))
        return self._roll(self.playing, spread)

    def _without_leavers(self, spread: Spread, rolls: int = 0, seven_outs: int = 0) -> Spread:
        is_day_over = self.plan.is_day_over(rolls, seven_outs)
        if not self.doors or self.doors.extent != (spread.low, spread.width, is_day_over):
            self._count_leavers()
            self.doors = Doors(self.plan, spread, self.step, self.needs, is_day_over)
        self.doors.let_out(spread)
        return spread.trimmed()

    def _count_leavers(self) -> None:
        for ending, spread in self.doors.leavers() if self.doors else ():
            if ending in ENDS_ONLY_THE_DAY and not self.is_last_day:
                self.resting = self.resting.plus(spread)
            else:
                self.endings[ending] += float(spread.chances.sum())
                self.left = self.left.plus(spread)
        self.doors = None

    def _nobody(self) -> Spread:
        return Spread(0, np.zeros((len(self.needs), 1)))

    def _rolled_out(self, left: Spread) -> Spread:
        """Rolling out goes the same way whenever it starts, so it is done once for all who left."""
        states = self.leaving.states
        chances = np.zeros((len(states), left.width))
        ways_out = np.searchsorted(states, self.machine.leaving[self.playing.states])
        np.add.at(chances, ways_out, left.chances)
        spread, final = Spread(left.low, chances), Spread(0, np.zeros((1, 1)))
        while True:
            final = final.plus(Spread(spread.low, spread.chances[GONE, None]))
            spread.chances[GONE] = 0
            if spread.chances.sum() < 100 * NEGLIGIBLE:
                return final.trimmed()
            spread = self._roll(self.leaving, spread).trimmed()

    def _roll(self, chain: Chain, spread: Spread) -> Spread:
        self.work_left -= chain.work(spread.width)
        if self.work_left < 0 or spread.chances.size > _MOST_CELLS:
            raise _TooMuch
        return chain.roll(spread)

    def _variance_a_roll(self) -> float:
        """In steps of the grid, over the first rolls of a session."""
        following, squares = self.machine.following, (self.machine.net / self.step) ** 2 * self.ways
        if bands := self.machine.bands:
            following = bands.states[following, bands.of(np.zeros(1))[0]]
        share = (np.arange(len(following)) == START).astype(float)
        total, rolls = share, min(self.plan.length, 50)
        for _ in range(rolls - 1):
            flows = np.outer(share, self.ways / len(self.ways)).ravel()
            share = np.bincount(following.ravel(), flows, len(following)).astype(float)
            total = total + share
        return float((total * squares.mean(axis=1)).sum()) / rolls
