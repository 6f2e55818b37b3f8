"""The settings of a session, and the rule for when the player leaves the table."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from fractions import Fraction
from math import ceil, sqrt
from typing import Any

from ..engine.dice import FAIR
from ..engine.house import House
from ..engine.moves import locked_bets, start_leaving
from ..engine.table import Table
from ..settings import SESSION_BANKROLL, SESSION_ROLLS, SESSIONS
from .wording import counted

#: On average, a shooter's hand lasts this many times the number of rolls between sevens.
_SEVENS_PER_HAND = 1.42

#: An int or a bool for one session, or a NumPy array of them for many sessions.
ScalarOrArray = Any


class Ending(IntEnum):
    """Why the player left the table.

    Over several days, the ending is the latest reason other than LAST_ROLL.
    """

    LAST_ROLL = 0
    RAN_SHORT = 1
    LOSS_LIMIT = 2
    GOAL = 3


#: After one of these endings the player comes back the next day, and the strategy restarts.
ENDS_ONLY_THE_DAY = (Ending.LAST_ROLL, Ending.LOSS_LIMIT)


def table_on_leaving(table: Table, ending: Ending) -> Table:
    """Return the table with only the bets that a player who leaves now must roll out.

    At the goal, the player also takes down don't bets and odds, so that the goal cannot be lost.
    """
    return table.with_bets(locked_bets(table)) if ending is Ending.GOAL else start_leaving(table)


@dataclass(frozen=True)
class Plan:
    """The table, the money and the length of the sessions to play. Money is in cents.

    `win_goal` is the profit to leave with over all days. `loss_limit` is the most that one day may
    lose.
    """

    house: House = field(default_factory=House)
    bankroll: int = SESSION_BANKROLL.default
    #: The number of rolls in one day.
    rolls: int = SESSION_ROLLS.default
    sessions: int = SESSIONS.default
    win_goal: int | None = None
    loss_limit: int | None = None
    seed: int = 0
    #: The value of the strategy's "unit". None means the usual unit for the house.
    unit: int | None = None
    days: int = 1
    #: If this is set, a day lasts until this many shooters have sevened out, and `rolls` is
    #: ignored.
    shooters: int | None = None
    rolls_per_seven: Fraction = FAIR

    @property
    def day_length(self) -> int:
        """The number of rolls in a day. With `shooters`, an estimate that few days exceed."""
        if self.shooters is None:
            return self.rolls
        hands = self.shooters + 2 * sqrt(self.shooters)
        return ceil(hands * _SEVENS_PER_HAND * self.rolls_per_seven)

    @property
    def length(self) -> int:
        """The number of rolls over all days."""
        return self.days * self.day_length

    @property
    def has_goal_or_limit(self) -> bool:
        """Whether the player may choose to leave early."""
        return bool(self.win_goal or self.loss_limit)

    @property
    def length_in_words(self) -> str:
        """The session's length as text, such as "200 rolls" or "3 days of 10 shooters"."""
        day = counted(self.shooters, "shooter") if self.shooters else counted(self.rolls, "roll")
        return f"{self.days} days of {day}" if self.days > 1 else day

    def is_day_over(self, rolls: int, seven_outs: ScalarOrArray) -> ScalarOrArray:
        """Return whether a day is over after this many of its rolls and seven-outs."""
        return rolls >= self.rolls if self.shooters is None else seven_outs >= self.shooters

    def reasons_to_leave(
        self,
        *,
        net: ScalarOrArray,
        day_start_net: ScalarOrArray,
        is_day_over: ScalarOrArray,
        money_needed: ScalarOrArray,
        money_locked: ScalarOrArray,
    ) -> Iterator[tuple[Ending, ScalarOrArray]]:
        """Yield each reason to leave before a roll, with whether it applies.

        The first reason that applies is the session's ending. The arguments may be numbers or
        arrays, so the slow player, the sampler and the solver all share this rule.

        `net` is the result so far, with open bets counted at their stakes. `day_start_net` is what
        `net` was when the day began. `money_needed` is the total that the strategy wants on the
        table for the next roll. `money_locked` is the total of the open bets that cannot come down.
        """
        if self.win_goal is not None:
            # The goal must hold even if every locked bet loses.
            yield Ending.GOAL, net >= self.win_goal + money_locked
        if is_day_over is not False:
            yield Ending.LAST_ROLL, is_day_over
        if self.loss_limit is not None:
            # The limit must hold even if every bet of the next roll loses. A player who began the
            # day with no more than the limit cannot pass it, and runs short instead.
            could_pass_limit = net - money_needed - day_start_net < -self.loss_limit
            began_with_more = day_start_net > self.loss_limit - self.bankroll
            yield Ending.LOSS_LIMIT, could_pass_limit & began_with_more
        yield Ending.RAN_SHORT, net < money_needed - self.bankroll

    def ending_at(
        self,
        table: Table,
        with_bets: Table | None,
        day_start_net: int = 0,
        is_day_over: bool = False,
    ) -> Ending | None:
        """Return why a player at a real table leaves before the next roll, or None to play on.

        `with_bets` is `table` with the strategy's next bets up, or None if they cost too much.
        """
        reasons = self.reasons_to_leave(
            net=table.funds - self.bankroll,
            day_start_net=day_start_net,
            is_day_over=is_day_over,
            # Every amount above the funds gives the same ending.
            money_needed=with_bets.on_table if with_bets else table.funds + 1,
            money_locked=table.cost_of(locked_bets(table)) if self.win_goal else 0,
        )
        return next((ending for ending, applies in reasons if applies), None)
