"""Every spot on the layout, as rows of data. What each one pays is in paytables."""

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


FLAT_KINDS = frozenset({Kind.LINE, Kind.COME})
#: These stay up after a win.
STANDING_KINDS = frozenset({Kind.PLACE, Kind.BUY, Kind.LAY, Kind.BIG, Kind.HARD})
HORN_NUMBERS = {2: "Two", 3: "Three", 11: "Eleven", 12: "Twelve"}


@dataclass(frozen=True, slots=True)
class Spot:
    #: The name without its number: "come" for come:6 too, and "hop" for every hop.
    family: str
    label: str
    kind: Kind
    #: The number that a bet here rides on until it or a 7 rolls.
    number: int | None = None
    #: Bets on the 7 against the number.
    dont: bool = False
    #: For odds, the flat bet in front of them.
    behind: str | None = None
    #: For a split bet, the one-roll bets that share its stake equally.
    parts: tuple[str, ...] = ()
    #: For a one-roll bet that is named for a total, such as prop:12.
    total: int | None = None
    #: For a hop or a hardway, the faces that win, the low one first.
    faces: Roll | None = None
    side: SideBet | None = None
    name: str = field(init=False)

    def __post_init__(self) -> None:
        hop = self.faces and f"{self.faces.first}-{self.faces.second}"
        which = self.number or self.total or hop
        object.__setattr__(self, "name", f"{self.family}:{which}" if which else self.family)

    @property
    def has_travelled(self) -> bool:
        """Whether this is a come or don't come bet on its number, or the odds behind one."""
        return self.number is not None and self.kind in (Kind.COME, Kind.ODDS)

    @property
    def can_be_called(self) -> bool:
        """Whether the player may call a bet here on or off."""
        if self.kind is Kind.ODDS:
            return self.number is not None
        return self.kind in STANDING_KINDS and self.kind is not Kind.BIG

    @property
    def in_the_centre(self) -> bool:
        return self.kind in (Kind.HARD, Kind.ONE_ROLL, Kind.SIDE) and self.family != "field"

    @property
    def needs_faces(self) -> bool:
        """Whether the total alone is too little to decide a bet here."""
        return self.faces is not None

    def point(self, puck: int | None) -> int | None:
        """The number that a bet here rides on. Line bets and their odds follow the puck."""
        if self.number is None and self.kind in (Kind.LINE, Kind.ODDS):
            return puck
        return self.number

    def offered_by(self, house: House) -> bool:
        if house.crapless:
            # A bet that is paid by the points made has no pay table for ten of them.
            counts_points = self.side and self.side.counts_points
            return not (self.dont or counts_points or self.kind is Kind.BIG)
        return self.number is None or self.number in house.points

    def minimum(self, house: House) -> int:
        """The smallest stake: the centre of the table and odds take a dollar at any table."""
        return DOLLAR if self.in_the_centre or self.kind is Kind.ODDS else house.minimum


class Bet(NamedTuple):
    """Chips on a spot."""

    spot: str
    stake: int
    #: Called on (True) or off (False). None follows the puck.
    call: bool | None = None
    #: A side bet's progress.
    marks: frozenset[int] = frozenset()


def _layout() -> Iterator[Spot]:
    for name, label, dont in (("pass", "Pass", False), ("dont_pass", "Don't pass", True)):
        yield Spot(name, label if dont else "Pass line", Kind.LINE, dont=dont)
        yield Spot(f"{name}_odds", f"{label} odds", Kind.ODDS, dont=dont, behind=name)
    for name, label, dont in (("come", "Come", False), ("dont_come", "Don't come", True)):
        yield Spot(name, label, Kind.COME, dont=dont)
        for n in POINTS if dont else CRAPLESS_POINTS:
            yield (flat := Spot(name, f"{label} {n}", Kind.COME, n, dont))
            yield Spot(f"{name}_odds", f"{label} {n} odds", Kind.ODDS, n, dont, behind=flat.name)
    yield from (Spot("place", f"Place {n}", Kind.PLACE, n) for n in CRAPLESS_POINTS)
    yield from (Spot("buy", f"Buy {n}", Kind.BUY, n) for n in CRAPLESS_POINTS)
    yield from (Spot("lay", f"Lay {n}", Kind.LAY, n, dont=True) for n in POINTS)
    yield from (Spot("big", f"Big {n}", Kind.BIG, n) for n in (6, 8))
    for face in (2, 3, 4, 5):
        yield Spot("hard", f"Hard {2 * face}", Kind.HARD, 2 * face, faces=Roll(face, face))

    yield Spot("field", "Field", Kind.ONE_ROLL)
    yield Spot("any_seven", "Any seven", Kind.ONE_ROLL)
    yield Spot("any_craps", "Any craps", Kind.ONE_ROLL)
    yield from (Spot("prop", label, Kind.ONE_ROLL, total=n) for n, label in HORN_NUMBERS.items())
    horn = tuple(f"prop:{n}" for n in HORN_NUMBERS)
    yield Spot("horn", "Horn", Kind.ONE_ROLL, parts=horn)
    for n, high in zip(HORN_NUMBERS, horn, strict=True):
        yield Spot("horn_high", f"Horn high {n}", Kind.ONE_ROLL, parts=(*horn, high), total=n)
    yield Spot("world", "World", Kind.ONE_ROLL, parts=(*horn, "any_seven"))
    yield Spot("c_and_e", "C & E", Kind.ONE_ROLL, parts=("any_craps", "prop:11"))
    for roll in DISTINCT_ROLLS:
        yield Spot("hop", f"Hop {roll.first}-{roll.second}", Kind.ONE_ROLL, faces=roll)

    yield from (Spot(side.name, side.label, Kind.SIDE, side=side) for side in SIDE_BETS)


SPOTS = {spot.name: spot for spot in _layout()}

#: The odds spot behind each flat bet that can take odds.
ODDS_BEHIND = {spot.behind: spot.name for spot in SPOTS.values() if spot.behind}


def spot_named(name: object) -> Spot:
    """The spot called `name`, or a RuleError."""
    if isinstance(name, str) and name in SPOTS:
        return SPOTS[name]
    raise RuleError(
        f"There is no bet called {str(name)[:40]!r}. "
        "Bets have names such as pass, dont_come, place:6, hard:8 and hop:1-3."
    )
