"""Many strategies sampled at once on the same dice, for how their sessions end and their cost."""

from collections.abc import Sequence
from itertools import accumulate
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .batch import Sessions
from .cost import play_for_costs
from .machine import GONE, START, Ints, Machine
from .plan import Ending, Plan

#: Sessions stepped together, few enough to stay in the processor's cache.
_AT_ONCE = 40_000
#: Standard errors.
_MOST_LUCK = 3.5


class Chances(NamedTuple):
    #: By Ending.
    endings: list[float]
    ahead: float
    #: The mean loss in cents.
    cost: float


def screen(strategies: Sequence[list[Machine]], plan: Plan) -> list[Chances]:
    """A step costs much the same for a few sessions as for thousands, so strategies share one."""
    found = {
        at: _sampled(parts, plan)[0]
        for at, parts in enumerate(strategies)
        if len(parts) > 1 or parts[0].bands
    }
    whole = [at for at in range(len(strategies)) if at not in found]
    for some in np.array_split(whole, len(whole) * plan.sessions // _AT_ONCE + 1):
        if places := some.tolist():
            stack, starts = _stacked([strategies[at][0] for at in places])
            found.update(zip(places, _sampled([stack], plan, starts), strict=True))
    return [found[at] for at in range(len(strategies))]


def _stacked(machines: list[Machine]) -> tuple[Machine, list[int]]:
    """One machine that holds them all, with the state at which each starts. They share GONE.

    None of them reads its profit.
    """
    firsts = [0, *accumulate(len(machine.needs) for machine in machines[:-1])]
    moved = [
        machine._replace(
            following=machine.following + first * (machine.following != GONE),
            leaving=machine.leaving + first * (machine.leaving != GONE),
        )
        for machine, first in zip(machines, firsts, strict=True)
    ]
    following, net, wagered, needs, leaving, _ = zip(*moved, strict=True)
    arrays = [np.concatenate(each) for each in (following, net, wagered, needs, leaving)]
    return Machine._make([*arrays, None]), [first + START for first in firsts]


def _sampled(
    machines: list[Machine], plan: Plan, starts: Sequence[int] = (START,)
) -> list[Chances]:
    sessions = Sessions(machines, plan, starts=starts)
    costs = play_for_costs(sessions, machines).tolist()
    by_start = (each.reshape(len(starts), -1) for each in (sessions.ending, sessions.totals[0]))
    return [_without_luck(*one) for one in zip(*by_start, costs, strict=True)]


def _without_luck(endings: NDArray[np.int8], nets: Ints, cost: float) -> Chances:
    """Each share, less what it owes to dice that paid more or less than the bets were due.

    That is a control variate. Where trips end at the goal or broke, the result says nearly all
    about the ending, and the error falls to a fraction.
    """
    holds = np.array([*(endings == ending for ending in Ending), nets > 0])
    apart, luck = nets - nets.mean(), nets.mean() + cost
    # The sample has missed some rare large result, and so says nothing of what luck does.
    if abs(luck) > _MOST_LUCK * nets.std() / sqrt(len(nets)):
        luck = 0
    slopes = (holds * apart).sum(axis=1) / max(float((apart**2).sum()), 1)
    *shares, ahead = (holds.mean(axis=1) - slopes * luck).clip(0, 1).tolist()
    return Chances([share / sum(shares) for share in shares], ahead, cost)
