"""An option of the planner, which is a strategy at one unit, and how two options compare."""

from enum import Enum
from typing import NamedTuple

from ..engine.money import DOLLAR
from .candidates import Candidate
from .plan import Ending
from .screening import TripChances

#: One percentage point. Options are compared in points.
POINT = 0.01
#: When the aim is money, this share of it counts as one point.
_POINT_OF_MONEY = 0.03
#: A sample cannot measure a chance of missing the goal that is smaller than this.
_SMALLEST_MISS_RATE = 1e-4


class PickKind(Enum):
    """The reason that an option is picked. Each value is the pick's name in JSON."""

    LONGEST_PLAY = "longest_play"
    SAFEST = "lasts_best"
    IN_BETWEEN = "in_between"
    BOLDEST = "best_chance"


class Option(NamedTuple):
    """One candidate at one unit, with its chances."""

    candidate: Candidate
    unit: int
    chances: TripChances
    #: The plan's goal in cents, or None.
    goal: int | None
    is_exact: bool = False
    picks: tuple[PickKind, ...] = ()

    @property
    def key(self) -> tuple[str, int]:
        return self.candidate.key, self.unit

    @property
    def has_goal(self) -> bool:
        return bool(self.goal)

    @property
    def cost(self) -> float:
        return self.chances.cost

    @property
    def aim(self) -> float:
        """The chance of the goal or, if there is no goal, the cents won on a good trip."""
        return self.chances.endings[Ending.GOAL] if self.has_goal else self.chances.p95_net

    @property
    def risk(self) -> float:
        """The chance of running short, or of being stopped by the loss limit if there is one."""
        return self.chances.endings[Ending.RAN_SHORT] + self.chances.endings[Ending.LOSS_LIMIT]

    @property
    def bad_loss(self) -> float:
        """The cents lost on a bad trip or, with a goal, on the average trip that misses it.

        The second is a lower bound, because it takes every other trip to win exactly the goal.
        """
        if not self.goal:
            return -self.chances.p5_net
        return (self.cost + self.aim * self.goal) / max(1 - self.aim, _SMALLEST_MISS_RATE)

    @property
    def usual_rolls(self) -> float:
        """The number of rolls that both the mean trip and the median trip reach."""
        return min(self.chances.mean_rolls, self.chances.median_rolls)

    def aim_lead(self, other: "Option") -> float:
        """Return the points by which this option's aim is better than the other's."""
        if self.has_goal:
            return (self.aim - other.aim) / POINT
        size = max(abs(self.aim), abs(other.aim), DOLLAR)
        return (self.aim - other.aim) / size / _POINT_OF_MONEY

    def risk_lead(self, other: "Option") -> float:
        """Return the points by which this option's risk is lower than the other's."""
        return (other.risk - self.risk) / POINT

    def beats(self, other: "Option", aim_points: float, risk_points: float) -> bool:
        """Return whether this option is better by these margins on both its aim and its risk."""
        return self.risk_lead(other) >= risk_points and self.aim_lead(other) > aim_points
