"""The big screen: everyone's chips on one felt, for a television."""

from collections import Counter, defaultdict
from itertools import count
from typing import NamedTuple

from ...engine.spots import SPOTS, Kind, Spot
from ...friends.shared_table import Player, SharedTable
from . import player_list
from .player_list import PlayerRow

#: How many chips of a readable size fit in each kind of area. Any other area holds one chip.
_CAPACITY = {
    "pass": 12,
    "on": 6,
    "field": 6,
    "come": 5,
    "dont_pass": 5,
    "against": 2,
    "dont_come": 2,
    "big": 2,
}
#: A crapless table has more numbers, so the box of each is smaller.
_CRAPLESS_NUMBER_CAPACITY = 4
_CHIP_LETTERS = 3


class Stack(NamedTuple):
    """One player's total in one area. With no color, it is the total of those who do not fit."""

    label: str
    color: int | None
    cents: int


class AreaBets(NamedTuple):
    """The bets in one area of the felt. If there are no `stacks`, the screen shows the total."""

    cents: int
    players: int
    stacks: list[Stack]


class ScreenView(NamedTuple):
    #: Until the first roll, the screen invites players and shows no bets.
    is_lobby: bool
    is_large: bool
    rows: list[PlayerRow]
    #: The areas that have any bets, by the names that `area_of` gives them.
    areas: dict[str, AreaBets]


def view(shared: SharedTable) -> ScreenView:
    is_large = player_list.is_large(shared)
    if not shared.dice_version:
        rows = [player_list.row_of(shared, player) for player in shared.seated]
        return ScreenView(True, is_large, rows, {})
    if is_large:
        rows = player_list.leader_rows(shared, shared.ranked)
    else:
        rows = [player_list.row_of(shared, each) for each in shared.standings if each.is_playing]
    return ScreenView(False, is_large, rows, _areas(shared, is_large))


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


def chip_labels(names: list[str]) -> dict[str, str]:
    """Return a different short label for each name.

    A label is the first three letters. If names share those, its third letter is one that tells
    them apart, as in "Cho" and "Chi" for Christopher and Christina, or else a number.
    """
    labels: dict[str, str] = {}
    for name in names:
        start = name[:_CHIP_LETTERS]
        alike = [other for other in names if other != name and other[:_CHIP_LETTERS] == start]
        own_letters = (
            letter
            for index, letter in enumerate(name)
            if letter != " " and all(other[index : index + 1] != letter for other in alike)
        )
        label = start[:-1] + next(own_letters, start[-1]) if alike else start
        numbers = count(2)
        while label in labels.values():
            label = f"{name[: _CHIP_LETTERS - 1]}{next(numbers)}"
        labels[name] = label
    return labels


def _areas(shared: SharedTable, is_large: bool) -> dict[str, AreaBets]:
    players = [player for player in shared.players if player.receives_rolls]
    labels = {} if is_large else chip_labels([player.name for player in players])
    by_area: dict[str, list[Stack]] = defaultdict(list)
    for player in players:
        for area, cents in _cents_by_area(player).items():
            by_area[area].append(Stack(labels.get(player.name, ""), player.color, cents))
    return {
        area: AreaBets(
            sum(stack.cents for stack in stacks),
            len(stacks),
            [] if is_large else _fit(stacks, _capacity(area, shared.house.crapless)),
        )
        for area, stacks in by_area.items()
    }


def _cents_by_area(player: Player) -> Counter[str]:
    cents: Counter[str] = Counter()
    for bet in player.seat.table.bets:
        cents[area_of(SPOTS[bet.spot])] += bet.stake
    return cents


def _capacity(area: str, crapless: bool) -> int:
    if crapless and area.startswith("on:"):
        return _CRAPLESS_NUMBER_CAPACITY
    return _CAPACITY.get(area.partition(":")[0], 1)


def _fit(stacks: list[Stack], capacity: int) -> list[Stack]:
    """If there are too many stacks for the area, merge the smallest into one.

    An area with room for only one chip then gets no stacks, and shows its total.
    """
    if len(stacks) <= capacity:
        return stacks
    if capacity == 1:
        return []
    stacks = sorted(stacks, key=lambda stack: -stack.cents)
    rest = sum(stack.cents for stack in stacks[capacity - 1 :])
    return [*stacks[: capacity - 1], Stack("more", None, rest)]
