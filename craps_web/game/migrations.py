"""For each earlier version of a stored game, the step that makes its data that of the next."""

from collections.abc import Callable
from typing import Any

Stored = dict[str, Any]

_WAS = "was_"


def _from_version_2(data: Stored) -> Stored:
    """Its dice named the game, even typed ones, and `was_` keys held the game one roll back."""
    new = {key: value for key, value in data.items() if not key.startswith(_WAS)}
    new["id"], kept = data["dice"][0], data["dice"][3]
    if new.pop("own_dice", False):
        new["dice"], kept = None, len(data.get("log", ""))
    # The point that the kept rolls began on, as far back as the history tells.
    points = [*(data["history"][1] if data["history"] else ()), data["table"][1]]
    new["first_point"] = (points[-1 - kept] or None) if kept < len(points) else None
    if _WAS + "state" in data and "shooters" in data:
        was = data | {key[len(_WAS) :]: data[key] for key in data if key.startswith(_WAS)}
        stayed = data["before"][4][0]
        withdrawn = [bet for bet in zip(*was["table"][4], strict=True) if bet[0] not in stayed]
        new["past"] = [
            [
                was["before"],
                was["undo"],
                was["state"][1],
                *was["counts"][3:5],
                [column[-1] for column in was["shooters"][1:]],
                [[spot for spot, _ in withdrawn], [stake for _, stake in withdrawn]],
            ]
        ]
        new["past_memory"] = [was.get("memory")]
    return new


MIGRATIONS: dict[int, Callable[[Stored], Stored]] = {1: dict, 2: _from_version_2}
