"""What went with a roll that was taken back. The game has forgotten it, so it rides the address."""

import re

from ...coach.calls import either
from ...engine.dice import ROLLS
from ...engine.money import DOLLAR, dollars
from ...engine.spots import SPOTS
from ...game.seat import Seat, spots_changed
from .answers import Told

_ROLLS = {str(roll.index): roll for roll in ROLLS}
_LATER = re.compile(r"([\w:-]+)\.([0-9]{1,12})")


def address(was: Seat) -> dict[str, str | None]:
    """The arguments that tell of taking back this seat's last roll."""
    if was.held_roll:
        return {"dice": str(was.held_roll.index)}
    left, now = was.as_left(), was.table
    touched = spots_changed(left, now)
    later = [f"{spot}.{max(now.stake(spot) - left.stake(spot), 0) // DOLLAR}" for spot in touched]
    return {"dice": str(was.record.history[-1].dice), "later": ",".join(later) or None}


def sentence(arguments: Told) -> str | None:
    roll = _ROLLS.get(arguments.get("dice", ""))
    if roll is None:
        return None
    parts = arguments.get("later", "").split(",")[: len(SPOTS)]
    found = [match for match in map(_LATER.fullmatch, parts) if match and match[1] in SPOTS]
    later = [(SPOTS[match[1]].label, int(match[2]) * DOLLAR) for match in found]
    told = f"{roll.first} and {roll.second} is taken back."
    if added := [f"{label} {dollars(cents)}" for label, cents in later if cents]:
        told += f" Down with it: {either(added, 'and')}."
    if others := [label for label, cents in later if not cents]:
        told += f" Back as before: {either(others, 'and')}."
    return told if later else f"{told} Enter the right roll."
