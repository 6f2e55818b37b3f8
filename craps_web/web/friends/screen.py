"""The big screen: everyone's chips on one felt, for a television."""

from collections import defaultdict
from typing import NamedTuple

from ...engine.spots import SPOTS, Kind, Spot
from ...friends.shared_table import MAX_SEATS, Player, SharedTable

#: Chips that fit in the smaller areas.
_CAPACITY = {"against": 4, "hard": 6, "one_roll": 4, "side": 4, "big": 8}
_CAPACITY |= {"dont_come": 8, "dont_pass": 10}


class Stack(NamedTuple):
    """All that one player has in one area, or with no player, all that others have."""

    player: Player | None
    cents: int


def area_of(spot: Spot) -> str:
    """Odds lie with their bet, and the rarer bets share an area, as it is read across a room."""
    spot = SPOTS[spot.behind] if spot.behind else spot
    if spot.kind in (Kind.ONE_ROLL, Kind.SIDE, Kind.BIG) and spot.family != "field":
        return spot.kind
    if spot.kind is Kind.HARD or not spot.number:
        return spot.name
    return f"{'against' if spot.dont or spot.kind is Kind.LAY else 'on'}:{spot.number}"


def stacks(shared: SharedTable) -> dict[str, list[Stack]]:
    by_area: dict[str, list[Stack]] = defaultdict(list)
    for player in shared.players:
        cents: dict[str, int] = defaultdict(int)
        for bet in player.seat.table.bets:
            cents[area_of(SPOTS[bet.spot])] += bet.stake
        for area, stake in cents.items():
            by_area[area].append(Stack(player, stake))
    return {
        area: _fit(area_stacks, _capacity(area, shared.house.crapless))
        for area, area_stacks in by_area.items()
    }


def _capacity(area: str, crapless: bool) -> int:
    return (
        8
        if crapless and area.startswith("on:")
        else _CAPACITY.get(area.partition(":")[0], MAX_SEATS)
    )


def _fit(area_stacks: list[Stack], capacity: int) -> list[Stack]:
    """The smallest share a chip where there is no room for all."""
    if len(area_stacks) <= capacity:
        return area_stacks
    area_stacks = sorted(area_stacks, key=lambda stack: -stack.cents)
    return [
        *area_stacks[: capacity - 1],
        Stack(None, sum(stack.cents for stack in area_stacks[capacity - 1 :])),
    ]
