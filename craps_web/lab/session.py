"""One session, roll by roll on a real Table. The fast path must agree with it to the cent."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from ..engine.dice import Roll
from ..engine.errors import ShortOfFunds
from ..engine.house import House
from ..engine.moves import join_on, start_leaving
from ..engine.paytables import put_up
from ..engine.table import Outcome, Table
from ..settings import SESSION_BANKROLL, SESSION_ROLLS, SESSIONS
from ..strategy.model import Strategy
from ..strategy.player import player_for


class Ending(IntEnum):
    """Why the player left. Where several hold at once, the later one here is the reason."""

    LAST_ROLL = 0
    RAN_SHORT = 1
    LOSS_LIMIT = 2
    GOAL = 3


@dataclass(frozen=True)
class Plan:
    """How each session is played. Money is cents; the goal and the limit are net results."""

    house: House = field(default_factory=House)
    bankroll: int = SESSION_BANKROLL.default
    rolls: int = SESSION_ROLLS.default
    sessions: int = SESSIONS.default
    win_goal: int | None = None
    loss_limit: int | None = None
    seed: int = 0
    #: None is the usual unit for the house.
    unit: int | None = None


class Step(NamedTuple):
    #: The table as the roll found it.
    table: Table
    outcome: Outcome
    funds: int
    rolling_out: bool


class Session(NamedTuple):
    steps: list[Step]
    #: Holds bets only if the dice ran out before they were decided.
    table: Table
    ending: Ending
    wagered: int
    drawdown: int
    rolls_played: int


def play_session(
    strategy: Strategy, plan: Plan, dice: Iterable[Roll], point: int | None = None
) -> Session:
    """Play until the plan says to leave, then roll out the open bets with the dice that follow."""
    player = player_for(strategy, plan.house, plan.unit)
    table, memory = join_on(Table(plan.bankroll, plan.house), point), player.start
    steps: list[Step] = []
    ending = None
    wagered, peak, drawdown = 0, plan.bankroll, 0
    rolls = iter(dice)
    while True:
        if ending is None:
            ending = _reason_to_leave(plan, table.funds - plan.bankroll, len(steps))
            try:
                if ending is None:
                    table = player.before_roll(table, memory)
            except ShortOfFunds:
                ending = Ending.RAN_SHORT
            if ending is not None:
                table = start_leaving(table)
        roll = next(rolls, None) if ending is None or table.bets else None
        if roll is None:
            played = sum(not step.rolling_out for step in steps)
            return Session(steps, table, ending or Ending.LAST_ROLL, wagered, drawdown, played)
        after, outcome = table.roll(roll)
        steps.append(Step(table, outcome, after.funds, rolling_out=ending is not None))
        memory = player.after_roll(after, outcome, memory)
        wagered += sum(put_up(each.bet, plan.house) for each in outcome.results if each.decided)
        table, peak = after, max(peak, after.funds)
        drawdown = max(drawdown, peak - after.funds)


def _reason_to_leave(plan: Plan, net: int, rolls: int) -> Ending | None:
    if plan.win_goal is not None and net >= plan.win_goal:
        return Ending.GOAL
    if plan.loss_limit is not None and net <= -plan.loss_limit:
        return Ending.LOSS_LIMIT
    return Ending.LAST_ROLL if rolls >= plan.rolls else None
