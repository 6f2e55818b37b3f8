"""The table: one player's money, bets and puck."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from . import legality
from .dice import Roll
from .errors import RuleError, ShortOfFunds
from .house import House
from .line import Verdict, decide
from .money import DOLLAR, dollars
from .paytables import put_up
from .settle import Result, settle
from .spots import ODDS_BEHIND, SPOTS, Bet, Spot, spot_named

STARTING_BANKROLL = 10_000 * DOLLAR

_LAYOUT_ORDER = {name: place for place, name in enumerate(SPOTS)}


class Outcome(NamedTuple):
    """What a roll did. `results` leaves out the bets that it did not touch."""

    roll: Roll
    #: The point before the roll.
    point: int | None
    verdict: Verdict
    results: tuple[Result, ...]

    @property
    def net(self) -> int:
        """Cents won or lost over all bets."""
        return sum(result.net for result in self.results)


@dataclass(frozen=True, slots=True)
class Table:
    """An immutable game. Each action returns a new table or raises RuleError. Money is cents."""

    #: Money in hand, apart from what is on the table.
    bankroll: int = STARTING_BANKROLL
    house: House = field(default_factory=House)
    point: int | None = None
    bets: tuple[Bet, ...] = ()
    #: The shooter has not rolled yet.
    new_shooter: bool = True
    #: The last roll was a 7, or there was none.
    after_seven: bool = True

    def __post_init__(self) -> None:
        if type(self.bankroll) is not int or self.bankroll < 0:
            raise ValueError("A bankroll is a whole number of cents, zero or more.")
        if self.point is not None and self.point not in self.house.points:
            raise ValueError(f"{self.point!r} cannot be the point at this table.")

    @property
    def stakes(self) -> dict[str, int]:
        return {bet.spot: bet.stake for bet in self.bets}

    @property
    def on_table(self) -> int:
        """All stakes, with any commission paid up front, which comes back with its bet."""
        return self._cost(self.bets)

    @property
    def funds(self) -> int:
        """Money in hand and on the table. Only a roll changes it."""
        return self.bankroll + self.on_table

    def bet_on(self, spot: str) -> Bet | None:
        for bet in self.bets:
            if bet.spot == spot:
                return bet
        return None

    def stake(self, spot: str) -> int:
        bet = self.bet_on(spot)
        return bet.stake if bet else 0

    def bet(self, spot: str, amount: int) -> "Table":
        """Add `amount` to the spot."""
        where = spot_named(spot)
        legality.check_amount(amount)
        if reason := legality.why_closed(self, where):
            raise RuleError(reason)
        stake = self.stake(spot) + amount
        legality.check_limits(self, where, stake)
        return self._with_stake(spot, stake)

    def take_down(self, spot: str, amount: int | None = None) -> "Table":
        """Take back `amount`, or the whole bet. Odds past the new cap come down with it."""
        where, bet = self._require_bet(spot)
        if reason := legality.why_locked(self, where):
            raise RuleError(reason)
        if amount is None:
            amount = bet.stake
        legality.check_amount(amount)
        if amount > bet.stake:
            raise RuleError(f"{where.label} holds only {dollars(bet.stake)} to take down.")
        if amount < bet.stake:
            legality.check_limits(self, where, bet.stake - amount)
        table = self._with_stake(spot, bet.stake - amount)
        if (odds := ODDS_BEHIND.get(spot)) and (stake := table.stake(odds)):
            return table._with_stake(odds, min(stake, legality.largest_stake(table, SPOTS[odds])))
        return table

    def call(self, spot: str, working: bool | None) -> "Table":
        """Call a bet on or off until further notice. None leaves it to the puck again."""
        where, bet = self._require_bet(spot)
        if not where.can_be_called:
            raise RuleError(
                f"{where.label} always works. Only place, buy, lay and hardway bets, "
                "and odds on come and don't come bets, can be called on or off."
            )
        if working is not None and type(working) is not bool:
            raise RuleError("A call is True (on), False (off) or None (follow the puck).")
        return self.with_bets([*self._bets_except(spot), bet._replace(call=working)])

    def roll(self, roll: Roll) -> tuple["Table", Outcome]:
        """Decide every bet against the table as it stands, move come bets, then move the puck."""
        results, left = [], []
        for bet in self.bets:
            result = settle(bet, self.point, roll, self.house)
            if result:
                results.append(result)
            if remains := result.remains if result else bet:
                left.append(remains)
        verdict, point = decide(self.point, roll.total, self.house.crapless)
        outcome = Outcome(roll, self.point, verdict, tuple(results))
        table = Table(
            bankroll=self.funds + outcome.net - self._cost(left),
            house=self.house,
            point=point,
            bets=in_layout_order(left),
            new_shooter=verdict is Verdict.SEVEN_OUT,
            after_seven=roll.total == 7,
        )
        return table, outcome

    def with_bets(self, bets: Iterable[Bet]) -> "Table":
        """The table with these bets for its own and the difference paid. It checks no rule."""
        bets = in_layout_order(bets)
        cost = self._cost(bets) - self.on_table
        if cost > self.bankroll:
            raise ShortOfFunds(
                f"That takes {dollars(cost)}, which is more than "
                f"the {dollars(self.bankroll)} you have in hand."
            )
        return replace(self, bankroll=self.bankroll - cost, bets=bets)

    def _with_stake(self, spot: str, stake: int) -> "Table":
        bet = self.bet_on(spot) or Bet(spot, 0)
        others = self._bets_except(spot)
        return self.with_bets([*others, bet._replace(stake=stake)] if stake else others)

    def _bets_except(self, spot: str) -> list[Bet]:
        return [bet for bet in self.bets if bet.spot != spot]

    def _require_bet(self, spot: str) -> tuple[Spot, Bet]:
        where, bet = spot_named(spot), self.bet_on(spot)
        if bet is None:
            raise RuleError(f"You have no bet on {where.label}.")
        return where, bet

    def _cost(self, bets: Iterable[Bet]) -> int:
        return sum([put_up(bet, self.house) for bet in bets])


def in_layout_order(bets: Iterable[Bet]) -> tuple[Bet, ...]:
    """One order for all, so that tables with the same bets are equal."""
    return tuple(sorted(bets, key=lambda bet: _LAYOUT_ORDER[bet.spot]))
