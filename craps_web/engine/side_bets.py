"""Bets that collect numbers over many rolls. A record here is all that there is to one."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from .house import CHOICES, House
from .line import POINTS
from .odds import Odds


@dataclass(frozen=True, slots=True)
class SideBet:
    """It is paid as soon as it has all its targets, or else for those that it has when it ends."""

    name: str
    label: str
    targets: tuple[int, ...]
    #: For each of the house's bonus pay tables: what so many targets pay, to 1.
    pays: Mapping[object, Mapping[int, int]] = field(hash=False)
    #: A target counts when it is made as a point, not whenever it rolls.
    counts_points: bool = False
    #: It runs from a new shooter to the seven-out, not from one 7 to the next.
    follows_shooter: bool = False

    def payouts(self, house: House) -> dict[int, Odds]:
        return {marks: Odds(pays) for marks, pays in self.pays[house.bonus_pays].items()}

    @property
    def watches_puck(self) -> bool:
        return self.counts_points or self.follows_shooter


_SMALL, _TALL = (2, 3, 4, 5, 6), (8, 9, 10, 11, 12)

#: A cookie stores a bet by its place here, so a new one goes at the end.
SIDE_BETS = (
    SideBet(
        "fire",
        "Fire",
        POINTS,
        {table: {4: 24, 5: 249, 6: 999} for table in CHOICES["bonus_pays"]},
        counts_points=True,
        follows_shooter=True,
    ),
    SideBet("small", "Small", _SMALL, {"30-150": {5: 30}, "34-175": {5: 34}}),
    SideBet("tall", "Tall", _TALL, {"30-150": {5: 30}, "34-175": {5: 34}}),
    SideBet("all", "All", _SMALL + _TALL, {"30-150": {10: 150}, "34-175": {10: 175}}),
)
