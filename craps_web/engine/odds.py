"""The ratio at which a bet is paid, such as 7 to 6."""

from typing import NamedTuple

from .house import House


class Odds(NamedTuple):
    """A payout ratio. The player wins `wins` dollars for every `risks` dollars of stake."""

    wins: int
    risks: int = 1

    def __str__(self) -> str:
        return f"{self.wins} to {self.risks}"

    def on(self, stake: int, house: House) -> int:
        """Return the winnings on `stake` in cents, rounded down to the house's smallest coin."""
        coin = house.smallest_coin
        return stake * self.wins // (self.risks * coin) * coin
