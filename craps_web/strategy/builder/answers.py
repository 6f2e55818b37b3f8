"""What a player tells the builder, and the choices and limits of its form."""

from enum import StrEnum
from typing import NamedTuple

from ...engine.spots import SPOTS, Kind
from ..amounts import MAX_ODDS, SCALE, Amount
from ..steps import HitSteps
from .records import PointTest

#: The most groups of numbers, and the most groups of other bets.
MAX_GROUPS = 6
MAX_HIT_STEPS = 12
#: There are six numbers for come bets to reach, and the come box.
MAX_COME_BETS = 7
MAX_STEPS_BACK = 2
ODDS_MULTIPLES = (*(Amount(multiple=n * SCALE) for n in (1, 2, 3, 4, 5, 6, 10, 20, 100)), MAX_ODDS)

_OTHER_KINDS = (Kind.ONE_ROLL, Kind.HARD, Kind.SIDE, Kind.BIG)
#: The families of spot in a group of numbers, and the spots of a group of other bets.
NUMBER_FAMILIES = ("place", "buy", "lay")
OTHER_SPOTS = tuple(
    dict.fromkeys(["field", *(name for name, spot in SPOTS.items() if spot.kind in _OTHER_KINDS)])
)


class ShooterCount(StrEnum):
    """The things that are counted afresh for each shooter."""

    HITS = "hits"
    ROLLS = "rolls"
    POINTS = "points"


class Moment(NamedTuple):
    """A moment in a shooter's hand, such as "after 3 hits"."""

    after: int
    measure: ShooterCount


class Timing(NamedTuple):
    """When a group of bets is on the table, and when it works."""

    #: PointTest.ON or PointTest.OFF, or None if the point makes no difference.
    point: PointTest | None = None
    skips_the_point: bool = False
    works_on_come_out: bool = False
    start: Moment | None = None
    end: Moment | None = None
    #: Whether the bets go off at `end`. Otherwise they come down.
    goes_off: bool = False


class Progression(NamedTuple):
    """How a bet is raised while it keeps winning, or while it keeps losing."""

    is_after_win: bool
    #: The stakes that follow the first one.
    later_stakes: tuple[Amount, ...]
    #: Whether the first stake follows the last. Otherwise the last one is kept.
    starts_again: bool = False
    #: How far the bet goes back when the streak ends. With 0, it goes back to the first stake.
    steps_back: int = 0


class LineAnswer(NamedTuple):
    #: "pass" or "dont_pass".
    spot: str
    amount: Amount
    odds: Amount | None = None
    progression: Progression | None = None


class ComeAnswer(NamedTuple):
    #: "come" or "dont_come".
    spot: str
    amount: Amount
    #: The most bets that are up at once.
    at_once: int = MAX_COME_BETS
    odds: Amount | None = None
    odds_work_on_come_out: bool = False
    start: Moment | None = None


class BetGroup(NamedTuple):
    """Some spots that are bet alike."""

    spots: tuple[str, ...]
    #: The stake on each spot, or the total if `group` names a group such as "inside".
    amount: Amount
    group: str = ""
    timing: Timing = Timing()
    #: Place and buy bets can have steps, and the other bets can have a progression.
    steps: HitSteps | None = None
    progression: Progression | None = None


class Answers(NamedTuple):
    name: str = ""
    about: str = ""
    line: LineAnswer | None = None
    come: ComeAnswer | None = None
    numbers: tuple[BetGroup, ...] = ()
    others: tuple[BetGroup, ...] = ()

    @property
    def groups(self) -> tuple[BetGroup, ...]:
        return self.numbers + self.others
