"""Amounts as a sentence has them, and what they come to at one table."""

from typing import NamedTuple

from ..engine.house import House
from ..engine.money import DOLLAR, round_up
from ..engine.paytables import proper_step
from ..engine.spots import Kind, Spot

#: Units and multiples are counted in these parts of one, so that 0.5 units is a whole number.
SCALE = 10_000
#: For a press by an amount that has no “up to”. No place bet wins so often in 10^17 tries.
MAX_PRESSES = 50


class Amount(NamedTuple):
    """At most one of the first three is set. With none, it is nothing."""

    cents: int = 0
    units: int = 0
    #: Of the flat bet, for odds.
    multiple: int = 0
    #: Its units are rounded up to a stake that pays whole dollars.
    is_proper: bool = False

    def at(self, spot: Spot, unit: int, least: int = DOLLAR) -> "Amount":
        """With no units left."""
        if not self.units:
            return self
        cents = max(round_up(self.units * unit, SCALE * DOLLAR) // SCALE, least)
        if dollars_per_five(spot) != 5:
            return Amount(round_up(cents, 5 * DOLLAR) // 5 * dollars_per_five(spot))
        return Amount(round_up(cents, proper_step(spot, None)) if self.is_proper else cents)


NOTHING = Amount()
#: More than any house allows, so its cap decides.
MAX_ODDS = Amount(multiple=10_000 * SCALE)


class PressRule(NamedTuple):
    """What each win adds to a bet."""

    line: int
    #: None adds the winnings.
    by: Amount | None
    #: For the whole bet. Once it is fitted to a table, there is always one.
    most: Amount
    has_cap: bool

    def at(self, spot: Spot, house: House, unit: int) -> "PressRule":
        most = min(self.most.at(spot, unit).cents or house.maximum, house.maximum)
        by = self.by and self.by.at(spot, unit)
        return self._replace(by=by, most=Amount(most - most % proper_step(spot, None)))

    @property
    def room(self) -> int:
        """The most that it adds in all."""
        if self.by and not self.has_cap:
            return min(MAX_PRESSES * self.by.cents, self.most.cents)
        return self.most.cents


def dollars_per_five(spot: Spot) -> int:
    """The dollars that stand for $5: placed on 6 or 8, it takes $6 to be paid in full."""
    return 6 if spot.kind is Kind.PLACE and spot.number in (6, 8) else 5
