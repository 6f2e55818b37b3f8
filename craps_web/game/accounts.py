"""Where a game's money went, by shooter and by kind of bet, beside what the bets were to cost."""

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
#: Costs are counted in these parts of a cent, as a $1 bet on the line costs 1.414 cents.
_PARTS_PER_CENT = 1000

#: A kind is stored as its place here, so none is ever moved.
KINDS = (
    *("Pass and come", "Don't pass and don't come", "Odds", "Place", "Buy", "Lay", "Big 6 and 8"),
    *("Hardways", "Field", "One-roll bets", "Side bets"),
)
_KIND_INDEXES = {Kind.ODDS: 2, Kind.PLACE: 3, Kind.BUY: 4, Kind.LAY: 5, Kind.BIG: 6, Kind.HARD: 7}
_KIND_INDEXES |= {Kind.ONE_ROLL: 9, Kind.SIDE: 10}


def _kind_of(spot: Spot) -> int:
    return 8 if spot.name == "field" else _KIND_INDEXES.get(spot.kind, int(spot.dont))


_KIND_OF = {name: _kind_of(spot) for name, spot in SPOTS.items()}
_FLAT_SPOTS = frozenset(name for name, spot in SPOTS.items() if spot.kind in FLAT_KINDS)


class Shooter(NamedTuple):
    rolls: int = 0
    points: int = 0
    net: int = 0


class Tally(NamedTuple):
    """Of one kind of bet, or of them all."""

    wagered: int = 0
    net: int = 0
    cost_parts: int = 0

    @property
    def expected(self) -> int:
        """The cents that these bets come to on average."""
        return round(Fraction(-self.cost_parts, _PARTS_PER_CENT))

    @property
    def luck(self) -> int:
        return self.net - self.expected


class Accounts(NamedTuple):
    #: The rolls that they cover: not those of a game that began before accounts were kept.
    rolls: int = 0
    #: The latest ones. The last has the dice now, and may not have rolled yet.
    shooters: tuple[Shooter, ...] = (Shooter(),)
    #: In the order of KINDS.
    kinds: tuple[Tally, ...] = (Tally(),) * len(KINDS)

    @property
    def total(self) -> Tally:
        return Tally(*map(sum, zip(*self.kinds, strict=True)))

    def by_kind(self) -> tuple[tuple[str, int, int, int], ...]:
        """Each kind in use: its name, and the cents staked, expected and won."""
        kinds = zip(KINDS, self.kinds, strict=True)
        return tuple(
            (name, tally.wagered, tally.expected, tally.net) for name, tally in kinds if any(tally)
        )

    def add(self, after_last_roll: Table, before_roll: Table, outcome: Outcome) -> "Accounts":
        """`left` is the table as the roll before left it, and `found` as this one found it."""
        kinds, house, point = list(self.kinds), before_roll.house, before_roll.point

        def record_bet(spot: str, wagered: int, net: int, cost: int) -> None:
            old = kinds[kind := _KIND_OF[spot]]
            kinds[kind] = Tally(old.wagered + wagered, old.net + net, old.cost_parts + cost)

        # A flat bet's edge changes once it has a point, so it is charged as it goes up or down.
        old_stakes, new_stakes = (
            {bet.spot: bet.stake for bet in table.bets if bet.spot in _FLAT_SPOTS}
            for table in (after_last_roll, before_roll)
        )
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
        points += outcome.verdict is Verdict.POINT_MADE
        shooters = [*earlier, Shooter(rolls + 1, points, net + outcome.net)]
        if outcome.verdict is Verdict.SEVEN_OUT:
            shooters.append(Shooter())
        return Accounts(self.rolls + 1, tuple(shooters[-MAX_SHOOTERS:]), tuple(kinds))

    def without(
        self, after_last_roll: Table, before_roll: Table, outcome: Outcome, shooter: Shooter
    ) -> "Accounts":
        """As they were before `add` was given the same, when `shooter` had the dice."""
        added_by_roll = Accounts().add(after_last_roll, before_roll, outcome)
        kinds = zip(self.kinds, added_by_roll.kinds, strict=True)
        return Accounts(
            self.rolls - 1,
            (*self.shooters[: -len(added_by_roll.shooters)], shooter),
            tuple(Tally(*map(sub, current, added)) for current, added in kinds),
        )


@lru_cache(maxsize=1024)
def _cost(bet: Bet, point: int | None, house: House) -> int:
    return round(edges.expected_loss(bet, point, house) * _PARTS_PER_CENT)
