"""For each earlier version of a stored game, the step that makes its data that of the next."""

from collections.abc import Callable
from typing import Any

StoredData = dict[str, Any]

_PREVIOUS_PREFIX = "was_"


def _from_version_2(data: StoredData) -> StoredData:
    """Its dice named the game, even typed ones, and `was_` keys held the game one roll back."""
    new = {key: value for key, value in data.items() if not key.startswith(_PREVIOUS_PREFIX)}
    new["id"], roll_count = data["dice"][0], data["dice"][3]
    if new.pop("own_dice", False):
        new["dice"], roll_count = None, len(data.get("log", ""))
    # The point that the kept rolls began on, as far back as the history tells.
    points = [*(data["history"][1] if data["history"] else ()), data["table"][1]]
    new["first_point"] = (points[-1 - roll_count] or None) if roll_count < len(points) else None
    if _PREVIOUS_PREFIX + "state" in data and "shooters" in data:
        previous = data | {
            key[len(_PREVIOUS_PREFIX) :]: data[key]
            for key in data
            if key.startswith(_PREVIOUS_PREFIX)
        }
        remaining_spots = data["before"][4][0]
        withdrawn = [
            bet for bet in zip(*previous["table"][4], strict=True) if bet[0] not in remaining_spots
        ]
        new["past"] = [
            [
                previous["before"],
                previous["undo"],
                previous["state"][1],
                *previous["counts"][3:5],
                [column[-1] for column in previous["shooters"][1:]],
                [[spot for spot, _ in withdrawn], [stake for _, stake in withdrawn]],
            ]
        ]
        new["past_memory"] = [previous.get("memory")]
    return new


MIGRATIONS: dict[int, Callable[[StoredData], StoredData]] = {1: dict, 2: _from_version_2}
