"""A payout as a ratio."""

from typing import NamedTuple

from .house import House


class Odds(NamedTuple):
    """Pays `wins` for every `risks` staked."""

    wins: int
    risks: int = 1

    def __str__(self) -> str:
        return f"{self.wins} to {self.risks}"

    def on(self, stake: int, house: House) -> int:
        """The exact payout, rounded down once."""
        coin = house.smallest_coin
        return stake * self.wins // (self.risks * coin) * coin
