"""Where one player stands at a shared table, as their phone shows it."""

from typing import NamedTuple

from ..coach.english import ordinal
from .shared_table import Player, RankedPlayer


class PlaceInStandings(NamedTuple):
    #: Such as "3rd", or empty for a host who only deals.
    rank: str
    is_tied: bool
    player_count: int
    #: Everyone who shares the first rank.
    leaders: list[Player]


def place_of(ranked: list[RankedPlayer], player: Player) -> PlaceInStandings | None:
    """Return the player's place, or None if nobody is ranked."""
    if not ranked:
        return None
    own_rank = next((rank for rank, other in ranked if other.number == player.number), None)
    return PlaceInStandings(
        rank=ordinal(own_rank) if own_rank else "",
        is_tied=sum(rank == own_rank for rank, _ in ranked) > 1,
        player_count=len(ranked),
        leaders=[other for rank, other in ranked if rank == 1],
    )
