"""Convert the parse tree of a `when` line's event, such as "pass wins", to a RollEvent."""

from lark import Token

from ..engine.dice import FACES, TOTALS, Roll
from ..engine.line import Verdict
from ..errors import Refusal
from . import phrases
from .grammar import quote
from .model import RollEvent
from .phrases import Node

_VERDICTS = {"made": Verdict.POINT_MADE, "set": Verdict.POINT_SET, "seven-out": Verdict.SEVEN_OUT}
_HARDWAYS = (4, 6, 8, 10)


def event(tree: Node) -> RollEvent:
    *subject, verb = tree.children
    if verb == "any":
        return RollEvent(totals=tuple(TOTALS))
    if not subject:
        return RollEvent(verdict=_VERDICTS[verb])
    each, spot_list = subject
    if verb.type != "ROLLS":
        spots = phrases.with_traveled(phrases.spots(spot_list.children))
        return RollEvent(spots=spots, is_win=verb.type == "WINS", is_each=bool(each))
    if each:
        raise Refusal("“each” is for bets that win or lose. A roll happens once, so leave it out.")
    return _dice_event(spot_list.children)


def _dice_event(parts: list[Node]) -> RollEvent:
    """Convert the list before "rolls", such as "2, 3", "hard 6, 8" or "1-6"."""
    totals = []
    faces = []
    is_hard = False
    for part in phrases.checked_list(parts):
        first, last = part.children[0], part.children[-1]
        # In "hard 6, 8", the word "hard" also applies to the bare numbers that follow it.
        is_hard = first == "hard" or (is_hard and first.type == "N")
        if is_hard:
            (total,) = phrases.totals([last], _HARDWAYS, "a hardway")
            faces.append(Roll(total // 2, total // 2))
        elif last.type == "FACES":
            faces.append(_roll(last))
        else:
            totals.append(part)
    return RollEvent(totals=phrases.dice_totals(totals), faces=tuple(dict.fromkeys(faces)))


def _roll(word: Token) -> Roll:
    low, high = sorted(map(int, word.split("-")))
    if low not in FACES or high not in FACES:
        raise Refusal(f"{quote(word)} is not a roll: a die shows 1 to 6.")
    return Roll(low, high)
