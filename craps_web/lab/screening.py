"""Samples many strategies on the same dice, for the planner: how trips end, and their results."""

from collections.abc import Sequence
from itertools import accumulate
from math import sqrt
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from .batch import SessionBatch
from .cost import play_for_costs
from .exact import ExactResults
from .machine import GONE, START, Ints, Machine
from .plan import Ending, Plan

#: The number of sessions that are played together. They should fit in the processor's cache.
_SESSIONS_PER_BATCH = 40_000
#: No correction is made for luck that is larger than this many standard errors.
_MAX_LUCK = 3.5
#: The percentiles of a bad, a typical and a good trip.
_PERCENTILES = 5, 50, 95


class TripChances(NamedTuple):
    #: The chance of each ending, indexed by `Ending`.
    endings: list[float]
    #: The chance of leaving with a profit.
    ahead: float
    #: The mean loss in cents.
    cost: float
    #: The net result in cents of a bad trip, a typical one and a good one.
    p5_net: int
    median_net: int
    p95_net: int
    #: The number of rolls played.
    mean_rolls: float
    median_rolls: int

    @classmethod
    def from_exact(cls, solved: ExactResults) -> Self:
        ahead = float(solved.chances[solved.nets > 0].sum())
        bad, typical, good = map(solved.percentile, _PERCENTILES)
        median_rolls = sum(chance > 0.5 for chance in solved.playing)
        return cls(
            solved.endings, ahead, -solved.mean, bad, typical, good, solved.mean_rolls, median_rolls
        )


def screen(strategies: Sequence[list[Machine]], plan: Plan) -> list[TripChances]:
    """Return the chances of each strategy, which is given as its list of machines.

    A NumPy step costs about the same for a few sessions as for thousands. So strategies that have
    one machine and no bands are stacked into a single machine, and played together.
    """
    chances_of = {
        index: _sample(parts, plan)[0]
        for index, parts in enumerate(strategies)
        if len(parts) > 1 or parts[0].bands
    }
    stackable = [index for index in range(len(strategies)) if index not in chances_of]
    for group in np.array_split(
        stackable, len(stackable) * plan.sessions // _SESSIONS_PER_BATCH + 1
    ):
        if indexes := group.tolist():
            stack, starts = _stack([strategies[index][0] for index in indexes])
            chances_of.update(zip(indexes, _sample([stack], plan, starts), strict=True))
    return [chances_of[index] for index in range(len(strategies))]


def _stack(machines: list[Machine]) -> tuple[Machine, list[int]]:
    """Return one machine that holds all the given ones, and the start state of each.

    Each machine's states are renumbered by an offset, except that all share GONE. None of the
    machines may have bands.
    """
    offsets = [0, *accumulate(len(machine.money_needed) for machine in machines[:-1])]
    renumbered = [
        machine._replace(
            next_state=np.where(machine.next_state == GONE, GONE, machine.next_state + offset),
            exit_state=np.where(machine.exit_state == GONE, GONE, machine.exit_state + offset),
            goal_state=np.where(machine.goal_state == GONE, GONE, machine.goal_state + offset),
        )
        for machine, offset in zip(machines, offsets, strict=True)
    ]
    *tables, _bands = zip(*renumbered, strict=True)
    arrays = [np.concatenate(table) for table in tables]
    return Machine._make([*arrays, None]), [offset + START for offset in offsets]


def _sample(
    machines: list[Machine], plan: Plan, starts: Sequence[int] = (START,)
) -> list[TripChances]:
    sessions = SessionBatch(machines, plan, starts=starts)
    costs = play_for_costs(sessions, machines).tolist()
    by_start = (
        array.reshape(len(starts), -1)
        for array in (sessions.ending, sessions.totals[0], sessions.rolls_played)
    )
    return [_summarize(*arguments) for arguments in zip(*by_start, costs, strict=True)]


def _summarize(endings: NDArray[np.int8], nets: Ints, rolls: Ints, cost: float) -> TripChances:
    shares, ahead = _correct_for_luck(endings, nets, cost)
    bad, typical, good = np.percentile(nets, _PERCENTILES, method="inverted_cdf").tolist()
    return TripChances(
        shares, ahead, cost, bad, typical, good, float(rolls.mean()), int(np.median(rolls))
    )


def _correct_for_luck(
    endings: NDArray[np.int8], nets: Ints, cost: float
) -> tuple[list[float], float]:
    """Return the chance of each ending and of leaving ahead, corrected for the sample's luck.

    Luck is the difference between the sample's mean result and the expected result, `-cost`. Each
    chance is regressed on the net result, and the part that luck explains is subtracted. This is
    known as a control variate. When trips end either at the goal or broke, the net result nearly
    determines the ending, and the error falls to a fraction of what it was.
    """
    happened = np.array([*(endings == ending for ending in Ending), nets > 0])
    deviations = nets - nets.mean()
    luck = nets.mean() + cost
    # So much luck means that the sample missed a rare large result, and its slopes are not
    # reliable.
    if abs(luck) > _MAX_LUCK * nets.std() / sqrt(len(nets)):
        luck = 0
    slopes = (happened * deviations).sum(axis=1) / max(float((deviations**2).sum()), 1)
    *shares, ahead = (happened.mean(axis=1) - slopes * luck).clip(0, 1).tolist()
    return [share / sum(shares) for share in shares], ahead
