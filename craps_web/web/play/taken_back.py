"""What went with a roll that was taken back. The game has forgotten it, so it rides the address."""

import re
from collections.abc import Iterable

from ...coach.calls import either
from ...engine.dice import ROLLS
from ...engine.money import DOLLAR, dollars
from ...engine.spots import SPOTS
from ...game.seat import Seat
from ..responses import Query

_ROLLS = {str(roll.index) for roll in ROLLS}
_LATER = re.compile(r"([\w:-]+)\.([0-9]{1,12})")


def address(was: Seat) -> dict[str, str | None]:
    """The arguments that tell of taking back this seat's last roll."""
    if was.held_roll:
        return {"dice": str(was.held_roll.index)}
    later = [f"{spot}.{cents // DOLLAR}" for spot, cents in was.changes_since_the_roll()]
    return {"dice": str(was.record.history[-1].dice), "later": ",".join(later) or None}


def sentence(arguments: Query) -> str | None:
    if (dice := arguments.get("dice", "")) not in _ROLLS:
        return None
    parts = arguments.get("later", "").split(",")[: len(SPOTS)]
    found = [match for match in map(_LATER.fullmatch, parts) if match and match[1] in SPOTS]
    told = words(int(dice), [(match[1], int(match[2]) * DOLLAR) for match in found])
    return told if found else f"{told} Enter the right roll."


def words(dice: int | None, undone: Iterable[tuple[str, int]]) -> str | None:
    if dice is None:
        return None
    roll, later = ROLLS[dice], [(SPOTS[spot].label, cents) for spot, cents in undone]
    told = f"{roll.first} and {roll.second} is taken back."
    if added := [f"{label} {dollars(cents)}" for label, cents in later if cents]:
        told += f" Down with it: {either(added, 'and')}."
    if others := [label for label, cents in later if not cents]:
        told += f" Back as before: {either(others, 'and')}."
    return told
