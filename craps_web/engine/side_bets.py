"""Side bets, which collect numbers over many rolls. Each is defined by an entry in SIDE_BETS."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from .house import CHOICES, House
from .line import POINTS
from .odds import Odds


@dataclass(frozen=True, slots=True)
class SideBet:
    """The definition of a side bet.

    The bet is paid as soon as it has collected all its targets. If a 7 ends it first, it is paid
    for the number of targets that it has, or loses if the pay table has no payout for so few.
    """

    name: str
    label: str
    #: The totals to collect.
    targets: tuple[int, ...]
    #: For each value of `House.bonus_pays`, a map from a count of targets to what it pays to 1.
    pays: Mapping[object, Mapping[int, int]] = field(hash=False)
    #: If true, a target counts only when it is made as a point. Otherwise any roll of it counts.
    counts_points: bool = False
    #: If true, the bet lasts from a shooter's first roll to the seven-out. Otherwise any 7 ends it.
    follows_shooter: bool = False

    def payouts(self, house: House) -> dict[int, Odds]:
        """Return the payout for each count of collected targets that wins at this table."""
        return {count: Odds(pays) for count, pays in self.pays[house.bonus_pays].items()}

    @property
    def watches_puck(self) -> bool:
        """Whether the table's point affects how this bet is settled."""
        return self.counts_points or self.follows_shooter


_SMALL = (2, 3, 4, 5, 6)
_TALL = (8, 9, 10, 11, 12)

#: The game's cookie identifies a side bet by its position here, so add new ones at the end.
SIDE_BETS = (
    SideBet(
        "fire",
        "Fire",
        POINTS,
        {pay_table: {4: 24, 5: 249, 6: 999} for pay_table in CHOICES["bonus_pays"]},
        counts_points=True,
        follows_shooter=True,
    ),
    SideBet("small", "Small", _SMALL, {"30-150": {5: 30}, "34-175": {5: 34}}),
    SideBet("tall", "Tall", _TALL, {"30-150": {5: 30}, "34-175": {5: 34}}),
    SideBet("all", "All", _SMALL + _TALL, {"30-150": {10: 150}, "34-175": {10: 175}}),
)
