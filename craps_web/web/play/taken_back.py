"""What to say about a roll that was taken back. The game forgets it, so the address holds it."""

import re
from collections.abc import Iterable

from ...coach.english import join_words
from ...engine.dice import ROLLS
from ...engine.money import DOLLAR, dollars
from ...engine.spots import SPOTS
from ...game.seat import Seat
from ..responses import Query

_ROLL_INDEXES = {str(roll.index) for roll in ROLLS}
#: A spot and the dollars that were added to it after the roll, such as "place:6.12".
_LATER_BET = re.compile(r"([\w:-]+)\.([0-9]{1,12})")


def query_for(seat: Seat) -> dict[str, str]:
    """Return the arguments that describe taking back this seat's last roll."""
    if seat.held_roll:
        return {"dice": str(seat.held_roll.index)}
    later = [f"{spot}.{cents // DOLLAR}" for spot, cents in seat.changes_since_the_roll()]
    return {"dice": str(seat.record.history[-1].dice), "later": ",".join(later)}


def sentence_in(query: Query) -> str | None:
    """Return the sentence for the arguments that `query_for` gave, if the address has them."""
    if (dice := query.get("dice", "")) not in _ROLL_INDEXES:
        return None
    matches = map(_LATER_BET.fullmatch, query.get("later", "").split(",")[: len(SPOTS)])
    undone = [(bet[1], int(bet[2]) * DOLLAR) for bet in matches if bet and bet[1] in SPOTS]
    text = sentence(int(dice), undone)
    return text if undone else f"{text} Enter the right roll."


def sentence(roll_index: int | None, undone: Iterable[tuple[str, int]]) -> str | None:
    """Describe a roll that was taken back, or return None if `roll_index` is None.

    `undone` has each spot that was changed after the roll, with any cents that were added.
    """
    if roll_index is None:
        return None
    roll, changes = ROLLS[roll_index], [(SPOTS[spot].label, cents) for spot, cents in undone]
    text = f"{roll.first} and {roll.second} is taken back."
    if added := [f"{label} {dollars(cents)}" for label, cents in changes if cents]:
        text += f" Down with it: {join_words(added, 'and')}."
    if others := [label for label, cents in changes if not cents]:
        text += f" Back as before: {join_words(others, 'and')}."
    return text
