"""Many strategies sampled at once on the same dice, for only how their sessions end."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from .batch import Sessions
from .machine import GONE, START, Machine
from .plan import Ending, Plan

#: Sessions stepped together, few enough to stay in the processor's cache.
_AT_ONCE = 40_000


class Chances(NamedTuple):
    #: By Ending.
    endings: list[float]
    ahead: float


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
    for _ in sessions.play():
        pass
    by_start = (each.reshape(len(starts), -1) for each in (sessions.ending, sessions.totals[0]))
    return [
        Chances(
            (np.bincount(endings, minlength=len(Ending)) / len(endings)).tolist(),
            float((nets > 0).mean()),
        )
        for endings, nets in zip(*by_start, strict=True)
    ]
