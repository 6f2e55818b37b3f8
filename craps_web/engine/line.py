"""The pass-line rule. Every game, bet, score and simulation is decided here."""

from enum import Enum

from .errors import RuleError

POINTS = (4, 5, 6, 8, 9, 10)
CRAPLESS_POINTS = (2, 3, *POINTS, 11, 12)


class Verdict(Enum):
    """What a roll means to the pass line."""

    NATURAL = "natural"
    CRAPS = "craps"
    POINT_SET = "point set"
    NO_CHANGE = "no change"
    POINT_MADE = "point made"
    SEVEN_OUT = "seven out"

    def __init__(self, name: str) -> None:
        self.won = name in ("natural", "point made")
        self.lost = name in ("craps", "seven out")
        self.ends_round = self.won or self.lost


def check_point(point: int | None, crapless: bool) -> None:
    if point is not None and decide(None, point, crapless)[1] != point:
        raise RuleError(f"{point} cannot be the point at this table.")


def decide(point: int | None, total: int, crapless: bool = False) -> tuple[Verdict, int | None]:
    """The verdict on `total`, and the point after it. A point of None is the come-out."""
    if point is None:
        if total in (CRAPLESS_POINTS if crapless else POINTS):
            return Verdict.POINT_SET, total
        return (Verdict.NATURAL if total in (7, 11) else Verdict.CRAPS), None
    if total == point:
        return Verdict.POINT_MADE, None
    if total == 7:
        return Verdict.SEVEN_OUT, None
    return Verdict.NO_CHANGE, point
