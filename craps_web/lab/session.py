"""One session, roll by roll on a real Table. The fast path must agree with it to the cent."""

from collections.abc import Iterable
from itertools import accumulate, islice
from typing import NamedTuple

from ..engine.dice import Roll
from ..engine.errors import ShortOfFunds
from ..engine.line import Verdict
from ..engine.moves import join_on, start_leaving
from ..engine.paytables import put_up
from ..engine.table import Outcome, Table
from ..strategy.model import Strategy
from ..strategy.player import player_for
from .plan import ENDS_ONLY_THE_DAY, Ending, Plan


class Step(NamedTuple):
    #: The table as the roll found it.
    table: Table
    outcome: Outcome
    funds: int
    rolling_out: bool
    #: Of its day.
    is_first: bool


class Session(NamedTuple):
    steps: list[Step]
    #: Holds bets only if the dice ran out before they were decided.
    table: Table
    ending: Ending
    wagered: int
    drawdown: int
    rolls_played: int


def play_days(strategy: Strategy, plan: Plan, dice: Iterable[Iterable[Roll]]) -> Session:
    """All the plan's days as one session, each on dice of its own."""
    steps: list[Step] = []
    table, ending = Table(plan.bankroll, plan.house), Ending.LAST_ROLL
    for rolls in islice(dice, plan.days):
        day = play_session(strategy, plan, rolls, morning=table.funds - plan.bankroll)
        steps, table, ending = steps + day.steps, day.table, day.ending or ending
        if ending not in ENDS_ONLY_THE_DAY:
            break
    return _session(steps, table, ending, plan.bankroll)


def play_session(
    strategy: Strategy, plan: Plan, dice: Iterable[Roll], point: int | None = None, morning: int = 0
) -> Session:
    """Play one day until the plan says to leave, then roll out with the dice that follow.

    `morning` is the net result of the days before.
    """
    player = player_for(strategy, plan.house, plan.unit)
    table, memory = join_on(Table(plan.bankroll + morning, plan.house), point), player.start
    steps: list[Step] = []
    ending, seven_outs, rolls = None, 0, iter(dice)
    while True:
        if ending is None:
            try:
                ready = player.before_roll(table, memory)
                needs = ready.on_table
            except ShortOfFunds:
                needs = table.funds + 1
            reasons = plan.reasons_to_leave(
                net=table.funds - plan.bankroll,
                morning=morning,
                is_day_over=plan.is_day_over(len(steps), seven_outs),
                needs=needs,
            )
            ending = next((reason for reason, holds in reasons if holds), None)
            table = ready if ending is None else start_leaving(table)
        roll = next(rolls, None) if ending is None or table.bets else None
        if roll is None:
            return _session(steps, table, ending or Ending.LAST_ROLL, plan.bankroll + morning)
        after, outcome = table.roll(roll)
        steps.append(Step(table, outcome, after.funds, ending is not None, is_first=not steps))
        table, memory = after, player.after_roll(after, outcome, memory)
        seven_outs += outcome.verdict is Verdict.SEVEN_OUT


def _session(steps: list[Step], table: Table, ending: Ending, bankroll: int) -> Session:
    decided = (each.bet for step in steps for each in step.outcome.results if each.decided)
    funds = [bankroll, *(step.funds for step in steps)]
    return Session(
        steps,
        table,
        ending,
        wagered=sum(put_up(bet, table.house) for bet in decided),
        drawdown=max(peak - now for peak, now in zip(accumulate(funds, max), funds, strict=True)),
        rolls_played=sum(not step.rolling_out for step in steps),
    )
