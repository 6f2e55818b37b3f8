"""Plays sessions one by one on a real `Table`, for a strategy that is too large to tabulate."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import count
from math import inf
from time import monotonic

import numpy as np

from ..engine.dice import ROLLS, Roll
from ..engine.settle import settle
from ..engine.spots import Bet
from ..strategy.model import Strategy
from .batch import SampleResults
from .dice import dice_rows, weights
from .plan import Plan
from .session import Session, play_days

#: The work allowed for a whole run, in rolls of a simple strategy. It takes a few seconds.
_MAX_ROLLS = 60_000
#: Following this many lines and numbers takes as long as one roll of a simple strategy.
_CLAUSES_PER_ROLL = 40
#: Settling this many bets takes that long too.
_BETS_PER_ROLL = 4


def play_untabulated(
    strategy: Strategy,
    plan: Plan,
    checkpoints: range,
    on_progress: Callable[[int], None],
    share: float = 1,
    seconds: float = inf,
) -> tuple[SampleResults, float]:
    """Play the plan's first sessions, and return their results and their mean cost in cents.

    Play stops when this strategy's `share` of the allowed work is used up, or after `seconds`. At
    least one session is always played. The mean of a few sessions is mostly luck, so the cost is
    the expected loss of the bets that were on the table.
    """
    roll_weights = weights(plan.rolls_per_seven)

    @cache
    def expected_net(bet: Bet, point: int | None) -> float:
        results = (settle(bet, point, roll, plan.house) for roll in ROLLS)
        nets = [result.net if result else 0 for result in results]
        return float((roll_weights * nets).mean())

    clauses = sum(1 + len(line.numbers) for line in strategy.bets)
    clauses += sum(1 + len(line.numbers) for line in strategy.whens)
    work_per_roll = 1 + clauses / _CLAUSES_PER_ROLL
    work_left = share * _MAX_ROLLS
    max_sessions = min(plan.sessions, max(int(work_left / (plan.length * work_per_roll)), 1))
    days = [_DayDice(plan, day, max_sessions) for day in range(plan.days)]
    deadline = monotonic() + seconds
    times = [*checkpoints, plan.length]
    totals = []
    paths = []
    cost = 0.0
    for number in range(max_sessions):
        session = play_days(strategy, plan, (day.for_session(number) for day in days))
        totals.append(
            (
                session.table.funds,
                session.drawdown,
                session.ending,
                session.wagered,
                session.rolls_played,
            )
        )
        paths.append(_funds_at(times, session, plan))
        tables = (step.table for step in session.steps)
        cost -= sum(expected_net(bet, table.point) for table in tables for bet in table.bets)
        on_progress(plan.length * plan.sessions // max_sessions)
        work_left -= sum(
            work_per_roll + len(step.table.bets) / _BETS_PER_ROLL for step in session.steps
        )
        if work_left <= 0 or monotonic() > deadline:
            break
    sessions = len(totals)
    final, drawdown, ending, wagered, rolls = np.array(totals, dtype=np.int64).T
    playing = sessions - np.bincount(rolls, minlength=plan.length + 1).cumsum()[:-1]
    results = SampleResults(
        final, drawdown, ending.astype(np.int8), sum(wagered.tolist()), np.array(paths).T, playing
    )
    return results, cost / sessions


class _DayDice:
    """One day's dice for the first sessions. Rows are generated on demand, and then cached."""

    def __init__(self, plan: Plan, day: int, sessions: int) -> None:
        self._new_rows = (row[:sessions].tobytes() for row in dice_rows(plan, 0, day))
        self._rows: list[bytes] = []

    def for_session(self, session: int) -> Iterator[Roll]:
        for roll in count():
            if roll == len(self._rows):
                self._rows.append(next(self._new_rows))
            yield ROLLS[self._rows[roll][session]]


def _funds_at(times: list[int], session: Session, plan: Plan) -> list[int]:
    """Return the session's funds at each of `times`, measured in rolls as the sampler does.

    Day `d` starts at the time `d * day_length`, even if the day before it ended early.
    """
    starts = [index for index, step in enumerate(session.steps) if step.is_first]
    funds = [plan.bankroll, *(step.funds for step in session.steps)]
    # A day that was never played starts and ends at the session's last step.
    day_starts = starts + [len(session.steps)] * (plan.days + 1)
    funds_at_times = []
    for time in times:
        day = max(time - 1, 0) // plan.day_length
        funds_at_times.append(
            funds[min(day_starts[day] + time - day * plan.day_length, day_starts[day + 1])]
        )
    return funds_at_times
