"""The big screen: everyone's chips on one felt, for a television."""

from collections import defaultdict
from typing import NamedTuple

from ...engine.spots import SPOTS, Kind, Spot
from ...friends.shared_table import COLORS, Player, SharedTable

#: How many players' chips fit in each of the smaller areas.
_CAPACITY = {
    "against": 4,
    "hard": 6,
    "one_roll": 4,
    "side": 4,
    "big": 8,
    "dont_come": 8,
    "dont_pass": 10,
}
#: A crapless table has more numbers, so the box of each is smaller.
_CRAPLESS_NUMBER_CAPACITY = 8


class Stack(NamedTuple):
    """One player's total in one area. With no player, it is the total of those who do not fit."""

    player: Player | None
    cents: int


def area_of(spot: Spot) -> str:
    """Return the area of the screen that shows the bets on a spot.

    The screen is read from across a room, so odds join their bet and rarer bets share an area.
    """
    spot = SPOTS[spot.behind] if spot.behind else spot
    if spot.kind in (Kind.ONE_ROLL, Kind.SIDE, Kind.BIG) and spot.family != "field":
        return spot.kind
    if spot.kind is Kind.HARD or not spot.number:
        return spot.name
    return f"{'against' if spot.dont or spot.kind is Kind.LAY else 'on'}:{spot.number}"


def stacks(shared: SharedTable) -> dict[str, list[Stack]]:
    """Return the stacks of chips in each area that has any."""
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
    if crapless and area.startswith("on:"):
        return _CRAPLESS_NUMBER_CAPACITY
    return _CAPACITY.get(area.partition(":")[0], COLORS)


def _fit(area_stacks: list[Stack], capacity: int) -> list[Stack]:
    """If there are too many stacks for the area, merge the smallest into one."""
    if len(area_stacks) <= capacity:
        return area_stacks
    area_stacks = sorted(area_stacks, key=lambda stack: -stack.cents)
    return [
        *area_stacks[: capacity - 1],
        Stack(None, sum(stack.cents for stack in area_stacks[capacity - 1 :])),
    ]
