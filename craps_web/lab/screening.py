"""Many strategies sampled at once on the same dice, for how their sessions end and their cost."""

from collections.abc import Sequence
from itertools import accumulate
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .batch import SessionBatch
from .cost import play_for_costs
from .machine import GONE, START, Ints, Machine
from .plan import Ending, Plan

#: Sessions stepped together, few enough to stay in the processor's cache.
_SESSIONS_PER_BATCH = 40_000
#: Standard errors.
_MAX_LUCK = 3.5


class TripChances(NamedTuple):
    #: By Ending.
    endings: list[float]
    ahead: float
    #: The mean loss in cents.
    cost: float


def screen(strategies: Sequence[list[Machine]], plan: Plan) -> list[TripChances]:
    """A step costs much the same for a few sessions as for thousands, so strategies share one."""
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
    """One machine that holds them all, with the state at which each starts. They share GONE.

    None of them reads its profit.
    """
    offsets = [0, *accumulate(len(machine.money_needed) for machine in machines[:-1])]
    renumbered = [
        machine._replace(
            next_state=machine.next_state + offset * (machine.next_state != GONE),
            exit_state=machine.exit_state + offset * (machine.exit_state != GONE),
        )
        for machine, offset in zip(machines, offsets, strict=True)
    ]
    next_state, net, wagered, money_needed, exit_state, _ = zip(*renumbered, strict=True)
    arrays = [
        np.concatenate(array) for array in (next_state, net, wagered, money_needed, exit_state)
    ]
    return Machine._make([*arrays, None]), [offset + START for offset in offsets]


def _sample(
    machines: list[Machine], plan: Plan, starts: Sequence[int] = (START,)
) -> list[TripChances]:
    sessions = SessionBatch(machines, plan, starts=starts)
    costs = play_for_costs(sessions, machines).tolist()
    by_start = (array.reshape(len(starts), -1) for array in (sessions.ending, sessions.totals[0]))
    return [_correct_for_luck(*arguments) for arguments in zip(*by_start, costs, strict=True)]


def _correct_for_luck(endings: NDArray[np.int8], nets: Ints, cost: float) -> TripChances:
    """Each share, less what it owes to dice that paid more or less than the bets were due.

    That is a control variate. Where trips end at the goal or broke, the result says nearly all
    about the ending, and the error falls to a fraction.
    """
    happened = np.array([*(endings == ending for ending in Ending), nets > 0])
    deviations, luck = nets - nets.mean(), nets.mean() + cost
    # The sample has missed some rare large result, and so says nothing of what luck does.
    if abs(luck) > _MAX_LUCK * nets.std() / sqrt(len(nets)):
        luck = 0
    slopes = (happened * deviations).sum(axis=1) / max(float((deviations**2).sum()), 1)
    *shares, ahead = (happened.mean(axis=1) - slopes * luck).clip(0, 1).tolist()
    return TripChances([share / sum(shares) for share in shares], ahead, cost)
