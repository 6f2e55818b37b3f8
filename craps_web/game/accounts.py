"""A game's results by shooter and by kind of bet, beside what its bets were expected to cost."""

from fractions import Fraction
from functools import lru_cache
from operator import sub
from typing import NamedTuple

from ..engine import edges
from ..engine.house import House
from ..engine.line import Verdict
from ..engine.paytables import amount_paid
from ..engine.spots import FLAT_KINDS, SPOTS, Bet, Kind, Spot
from ..engine.table import Outcome, Table

MAX_SHOOTERS = 40
#: Expected costs are counted in thousandths of a cent, because a $1 line bet costs 1.414 cents.
_PARTS_PER_CENT = 1000

#: A kind is stored as its index in this tuple, so the order must never change.
KINDS = (
    *("Pass and come", "Don't pass and don't come", "Odds", "Place", "Buy", "Lay", "Big 6 and 8"),
    *("Hardways", "Field", "One-roll bets", "Side bets"),
)
_KIND_NAMES = {
    Kind.ODDS: "Odds",
    Kind.PLACE: "Place",
    Kind.BUY: "Buy",
    Kind.LAY: "Lay",
    Kind.BIG: "Big 6 and 8",
    Kind.HARD: "Hardways",
    Kind.ONE_ROLL: "One-roll bets",
    Kind.SIDE: "Side bets",
}


def _kind_of(spot: Spot) -> int:
    """Return the index in KINDS under which the bets on this spot are counted."""
    if spot.name == "field":
        return KINDS.index("Field")
    if spot.kind in _KIND_NAMES:
        return KINDS.index(_KIND_NAMES[spot.kind])
    return KINDS.index("Don't pass and don't come" if spot.dont else "Pass and come")


_KIND_OF = {name: _kind_of(spot) for name, spot in SPOTS.items()}
_FLAT_SPOTS = frozenset(name for name, spot in SPOTS.items() if spot.kind in FLAT_KINDS)


class Shooter(NamedTuple):
    """One shooter's hand: its rolls, the points made, and the cents that the player won."""

    rolls: int = 0
    points: int = 0
    net: int = 0


class Tally(NamedTuple):
    """The totals for one kind of bet, or for all bets."""

    wagered: int = 0
    net: int = 0
    cost_parts: int = 0

    @property
    def expected(self) -> int:
        """The cents that these bets win on average. A loss is negative."""
        return round(Fraction(-self.cost_parts, _PARTS_PER_CENT))

    @property
    def luck(self) -> int:
        return self.net - self.expected


class Accounts(NamedTuple):
    #: How many rolls are counted. A game that began before accounts were kept has more rolls.
    rolls: int = 0
    #: The most recent shooters. The last one has the dice now, and may not have rolled yet.
    shooters: tuple[Shooter, ...] = (Shooter(),)
    #: One tally for each of KINDS.
    kinds: tuple[Tally, ...] = (Tally(),) * len(KINDS)

    @property
    def total(self) -> Tally:
        return Tally(*map(sum, zip(*self.kinds, strict=True)))

    def by_kind(self) -> tuple[tuple[str, int, int, int], ...]:
        """Return the name of each kind that was bet, and its cents staked, expected and won."""
        kinds = zip(KINDS, self.kinds, strict=True)
        return tuple(
            (name, tally.wagered, tally.expected, tally.net) for name, tally in kinds if any(tally)
        )

    def add(self, after_last_roll: Table, before_roll: Table, outcome: Outcome) -> "Accounts":
        """Return the accounts with one more roll counted.

        The two tables differ by the changes that the player made between the two rolls.
        """
        kinds = list(self.kinds)
        house, point = before_roll.house, before_roll.point

        def record_bet(spot: str, wagered: int, net: int, cost: int) -> None:
            kind = _KIND_OF[spot]
            old = kinds[kind]
            kinds[kind] = Tally(old.wagered + wagered, old.net + net, old.cost_parts + cost)

        # A flat bet's edge changes once it has a point, so its expected cost is counted when its
        # stake changes. Any other bet's is counted when the bet is decided.
        old_stakes, new_stakes = _flat_stakes(after_last_roll), _flat_stakes(before_roll)
        for name in old_stakes.keys() | new_stakes.keys():
            if added := new_stakes.get(name, 0) - old_stakes.get(name, 0):
                record_bet(name, max(added, 0), 0, _cost(Bet(name, added), point, house))
        for result in outcome.results:
            bet = result.bet
            if bet.spot in _FLAT_SPOTS:
                record_bet(bet.spot, 0, result.net, 0)
            elif result.decided:
                record_bet(bet.spot, amount_paid(bet, house), result.net, _cost(bet, point, house))

        *earlier, (rolls, points, net) = self.shooters
        if outcome.verdict is Verdict.POINT_MADE:
            points += 1
        shooters = [*earlier, Shooter(rolls + 1, points, net + outcome.net)]
        if outcome.verdict is Verdict.SEVEN_OUT:
            shooters.append(Shooter())
        return Accounts(self.rolls + 1, tuple(shooters[-MAX_SHOOTERS:]), tuple(kinds))

    def without(
        self, after_last_roll: Table, before_roll: Table, outcome: Outcome, shooter: Shooter
    ) -> "Accounts":
        """Undo the `add` that had these arguments. `shooter` is the shooter before that roll."""
        added_by_roll = Accounts().add(after_last_roll, before_roll, outcome)
        kinds = zip(self.kinds, added_by_roll.kinds, strict=True)
        return Accounts(
            self.rolls - 1,
            (*self.shooters[: -len(added_by_roll.shooters)], shooter),
            tuple(Tally(*map(sub, current, added)) for current, added in kinds),
        )


def _flat_stakes(table: Table) -> dict[str, int]:
    return {bet.spot: bet.stake for bet in table.bets if bet.spot in _FLAT_SPOTS}


@lru_cache(maxsize=1024)
def _cost(bet: Bet, point: int | None, house: House) -> int:
    return round(edges.expected_loss(bet, point, house) * _PARTS_PER_CENT)
