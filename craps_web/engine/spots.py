"""Every spot on the layout, as rows of data. What each one pays is in paytables."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from .dice import DISTINCT_ROLLS
from .errors import RuleError
from .house import House
from .line import CRAPLESS_POINTS, POINTS
from .money import DOLLAR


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
    FIRE = auto()
    BONUS = auto()


FLAT_KINDS = frozenset({Kind.LINE, Kind.COME})
SIDE_KINDS = frozenset({Kind.FIRE, Kind.BONUS})
#: These stay up after a win.
STANDING_KINDS = frozenset({Kind.PLACE, Kind.BUY, Kind.LAY, Kind.BIG, Kind.HARD})
_FULL_PRICE = FLAT_KINDS | (STANDING_KINDS - {Kind.HARD})


@dataclass(frozen=True, slots=True)
class Spot:
    name: str
    label: str
    kind: Kind
    number: int | None = None
    #: Bets on the 7 against the number.
    dont: bool = False
    #: For odds, the flat bet in front of them.
    behind: str | None = None
    #: For a split bet, the one-roll bets that share its stake equally.
    parts: tuple[str, ...] = ()
    #: For a bonus bet, the totals that must all roll.
    targets: tuple[int, ...] = ()

    @property
    def can_be_called(self) -> bool:
        """Whether the player may call a bet here on or off."""
        if self.kind is Kind.ODDS:
            return self.number is not None
        return self.kind in STANDING_KINDS and self.kind is not Kind.BIG

    @property
    def needs_faces(self) -> bool:
        """Whether the total alone is too little to decide a bet here."""
        return self.kind is Kind.HARD or self.name.startswith("hop:")

    def point(self, puck: int | None) -> int | None:
        """The number that a bet here rides on. Line bets and their odds follow the puck."""
        if self.number is None and self.kind in (Kind.LINE, Kind.ODDS):
            return puck
        return self.number

    def offered_by(self, house: House) -> bool:
        if house.crapless:
            return not self.dont and self.kind not in (Kind.BIG, Kind.FIRE)
        return self.number is None or self.number in house.points

    def minimum(self, house: House) -> int:
        """The smallest stake: the centre of the table and odds take a dollar at any table."""
        return house.minimum if self.kind in _FULL_PRICE or self.name == "field" else DOLLAR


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
            flat = f"{name}:{n}"
            yield Spot(flat, f"{label} {n}", Kind.COME, n, dont)
            yield Spot(f"{name}_odds:{n}", f"{label} {n} odds", Kind.ODDS, n, dont, behind=flat)
    yield from (Spot(f"place:{n}", f"Place {n}", Kind.PLACE, n) for n in CRAPLESS_POINTS)
    yield from (Spot(f"buy:{n}", f"Buy {n}", Kind.BUY, n) for n in CRAPLESS_POINTS)
    yield from (Spot(f"lay:{n}", f"Lay {n}", Kind.LAY, n, dont=True) for n in POINTS)
    yield from (Spot(f"big:{n}", f"Big {n}", Kind.BIG, n) for n in (6, 8))
    yield from (Spot(f"hard:{n}", f"Hard {n}", Kind.HARD, n) for n in (4, 6, 8, 10))

    yield Spot("field", "Field", Kind.ONE_ROLL)
    yield Spot("any_seven", "Any seven", Kind.ONE_ROLL)
    yield Spot("any_craps", "Any craps", Kind.ONE_ROLL)
    horn_numbers = {2: "Two", 3: "Three", 11: "Eleven", 12: "Twelve"}
    yield from (Spot(f"prop:{n}", label, Kind.ONE_ROLL) for n, label in horn_numbers.items())
    horn = tuple(f"prop:{n}" for n in horn_numbers)
    yield Spot("horn", "Horn", Kind.ONE_ROLL, parts=horn)
    for n in horn_numbers:
        yield Spot(f"horn_high:{n}", f"Horn high {n}", Kind.ONE_ROLL, parts=(*horn, f"prop:{n}"))
    yield Spot("world", "World", Kind.ONE_ROLL, parts=(*horn, "any_seven"))
    yield Spot("c_and_e", "C & E", Kind.ONE_ROLL, parts=("any_craps", "prop:11"))
    for roll in DISTINCT_ROLLS:
        faces = f"{roll.first}-{roll.second}"
        yield Spot(f"hop:{faces}", f"Hop {faces}", Kind.ONE_ROLL)

    small, tall = (2, 3, 4, 5, 6), (8, 9, 10, 11, 12)
    yield Spot("fire", "Fire", Kind.FIRE)
    yield Spot("small", "Small", Kind.BONUS, targets=small)
    yield Spot("tall", "Tall", Kind.BONUS, targets=tall)
    yield Spot("all", "All", Kind.BONUS, targets=small + tall)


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
