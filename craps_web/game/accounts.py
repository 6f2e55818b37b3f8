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

SHOOTERS_KEPT = 40
#: Costs are counted in these parts of a cent, as a $1 bet on the line costs 1.414 cents.
_PARTS = 1000

#: A kind is stored as its place here, so none is ever moved.
KINDS = (
    *("Pass and come", "Don't pass and don't come", "Odds", "Place", "Buy", "Lay", "Big 6 and 8"),
    *("Hardways", "Field", "One-roll bets", "Side bets"),
)
_PLACES = {Kind.ODDS: 2, Kind.PLACE: 3, Kind.BUY: 4, Kind.LAY: 5, Kind.BIG: 6, Kind.HARD: 7}
_PLACES |= {Kind.ONE_ROLL: 9, Kind.SIDE: 10}


def _kind_of(spot: Spot) -> int:
    return 8 if spot.name == "field" else _PLACES.get(spot.kind, int(spot.dont))


_KIND_OF = {name: _kind_of(spot) for name, spot in SPOTS.items()}
_FLAT = frozenset(name for name, spot in SPOTS.items() if spot.kind in FLAT_KINDS)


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
        return round(Fraction(-self.cost_parts, _PARTS))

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
        return tuple((name, t.wagered, t.expected, t.net) for name, t in kinds if any(t))

    def add(self, left: Table, found: Table, outcome: Outcome) -> "Accounts":
        """`left` is the table as the roll before left it, and `found` as this one found it."""
        kinds, house, puck = list(self.kinds), found.house, found.point

        def book(spot: str, wagered: int, net: int, cost: int) -> None:
            was = kinds[kind := _KIND_OF[spot]]
            kinds[kind] = Tally(was.wagered + wagered, was.net + net, was.cost_parts + cost)

        # A flat bet's edge changes once it has a point, so it is charged as it goes up or down.
        had, has = (
            {bet.spot: bet.stake for bet in table.bets if bet.spot in _FLAT}
            for table in (left, found)
        )
        for name in had.keys() | has.keys():
            if added := has.get(name, 0) - had.get(name, 0):
                book(name, max(added, 0), 0, _cost(Bet(name, added), puck, house))
        for result in outcome.results:
            bet = result.bet
            if bet.spot in _FLAT:
                book(bet.spot, 0, result.net, 0)
            elif result.decided:
                book(bet.spot, amount_paid(bet, house), result.net, _cost(bet, puck, house))

        *earlier, (rolls, points, net) = self.shooters
        points += outcome.verdict is Verdict.POINT_MADE
        shooters = [*earlier, Shooter(rolls + 1, points, net + outcome.net)]
        if outcome.verdict is Verdict.SEVEN_OUT:
            shooters.append(Shooter())
        return Accounts(self.rolls + 1, tuple(shooters[-SHOOTERS_KEPT:]), tuple(kinds))

    def without(self, left: Table, found: Table, outcome: Outcome, shooter: Shooter) -> "Accounts":
        """As they were before `add` was given the same, when `shooter` had the dice."""
        booked = Accounts().add(left, found, outcome)
        kinds = zip(self.kinds, booked.kinds, strict=True)
        return Accounts(
            self.rolls - 1,
            (*self.shooters[: -len(booked.shooters)], shooter),
            tuple(Tally(*map(sub, now, added)) for now, added in kinds),
        )


@lru_cache(maxsize=1024)
def _cost(bet: Bet, puck: int | None, house: House) -> int:
    return round(edges.expected_loss(bet, puck, house) * _PARTS)
