"""The planner's answer: the options worth showing, and the three that it picks."""

from enum import Enum
from typing import NamedTuple

from ..engine.dice import FAIR
from ..engine.money import DOLLAR
from .candidates import Candidate
from .plan import Ending, Plan
from .screening import TripChances
from .summary import ending_rates, format_chance


class PickKind(Enum):
    """The reason that an option is picked. Each value is the pick's name in JSON."""

    SAFEST = "lasts_best"
    IN_BETWEEN = "in_between"
    BEST_CHANCE = "best_chance"


_PICK_LABELS = {
    PickKind.SAFEST: "safest",
    PickKind.IN_BETWEEN: "in between",
    PickKind.BEST_CHANCE: "best chance",
}


class Option(NamedTuple):
    """One candidate at one unit, with its chances."""

    candidate: Candidate
    unit: int
    chances: TripChances
    #: The chance of reaching the goal or, if there is no goal, of leaving ahead.
    success: float
    is_exact: bool = False
    picks: tuple[PickKind, ...] = ()

    @property
    def cost(self) -> float:
        return self.chances.cost

    @property
    def risk(self) -> float:
        """The chance of running short, or of being stopped by the loss limit if there is one."""
        return self.chances.endings[Ending.RAN_SHORT] + self.chances.endings[Ending.LOSS_LIMIT]

    @property
    def pick_label(self) -> str:
        """A heading such as "Safest", or "Safest and best chance" for an option that is both."""
        return " and ".join(_PICK_LABELS[pick] for pick in self.picks).capitalize()


class Advice(NamedTuple):
    plan: Plan
    #: The options that nothing beats, from the safest to the boldest.
    options: list[Option]
    #: The success and the risk of every option that was tried, from its most accurate estimate.
    tried: list[tuple[float, float]]

    @property
    def picks(self) -> list[Option]:
        return [option for option in self.options if option.picks]

    @property
    def ceiling(self) -> float | None:
        """The chance of the goal in a game with no house edge, which no strategy can beat.

        It is None if there is no goal, or if the dice are not fair.
        """
        plan = self.plan
        if not plan.win_goal or plan.rolls_per_seven != FAIR:
            return None
        return plan.bankroll / (plan.bankroll + plan.win_goal)

    @property
    def success_label(self) -> str:
        return "Reaches the goal" if self.plan.win_goal else "Leaves ahead"

    @property
    def risk_label(self) -> str:
        return "Is cut short" if self.plan.loss_limit else "Runs short"

    @property
    def caution(self) -> str:
        """A reminder for the player that no option beats the house."""
        if self.plan.rolls_per_seven != FAIR:
            return "On fair dice, every way of playing costs money on average."
        costs = "Every way of playing costs money on average."
        if self.ceiling is None:
            return f"{costs} A way that often leaves you ahead loses more when it does lose."
        if round(self.ceiling, 3) == 1:
            return f"{costs} A goal this small is nearly certain, but missing it costs a lot."
        return (
            f"{costs} No system lets you leave with your goal more than "
            f"{format_chance(self.ceiling)} of the time. That is your money divided by "
            "your money plus the goal."
        )

    def to_data(self) -> list[dict[str, object]]:
        """Return the options for export, with money in dollars."""
        return [
            {
                "name": option.candidate.strategy.key,
                "text": option.candidate.strategy.text,
                "unit": option.unit // DOLLAR,
                "picks": [pick.value for pick in option.picks],
                **ending_rates(self.plan, [round(rate, 12) for rate in option.chances.endings]),
                "ahead_rate": round(option.chances.ahead, 12),
                "mean_net": round(-option.cost) / DOLLAR,
                "is_exact": option.is_exact,
                "seed": self.plan.seed,
            }
            for option in self.options
        ]
