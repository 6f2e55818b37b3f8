"""Plays one session roll by roll on a real `Table`.

This is the slow and obvious way. The sampler and the solver must agree with it to the cent.
"""

from collections.abc import Iterable
from itertools import accumulate, islice
from typing import NamedTuple

from ..engine.dice import Roll
from ..engine.errors import ShortOfFunds
from ..engine.line import Verdict
from ..engine.moves import join_on
from ..engine.paytables import amount_paid
from ..engine.table import Outcome, Table
from ..strategy.model import Strategy
from ..strategy.player import player_for
from .plan import ENDS_ONLY_THE_DAY, Ending, Plan, table_on_leaving


class SessionStep(NamedTuple):
    """One roll of a session."""

    #: The table just before the roll, with the bets up.
    table: Table
    outcome: Outcome
    #: The bankroll plus the bets on the table, after the roll.
    funds: int
    #: Whether the player has left, and is only waiting for open bets to be decided.
    rolling_out: bool
    #: Whether this is the first roll of its day.
    is_first: bool


class Session(NamedTuple):
    steps: list[SessionStep]
    #: The final table. It holds bets only if the rolls ran out before the bets were decided.
    table: Table
    ending: Ending
    wagered: int
    drawdown: int
    rolls_played: int


def play_days(strategy: Strategy, plan: Plan, dice: Iterable[Iterable[Roll]]) -> Session:
    """Play all the plan's days as one session. `dice` holds a sequence of rolls for each day."""
    steps: list[SessionStep] = []
    table = Table(plan.bankroll, plan.house)
    ending = Ending.LAST_ROLL
    for rolls in islice(dice, plan.days):
        day = play_session(strategy, plan, rolls, day_start_net=table.funds - plan.bankroll)
        steps += day.steps
        table = day.table
        if day.ending is not Ending.LAST_ROLL:
            ending = day.ending
        if ending not in ENDS_ONLY_THE_DAY:
            break
    return _session_from(steps, table, ending, plan.bankroll)


def play_session(
    strategy: Strategy,
    plan: Plan,
    dice: Iterable[Roll],
    point: int | None = None,
    day_start_net: int = 0,
) -> Session:
    """Play one day until the plan says to leave, then roll out with the dice that follow.

    `point` is the point that is on when the player arrives. `day_start_net` is the net result of
    the earlier days.
    """
    player = player_for(strategy, plan.house, plan.unit)
    table = join_on(Table(plan.bankroll + day_start_net, plan.house), point)
    memory = player.start
    steps: list[SessionStep] = []
    ending: Ending | None = None
    seven_outs = 0
    rolls = iter(dice)
    while True:
        if ending is None:
            try:
                with_bets = player.before_roll(table, memory)
            except ShortOfFunds:
                with_bets = None
            is_day_over = plan.is_day_over(len(steps), seven_outs)
            ending = plan.ending_at(table, with_bets, day_start_net, is_day_over)
            if ending is not None:
                table = table_on_leaving(table, ending)
            elif with_bets:
                table = with_bets
        roll = next(rolls, None) if ending is None or table.bets else None
        if roll is None:
            return _session_from(
                steps, table, ending or Ending.LAST_ROLL, plan.bankroll + day_start_net
            )
        after, outcome = table.roll(roll)
        steps.append(
            SessionStep(table, outcome, after.funds, ending is not None, is_first=not steps)
        )
        table = after
        memory = player.after_roll(after, outcome, memory)
        if outcome.verdict is Verdict.SEVEN_OUT:
            seven_outs += 1


def _session_from(steps: list[SessionStep], table: Table, ending: Ending, bankroll: int) -> Session:
    decided = (result.bet for step in steps for result in step.outcome.results if result.decided)
    funds = [bankroll, *(step.funds for step in steps)]
    return Session(
        steps,
        table,
        ending,
        wagered=sum(amount_paid(bet, table.house) for bet in decided),
        drawdown=max(
            peak - current for peak, current in zip(accumulate(funds, max), funds, strict=True)
        ),
        rolls_played=sum(not step.rolling_out for step in steps),
    )
