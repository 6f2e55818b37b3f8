"""The state of one player's game, and the actions that change it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from . import legality
from .dice import Roll
from .errors import RuleError, ShortOfFunds
from .house import House
from .line import Verdict, decide
from .money import DOLLAR, dollars
from .paytables import total_paid
from .settle import Result, settle
from .spots import ODDS_BEHIND, SPOTS, Bet, Spot, spot_named

STARTING_BANKROLL = 10_000 * DOLLAR

_LAYOUT_ORDER = {name: index for index, name in enumerate(SPOTS)}


class Outcome(NamedTuple):
    """The record of one roll. `results` has an entry for each bet that the roll affected."""

    roll: Roll
    #: The point before the roll.
    point: int | None
    verdict: Verdict
    results: tuple[Result, ...]

    @property
    def net(self) -> int:
        """The cents won over all the bets. A loss is negative."""
        return sum(result.net for result in self.results)


@dataclass(frozen=True, slots=True)
class Table:
    """One player's bankroll and bets, together with the point and the house rules.

    A table is immutable. Each action returns a new table, or raises RuleError with a message for
    the player. All money is in cents, and spots are given by name, such as "place:6".
    """

    #: The player's money that is not on the table.
    bankroll: int = STARTING_BANKROLL
    house: House = field(default_factory=House)
    #: The point, or None if the next roll is a come-out.
    point: int | None = None
    #: At most one bet for each spot, in the order of SPOTS.
    bets: tuple[Bet, ...] = ()
    #: Whether the shooter has yet to roll. The Fire bet can be made only then.
    new_shooter: bool = True
    #: Whether the last roll was a 7, or there has been no roll. Small, Tall and All need this.
    after_seven: bool = True
    _bets_by_spot: dict[str, Bet] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        if type(self.bankroll) is not int or self.bankroll < 0:
            raise ValueError("A bankroll is a whole number of cents, zero or more.")
        if self.point is not None and self.point not in self.house.points:
            raise ValueError(f"{self.point!r} cannot be the point at this table.")
        # The dataclass is frozen, so an ordinary assignment would raise an error.
        object.__setattr__(self, "_bets_by_spot", {bet.spot: bet for bet in self.bets})

    @property
    def stakes(self) -> dict[str, int]:
        """The stake of each bet, by the name of its spot."""
        return {bet.spot: bet.stake for bet in self.bets}

    @property
    def on_table(self) -> int:
        """The sum of all stakes, plus any commission paid up front.

        That commission is included because it is refunded if its bet is taken down.
        """
        return self.cost_of(self.bets)

    @property
    def funds(self) -> int:
        """The bankroll plus the money on the table. Only a roll can change this sum."""
        return self.bankroll + self.on_table

    def cost_of(self, bets: Iterable[Bet]) -> int:
        """Return the sum of the bets' stakes, plus any commission that is paid up front."""
        return total_paid(bets, self.house)

    def bet_on(self, spot: str) -> Bet | None:
        return self._bets_by_spot.get(spot)

    def stake(self, spot: str) -> int:
        """Return the cents on `spot`, which is 0 if there is no bet there."""
        bet = self.bet_on(spot)
        return bet.stake if bet else 0

    def bet(self, spot: str, amount: int) -> "Table":
        """Move `amount` from the bankroll to `spot`, adding to any bet that is already there."""
        definition = spot_named(spot)
        legality.check_amount(amount)
        if reason := legality.why_closed(self, definition):
            raise RuleError(reason)
        stake = self.stake(spot) + amount
        legality.check_limits(self, definition, stake)
        return self._with_stake(spot, stake)

    def take_down(self, spot: str, amount: int | None = None) -> "Table":
        """Move `amount` from a bet back to the bankroll, or the whole bet if no amount is given.

        Lowering a flat bet lowers the limit on its odds, so any odds over the new limit are
        returned as well.
        """
        definition, bet = self._require_bet(spot)
        if reason := legality.why_locked(self, definition):
            raise RuleError(reason)
        if amount is None:
            amount = bet.stake
        legality.check_amount(amount)
        if amount > bet.stake:
            raise RuleError(f"{definition.label} holds only {dollars(bet.stake)} to take down.")
        if amount < bet.stake:
            legality.check_limits(self, definition, bet.stake - amount)
        table = self._with_stake(spot, bet.stake - amount)
        odds_spot = ODDS_BEHIND.get(spot)
        if odds_spot and table.stake(odds_spot):
            odds_limit = legality.largest_stake(table, SPOTS[odds_spot])
            return table._with_stake(odds_spot, min(table.stake(odds_spot), odds_limit))
        return table

    def call(self, spot: str, working: bool | None) -> "Table":
        """Call a bet on (True) or off (False). The call lasts until the player changes it.

        None cancels the call, so that the usual rule decides whether the bet works.
        """
        definition, bet = self._require_bet(spot)
        if not definition.can_be_called:
            raise RuleError(
                f"{definition.label} always works. Only place, buy, lay and hardway bets, "
                "and odds on come and don't come bets, can be called on or off."
            )
        if working is not None and type(working) is not bool:
            raise RuleError("A call is True (on), False (off) or None (follow the puck).")
        return self.with_bets([*self._bets_except(spot), bet._replace(call=working)])

    def roll(self, roll: Roll) -> tuple["Table", Outcome]:
        """Apply one roll, and return the new table and a record of what happened.

        Every bet is settled against the point as it was before the roll.
        """
        results = []
        remaining_bets = []
        for bet in self.bets:
            result = settle(bet, self.point, roll, self.house)
            if result is None:
                remaining_bets.append(bet)
                continue
            results.append(result)
            if result.remains:
                remaining_bets.append(result.remains)
        verdict, point = decide(self.point, roll.total, self.house.crapless)
        outcome = Outcome(roll, self.point, verdict, tuple(results))
        table = Table(
            bankroll=self.funds + outcome.net - self.cost_of(remaining_bets),
            house=self.house,
            point=point,
            bets=in_layout_order(remaining_bets),
            new_shooter=verdict is Verdict.SEVEN_OUT,
            after_seven=roll.total == 7,
        )
        return table, outcome

    def with_bets(self, bets: Iterable[Bet]) -> "Table":
        """Replace all the bets, and pay or refund the difference from the bankroll.

        Raises ShortOfFunds if the bankroll is too small. No other rule is checked.
        """
        bets = in_layout_order(bets)
        cost = self.cost_of(bets) - self.on_table
        if cost > self.bankroll:
            commission = cost - sum(bet.stake for bet in bets) + sum(self.stakes.values())
            reason = f" with the {dollars(commission)} commission" if commission > 0 else ""
            raise ShortOfFunds(
                f"That takes {dollars(cost)}{reason}, which is more than "
                f"the {dollars(self.bankroll)} you have in hand."
            )
        return replace(self, bankroll=self.bankroll - cost, bets=bets)

    def _with_stake(self, spot: str, stake: int) -> "Table":
        """Set the stake on `spot` without checking its limits. A stake of 0 removes the bet."""
        bet = self.bet_on(spot) or Bet(spot, 0)
        others = self._bets_except(spot)
        return self.with_bets([*others, bet._replace(stake=stake)] if stake else others)

    def _bets_except(self, spot: str) -> list[Bet]:
        return [bet for bet in self.bets if bet.spot != spot]

    def _require_bet(self, spot: str) -> tuple[Spot, Bet]:
        """Return the spot's definition and the bet on it. Raises RuleError if there is no bet."""
        definition = spot_named(spot)
        bet = self.bet_on(spot)
        if bet is None:
            raise RuleError(f"You have no bet on {definition.label}.")
        return definition, bet


def in_layout_order(bets: Iterable[Bet]) -> tuple[Bet, ...]:
    """Sort bets into the order of SPOTS, so that two tables with the same bets compare equal."""
    return tuple(sorted(bets, key=lambda bet: _LAYOUT_ORDER[bet.spot]))
