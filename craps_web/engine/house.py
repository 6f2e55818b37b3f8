"""The rules that differ from one casino to the next."""

from dataclasses import dataclass

from ..errors import Refusal
from .line import CRAPLESS_POINTS, POINTS
from .money import DOLLAR, dollars

#: The allowed values of each house rule, with the default first.
CHOICES: dict[str, tuple[str, ...] | tuple[bool, ...]] = {
    "crapless": (False, True),
    "odds": ("3-4-5x", "1x", "2x", "full-double", "3x", "5x", "10x", "20x", "100x"),
    "triple_12": (False, True),
    "commission": ("on_win", "up_front"),
    "rounding": ("cent", "dollar"),
    "hardways_on_come_out": (False, True),
    "put_bets": (False, True),
    "bonus_pays": ("30-150", "34-175"),
}


@dataclass(frozen=True, slots=True)
class House:
    """The rules of one table. docs/rules.md describes each field.

    Raises Refusal, which is a ValueError, if a rule has a value outside CHOICES, if a limit is not
    a whole number of dollars, or if the minimum is above the maximum.
    """

    crapless: bool = False
    odds: str = "3-4-5x"
    triple_12: bool = False
    commission: str = "on_win"
    rounding: str = "cent"
    hardways_on_come_out: bool = False
    put_bets: bool = False
    bonus_pays: str = "30-150"
    #: The limits on the stake of one spot, in cents.
    minimum: int = DOLLAR
    maximum: int = 1_000_000 * DOLLAR

    def __post_init__(self) -> None:
        for rule, choices in CHOICES.items():
            value = getattr(self, rule)
            if type(value) is not type(choices[0]) or value not in choices:
                raise Refusal(f"The house rule {rule} is one of {', '.join(map(str, choices))}.")
        for limit in (self.minimum, self.maximum):
            if type(limit) is not int or limit < DOLLAR or limit % DOLLAR:
                raise Refusal("Table limits are whole dollars, $1 or more, given in cents.")
        if self.minimum > self.maximum:
            raise Refusal(
                f"The table minimum of {dollars(self.minimum)} is above "
                f"its maximum of {dollars(self.maximum)}."
            )

    @property
    def points(self) -> tuple[int, ...]:
        """The totals that can become the point at this table."""
        return CRAPLESS_POINTS if self.crapless else POINTS

    @property
    def smallest_coin(self) -> int:
        """Payouts are rounded down to a multiple of this many cents."""
        return DOLLAR if self.rounding == "dollar" else 1


#: The rules of a typical table in a real casino.
CASINO_RULES = House(rounding="dollar", minimum=15 * DOLLAR, maximum=5_000 * DOLLAR)
