"""The big screen: everyone's chips on one felt, for a television."""

from collections import defaultdict
from typing import NamedTuple

from ...engine.spots import SPOTS, Kind, Spot
from ...friends.shared import Player, Shared


class Stack(NamedTuple):
    """All that one player has in one area."""

    player: Player
    cents: int


def area_of(spot: Spot) -> str:
    """Odds lie with their bet, and the rarer bets share an area, as it is read across a room."""
    spot = SPOTS[spot.behind] if spot.behind else spot
    if spot.kind in (Kind.ONE_ROLL, Kind.SIDE, Kind.BIG) and spot.family != "field":
        return spot.kind
    if spot.kind is Kind.HARD or not spot.number:
        return spot.name
    return f"{'against' if spot.dont or spot.kind is Kind.LAY else 'on'}:{spot.number}"


def stacks(shared: Shared) -> dict[str, list[Stack]]:
    found: dict[str, list[Stack]] = defaultdict(list)
    for player in shared.players:
        cents: dict[str, int] = defaultdict(int)
        for bet in player.seat.table.bets:
            cents[area_of(SPOTS[bet.spot])] += bet.stake
        for area, stake in cents.items():
            found[area].append(Stack(player, stake))
    return found
