"""The spots where chips can go, and the bets made on them. Payouts are in `paytables.py`."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from .dice import DISTINCT_ROLLS, Roll
from .errors import RuleError
from .house import House
from .line import CRAPLESS_POINTS, POINTS
from .money import DOLLAR
from .side_bets import SIDE_BETS, SideBet


class Kind(StrEnum):
    """The kinds of spot. All the spots of one kind are settled by the same rule."""

    LINE = auto()
    COME = auto()
    ODDS = auto()
    PLACE = auto()
    BUY = auto()
    LAY = auto()
    BIG = auto()
    HARD = auto()
    ONE_ROLL = auto()
    SIDE = auto()


#: Bets of these kinds pay even money, and can have odds behind them.
FLAT_KINDS = frozenset({Kind.LINE, Kind.COME})
#: Bets of these kinds stay on the table after they win.
STANDING_KINDS = frozenset({Kind.PLACE, Kind.BUY, Kind.LAY, Kind.BIG, Kind.HARD})
#: The kinds of bet that `Spot.offered_by` leaves off a crapless table, in a player's words.
NOT_AT_CRAPLESS = "don't, lay, big or fire"
HORN_NUMBERS = {2: "Two", 3: "Three", 11: "Eleven", 12: "Twelve"}


@dataclass(frozen=True, slots=True)
class Spot:
    """The definition of one spot on the table. SPOTS holds every spot by its name."""

    #: The part of the name before the colon, such as "come" for both come and come:6.
    family: str
    #: The name that players see, such as "Place 6".
    label: str
    kind: Kind
    #: The number that a bet here waits for. Either this number or a 7 decides the bet.
    number: int | None = None
    #: Whether a bet here wins when the 7 rolls before the number.
    dont: bool = False
    #: For odds, the name of the flat bet that they are behind.
    behind: str | None = None
    #: For a split bet, the names of the one-roll bets that share its stake equally.
    parts: tuple[str, ...] = ()
    #: For a one-roll bet such as prop:12, the total in its name.
    total: int | None = None
    #: For a hop or a hardway, the faces that win, with the low face first.
    faces: Roll | None = None
    #: For a side bet, its definition.
    side: SideBet | None = None
    #: The spot's unique name, such as "pass", "place:6" or "hop:1-3".
    name: str = field(init=False)

    def __post_init__(self) -> None:
        if self.number or self.total:
            name = f"{self.family}:{self.number or self.total}"
        elif self.faces:
            name = f"{self.family}:{self.faces.first}-{self.faces.second}"
        else:
            name = self.family
        # The dataclass is frozen, so an ordinary assignment would raise an error.
        object.__setattr__(self, "name", name)

    @property
    def has_traveled(self) -> bool:
        """Whether this is a come or don't come bet on its number, or the odds behind one."""
        return self.number is not None and self.kind in (Kind.COME, Kind.ODDS)

    @property
    def can_be_called(self) -> bool:
        """Whether the player may call a bet here on or off."""
        if self.kind is Kind.ODDS:
            return self.number is not None
        return self.kind in STANDING_KINDS and self.kind is not Kind.BIG

    @property
    def is_in_center(self) -> bool:
        """Whether the spot is in the center of the table, where bets start at $1."""
        return self.kind in (Kind.HARD, Kind.ONE_ROLL, Kind.SIDE) and self.family != "field"

    @property
    def needs_faces(self) -> bool:
        """Whether a bet here depends on the faces of the dice, and not only on their total."""
        return self.faces is not None

    def point(self, puck: int | None) -> int | None:
        """Return the number that a bet here is waiting for, or None if it has no number.

        For line bets and their odds, that number is the table's point.
        """
        if self.number is None and self.kind in (Kind.LINE, Kind.ODDS):
            return puck
        return self.number

    def offered_by(self, house: House) -> bool:
        """Return whether a table with these house rules has this spot."""
        if house.crapless:
            # The Fire bet's pay table is for six points, and a crapless table has ten.
            counts_points = self.side and self.side.counts_points
            return not (self.dont or counts_points or self.kind is Kind.BIG)
        return self.number is None or self.number in house.points

    def minimum(self, house: House) -> int:
        """Return the smallest stake. Odds and bets in the center start at $1 at every table."""
        return DOLLAR if self.is_in_center or self.kind is Kind.ODDS else house.minimum


class Bet(NamedTuple):
    """A player's chips on one spot. `spot` is the spot's name, and `stake` is in cents."""

    spot: str
    stake: int
    #: True if the player has called the bet on, False if they have called it off, and None if the
    #: usual rule decides whether it works.
    call: bool | None = None
    #: The numbers that a side bet has collected so far.
    marks: frozenset[int] = frozenset()

    def without_marks(self) -> "Bet":
        """Marks change at most rolls, so a cache that does not need them keys on this instead."""
        return Bet(self.spot, self.stake, self.call) if self.marks else self


def _line_and_come_spots() -> Iterator[Spot]:
    yield Spot("pass", "Pass line", Kind.LINE)
    yield Spot("pass_odds", "Pass odds", Kind.ODDS, behind="pass")
    yield Spot("dont_pass", "Don't pass", Kind.LINE, dont=True)
    yield Spot("dont_pass_odds", "Don't pass odds", Kind.ODDS, dont=True, behind="dont_pass")
    for family, label, dont in (("come", "Come", False), ("dont_come", "Don't come", True)):
        yield Spot(family, label, Kind.COME, dont=dont)
        points = POINTS if dont else CRAPLESS_POINTS
        for n in points:
            flat = Spot(family, f"{label} {n}", Kind.COME, n, dont)
            yield flat
            yield Spot(f"{family}_odds", f"{label} {n} odds", Kind.ODDS, n, dont, behind=flat.name)


def _number_spots() -> Iterator[Spot]:
    yield from (Spot("place", f"Place {n}", Kind.PLACE, n) for n in CRAPLESS_POINTS)
    yield from (Spot("buy", f"Buy {n}", Kind.BUY, n) for n in CRAPLESS_POINTS)
    yield from (Spot("lay", f"Lay {n}", Kind.LAY, n, dont=True) for n in POINTS)
    yield from (Spot("big", f"Big {n}", Kind.BIG, n) for n in (6, 8))
    for face in (2, 3, 4, 5):
        yield Spot("hard", f"Hard {2 * face}", Kind.HARD, 2 * face, faces=Roll(face, face))


def _one_roll_spots() -> Iterator[Spot]:
    yield Spot("field", "Field", Kind.ONE_ROLL)
    yield Spot("any_seven", "Any seven", Kind.ONE_ROLL)
    yield Spot("any_craps", "Any craps", Kind.ONE_ROLL)
    yield from (Spot("prop", label, Kind.ONE_ROLL, total=n) for n, label in HORN_NUMBERS.items())
    horn = tuple(f"prop:{n}" for n in HORN_NUMBERS)
    yield Spot("horn", "Horn", Kind.ONE_ROLL, parts=horn)
    for n in HORN_NUMBERS:
        # A horn high has five parts, two of which are on the "high" number.
        parts = (*horn, f"prop:{n}")
        yield Spot("horn_high", f"Horn high {n}", Kind.ONE_ROLL, parts=parts, total=n)
    yield Spot("world", "World", Kind.ONE_ROLL, parts=(*horn, "any_seven"))
    yield Spot("c_and_e", "C & E", Kind.ONE_ROLL, parts=("any_craps", "prop:11"))
    for roll in DISTINCT_ROLLS:
        yield Spot("hop", f"Hop {roll.first}-{roll.second}", Kind.ONE_ROLL, faces=roll)


def _layout() -> Iterator[Spot]:
    yield from _line_and_come_spots()
    yield from _number_spots()
    yield from _one_roll_spots()
    yield from (Spot(side.name, side.label, Kind.SIDE, side=side) for side in SIDE_BETS)


#: Every spot by its name, under any house rules. A table keeps its bets in this order.
SPOTS = {spot.name: spot for spot in _layout()}

#: Maps the name of a flat bet to the name of its odds, such as "pass" to "pass_odds".
ODDS_BEHIND = {spot.behind: spot.name for spot in SPOTS.values() if spot.behind}
#: Maps a flat bet to its odds, and those odds to the flat bet. No other bets affect each other.
PARTNERS = ODDS_BEHIND | {odds: flat for flat, odds in ODDS_BEHIND.items()}


def spots_of(*kinds: Kind) -> frozenset[str]:
    """Return the names of all the spots of these kinds."""
    return frozenset(name for name, spot in SPOTS.items() if spot.kind in kinds)


def spot_named(name: object) -> Spot:
    """Return the spot called `name`. Raises RuleError if there is no such spot."""
    if isinstance(name, str) and name in SPOTS:
        return SPOTS[name]
    raise RuleError(
        f"There is no bet called {str(name)[:40]!r}. "
        "Bets have names such as pass, dont_come, place:6, hard:8 and hop:1-3."
    )
