"""The rule of a contest: the same money, the same dice, a fixed number of rolls, and ranks.

Today's table and a tournament are both contests.
"""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from ..engine.dice import Roll
from .seat import Seat

#: This many rolls before the end, the dealer starts to call each one.
FINAL_ROLLS = 5


class RollLimit(NamedTuple):
    """How far a contest has come."""

    limit: int
    #: The rolls so far. After the limit, this includes the rolls that settle open bets.
    rolled: int

    @property
    def left(self) -> int:
        return max(self.limit - self.rolled, 0)

    @property
    def is_reached(self) -> bool:
        return self.left == 0

    @property
    def final_call(self) -> str:
        """The dealer's call before each of the last few rolls. It is empty at any other time."""
        if not 0 < self.left <= FINAL_ROLLS:
            return ""
        return "Last roll!" if self.left == 1 else f"{self.left} rolls left!"


def ranks(nets: Sequence[int]) -> list[int]:
    """Return the rank of each net result. Equal results share a rank, as in 1, 1, 3."""
    ascending = sorted(nets)
    return [len(nets) - bisect_right(ascending, net) + 1 for net in nets]


def after_extra_roll(seat: Seat, roll: Roll) -> Seat:
    """Return the seat after one of the rolls that settle open bets. No bet stays up by choice."""
    return seat.after_roll(roll).with_removable_bets_down()
