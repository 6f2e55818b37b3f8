"""How sessions are played, and the one statement of when a player leaves."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from fractions import Fraction
from math import ceil, sqrt
from typing import Any

from ..engine.dice import FAIR
from ..engine.house import House
from ..settings import SESSION_BANKROLL, SESSION_ROLLS, SESSIONS

#: A shooter's hand lasts about so many times the rolls between sevens.
_SEVENS_PER_HAND = 1.42

#: A whole number or a truth for one session, or a NumPy array of them for many.
ScalarOrArray = Any


class Ending(IntEnum):
    """Why the player left. Over several days, it is the latest reason other than the last roll."""

    LAST_ROLL = 0
    RAN_SHORT = 1
    LOSS_LIMIT = 2
    GOAL = 3


#: After these, the player comes back for the next day, with the strategy at its start.
ENDS_ONLY_THE_DAY = (Ending.LAST_ROLL, Ending.LOSS_LIMIT)


@dataclass(frozen=True)
class Plan:
    """Money is cents. The goal is a net result over all days, and the limit is one day's loss."""

    house: House = field(default_factory=House)
    bankroll: int = SESSION_BANKROLL.default
    #: A day.
    rolls: int = SESSION_ROLLS.default
    sessions: int = SESSIONS.default
    win_goal: int | None = None
    loss_limit: int | None = None
    seed: int = 0
    #: None is the usual unit for the house.
    unit: int | None = None
    days: int = 1
    #: If given, a day lasts until so many have sevened out, whatever `rolls` says.
    shooters: int | None = None
    rolls_per_seven: Fraction = FAIR

    @property
    def day_length(self) -> int:
        """A day's rolls. For shooters it is an estimate, which few days pass."""
        if self.shooters is None:
            return self.rolls
        hands = self.shooters + 2 * sqrt(self.shooters)
        return ceil(hands * _SEVENS_PER_HAND * self.rolls_per_seven)

    @property
    def length(self) -> int:
        return self.days * self.day_length

    @property
    def has_goal_or_limit(self) -> bool:
        """Whether the player may leave early by choice."""
        return bool(self.win_goal or self.loss_limit)

    @property
    def length_in_words(self) -> str:
        """Such as "200 rolls" or "3 days of 10 shooters"."""
        many, kind = (self.shooters, "shooter") if self.shooters else (self.rolls, "roll")
        day = f"{many:,} {kind}{'s' * (many != 1)}"
        return f"{self.days} days of {day}" if self.days > 1 else day

    def is_day_over(self, rolls: int, seven_outs: ScalarOrArray) -> ScalarOrArray:
        """After so many of the day's rolls and seven-outs."""
        return rolls >= self.rolls if self.shooters is None else seven_outs >= self.shooters

    def reasons_to_leave(
        self,
        *,
        net: ScalarOrArray,
        day_start_net: ScalarOrArray,
        is_day_over: ScalarOrArray,
        money_needed: ScalarOrArray,
    ) -> Iterator[tuple[Ending, ScalarOrArray]]:
        """Each reason, and whether it holds before a roll. The first that holds is the reason.

        `net` counts open bets at their stakes, and `morning` is what it was when the day began.
        `needs` is what the next roll has on the table.
        """
        if self.win_goal is not None:
            yield Ending.GOAL, net >= self.win_goal
        if self.loss_limit is not None:
            yield Ending.LOSS_LIMIT, day_start_net - net >= self.loss_limit
        if is_day_over is not False:
            yield Ending.LAST_ROLL, is_day_over
        yield Ending.RAN_SHORT, net < money_needed - self.bankroll
