"""The pass line rule, which every game, bet, score and simulation uses to decide a roll."""

from enum import Enum

from .errors import RuleError

POINTS = (4, 5, 6, 8, 9, 10)
CRAPLESS_POINTS = (2, 3, *POINTS, 11, 12)


class Verdict(Enum):
    """What a roll means to the pass line."""

    #: A come-out roll that wins at once.
    NATURAL = "natural"
    #: A come-out roll that loses at once.
    CRAPS = "craps"
    POINT_SET = "point set"
    NO_CHANGE = "no change"
    POINT_MADE = "point made"
    #: A 7 that rolls before the point. The pass line loses, and a new shooter takes the dice.
    SEVEN_OUT = "seven out"

    def __init__(self, name: str) -> None:
        # These are plain attributes rather than properties, because every roll reads them.
        self.won = name in ("natural", "point made")
        self.lost = name in ("craps", "seven out")
        self.ends_round = self.won or self.lost


def check_point(point: int | None, crapless: bool) -> None:
    """Raise RuleError unless `point` is None or a total that can be the point."""
    if point is not None and decide(None, point, crapless)[1] != point:
        raise RuleError(f"{point} cannot be the point at this table.")


def decide(point: int | None, total: int, crapless: bool = False) -> tuple[Verdict, int | None]:
    """Return what a roll of `total` means to the pass line, and the point after that roll.

    `point` is the point before the roll. A point of None means that the roll is a come-out.
    """
    if point is None:
        if total in (CRAPLESS_POINTS if crapless else POINTS):
            return Verdict.POINT_SET, total
        return (Verdict.NATURAL if total in (7, 11) else Verdict.CRAPS), None
    if total == point:
        return Verdict.POINT_MADE, None
    if total == 7:
        return Verdict.SEVEN_OUT, None
    return Verdict.NO_CHANGE, point
