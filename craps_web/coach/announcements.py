"""What a screen reader says after a roll. It must make sense without the felt."""

from functools import lru_cache

from ..engine.money import dollars
from ..engine.settle import Fate, Result
from ..engine.spots import SPOTS
from ..engine.table import Outcome
from .calls import stickman


def roll_in_words(outcome: Outcome) -> str:
    """Return text such as "3 and 5. Easy eight. The point is 4. Place 8 wins $14."."""
    roll = outcome.roll
    call = stickman(outcome.verdict, roll, outcome.point)
    return " ".join([f"{roll.first} and {roll.second}.", call, *map(_in_words, outcome.results)])


@lru_cache(maxsize=1024)
def _in_words(result: Result) -> str:
    label = SPOTS[result.bet.spot].label
    match result.fate:
        case Fate.WON:
            return f"{label} wins {dollars(result.net)}."
        case Fate.LOST if result.commission:
            return f"{label} loses {dollars(-result.net)}, with its commission."
        case Fate.LOST:
            return f"{label} loses {dollars(-result.net)}."
        case Fate.PUSHED | Fate.RETURNED:
            return f"{label} comes back, {dollars(result.bet.stake)}."
        case Fate.OFF:
            return f"{label} was off."
        case Fate.MOVED:
            assert result.remains
            return f"{label} moves to the {SPOTS[result.remains.spot].number}."
        case Fate.MARKED:
            return f"{label} has {result.why}."
