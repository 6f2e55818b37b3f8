"""Upgrades of stored games. Each step turns one version's data into the next version's."""

from collections.abc import Callable
from typing import Any

StoredData = dict[str, Any]

_PREVIOUS_PREFIX = "was_"


def _from_version_2(data: StoredData) -> StoredData:
    """Upgrade from version 2.

    In version 2 the id of the dice was also the game's id, so even a game on typed dice had a
    "dice" row. The keys that began with "was_" held the game as it was one roll earlier.
    """
    new = {key: value for key, value in data.items() if not key.startswith(_PREVIOUS_PREFIX)}
    new["id"] = data["dice"][0]
    roll_count = data["dice"][3]
    if new.pop("own_dice", False):
        new["dice"] = None
        roll_count = len(data.get("log", ""))
    # Find the point that was on at the first of those rolls, if the history goes back so far.
    points = [*(data["history"][1] if data["history"] else ()), data["table"][1]]
    new["first_point"] = (points[-1 - roll_count] or None) if roll_count < len(points) else None
    if _PREVIOUS_PREFIX + "state" in data and "shooters" in data:
        previous = data | {
            key.removeprefix(_PREVIOUS_PREFIX): value
            for key, value in data.items()
            if key.startswith(_PREVIOUS_PREFIX)
        }
        new["past"] = [_undo_point_from_version_2(data, previous)]
        new["past_memory"] = [previous.get("memory")]
    return new


def _undo_point_from_version_2(data: StoredData, previous: StoredData) -> list[Any]:
    """Return the row of the undo point that leads from `data` back to `previous`."""
    # A table's bets are at index 4 of its row, as a column of spots and a column of stakes.
    remaining_spots = data["before"][4][0]
    previous_bets = zip(*previous["table"][4], strict=True)
    withdrawn = [bet for bet in previous_bets if bet[0] not in remaining_spots]
    last_line_bet = previous["state"][1]
    hand_and_longest_hand = previous["counts"][3:5]
    shooter = [column[-1] for column in previous["shooters"][1:]]
    return [
        previous["before"],
        previous["undo"],
        last_line_bet,
        *hand_and_longest_hand,
        shooter,
        [[spot for spot, _ in withdrawn], [stake for _, stake in withdrawn]],
    ]


#: The step from each version. Version 1 data is valid as version 2, so it is only copied.
MIGRATIONS: dict[int, Callable[[StoredData], StoredData]] = {1: dict, 2: _from_version_2}
