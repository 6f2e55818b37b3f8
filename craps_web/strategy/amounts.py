"""Amounts as a sentence states them, and their value in cents at a given table.

A "proper" stake is one that pays whole dollars, such as a multiple of $6 on the 6.
"""

from typing import NamedTuple

from ..engine.house import House
from ..engine.money import DOLLAR, round_up
from ..engine.paytables import proper_step
from ..engine.spots import Kind, Spot

#: Units and odds multiples are stored multiplied by SCALE, so that 0.5 units is a whole number.
SCALE = 10_000
#: The limit for a press by a fixed amount that has no "up to", and for the presses in a Ladder.
#: It keeps the memory finite. A place bet wins this many times in a row less than once in 10^17
#: tries.
MAX_PRESSES = 50


class Amount(NamedTuple):
    """An amount to bet. At most one of `cents`, `units` and `multiple` is not zero."""

    cents: int = 0
    #: The number of betting units, times SCALE.
    units: int = 0
    #: For odds: the multiple of the flat bet, times SCALE.
    multiple: int = 0
    #: Whether the units are rounded up to a proper stake.
    is_proper: bool = False

    def without_units(self, spot: Spot, unit: int, minimum: int = DOLLAR) -> "Amount":
        """Return the amount with its units converted to cents. `unit` and `minimum` are cents."""
        if not self.units:
            return self
        cents = max(round_up(self.units * unit, SCALE * DOLLAR) // SCALE, minimum)
        if dollars_per_five(spot) != 5:
            return Amount(round_up(cents, 5 * DOLLAR) // 5 * dollars_per_five(spot))
        if self.is_proper:
            return Amount(round_up(cents, proper_step(spot, None)))
        return Amount(cents)


NOTHING = Amount()
#: "max odds" is a multiple larger than any house allows, so the house's cap decides the stake.
MAX_ODDS = Amount(multiple=10_000 * SCALE)


class PressRule(NamedTuple):
    """What a `press` sentence adds to one bet after each win."""

    line: int
    #: The amount that each win adds, or None to add the winnings.
    by: Amount | None
    #: The largest that the whole bet may become. With no "up to", it is NOTHING until
    #: `fit_to_table` sets it to the table maximum.
    cap: Amount
    #: Whether the sentence has an "up to".
    has_stated_cap: bool

    def fit_to_table(self, spot: Spot, house: House, unit: int) -> "PressRule":
        """Return the rule in cents, with a cap that is a proper stake within the table maximum."""
        stated_cap = self.cap.without_units(spot, unit).cents
        cap = min(stated_cap, house.maximum) if stated_cap else house.maximum
        by = self.by.without_units(spot, unit) if self.by else None
        return self._replace(by=by, cap=Amount(cap - cap % proper_step(spot, None)))

    @property
    def max_added(self) -> int:
        """An upper bound on the cents that all the presses together add to the bet."""
        if self.by and not self.has_stated_cap:
            return min(MAX_PRESSES * self.by.cents, self.cap.cents)
        return self.cap.cents


def dollars_per_five(spot: Spot) -> int:
    """Return the dollars to bet here for each $5 on other spots.

    A place bet on the 6 or 8 pays 7 to 6, so it takes $6 to be paid in full.
    """
    return 6 if spot.kind is Kind.PLACE and spot.number in (6, 8) else 5
