"""The planner's answer, and the words in which the page and the command give it."""

from fractions import Fraction
from typing import NamedTuple

from ..coach.english import join_words
from ..engine.dice import FAIR
from ..engine.money import DOLLAR, dollars, round_down, signed_dollars
from .candidates import FLAT_BETS
from .options import POINT, Option, PickKind
from .picks import MOST_OF_THE_TRIP, RARE_SUCCESS
from .plan import Plan
from .summary import ending_rates, format_chance
from .wording import duration

#: A pick that plays fewer hours than this on average is "over in minutes".
_OVER_IN_MINUTES = 0.5
_NEARLY_ZERO = 1e-9


class Advice(NamedTuple):
    plan: Plan
    #: The number of rolls an hour.
    pace: int
    picks: list[Option]
    #: The picks and the other options that nothing beats, from the safest to the boldest.
    options: list[Option]
    #: Every option that was tried, with its most accurate estimate.
    tried: list[Option]
    #: The same picks on other dice, by rolls per seven. It is empty if the plan's dice are fair.
    on_other_dice: dict[Fraction, list[Option]]

    @property
    def money_at_stake(self) -> int:
        """The most that the trip can lose, in cents."""
        plan = self.plan
        return min(plan.bankroll, plan.days * (plan.loss_limit or plan.bankroll))

    @property
    def ceiling(self) -> float | None:
        """The chance of the goal in a game with no house edge, which no strategy can beat.

        It is None if there is no goal, or if the dice are not fair.
        """
        plan = self.plan
        if not plan.win_goal or plan.rolls_per_seven != FAIR:
            return None
        return self.money_at_stake / (self.money_at_stake + plan.win_goal)

    @property
    def outing(self) -> str:
        """The player's word for all the days of the plan."""
        return "trip" if self.plan.days > 1 else "night"

    @property
    def aim_label(self) -> str:
        return "Reaches the goal" if self.plan.win_goal else f"A good {self.outing}"

    @property
    def risk_label(self) -> str:
        return "Is cut short" if self.plan.loss_limit else "Runs short"

    def aim_text(self, option: Option) -> str:
        return format_chance(option.aim) if option.has_goal else signed_dollars(int(option.aim))

    def risk_text(self, option: Option) -> str:
        """Return the risk as a percentage. A sample cannot show that a risk is exactly zero."""
        return format_chance(option.risk if option.is_exact else max(option.risk, _NEARLY_ZERO))

    def cost_text(self, option: Option) -> str:
        """Return the mean loss or win without a sign. A sampled figure is not shown to the cent."""
        if option.is_exact:
            return dollars(round(abs(option.cost)))
        return f"about {dollars(round(abs(option.cost) / DOLLAR) * DOLLAR)}"

    def result_text(self, option: Option) -> str:
        """Return the mean result with its sign. A sampled figure is not shown to the cent."""
        step = 1 if option.is_exact else DOLLAR
        return signed_dollars(round(-option.cost / step) * step)

    def time_text(self, option: Option) -> str:
        """Return the mean time at the table, such as "55 minutes"."""
        return duration(option.chances.mean_rolls / self.pace)

    @property
    def time_asked_for(self) -> str:
        return duration(self.plan.length / self.pace)

    def label(self, pick: Option) -> str:
        """Return a heading such as "Safest", or "Safest and best chance" for a pick of both."""
        labels = {
            PickKind.LONGEST_PLAY: "longest play",
            PickKind.SAFEST: "safest",
            PickKind.IN_BETWEEN: "in between",
            PickKind.BOLDEST: "best chance" if pick.has_goal else "biggest wins",
        }
        return " and ".join(labels[kind] for kind in pick.picks).capitalize()

    def lasts(self, option: Option) -> bool:
        """Return whether the option usually lasts most of the time that was asked for."""
        return option.usual_rolls > MOST_OF_THE_TRIP * self.plan.length

    def catch(self, pick: Option) -> str:
        """Return what a player would regret not knowing about this pick."""
        sentences = []
        if not self.lasts(pick):
            if pick.chances.mean_rolls < _OVER_IN_MINUTES * self.pace:
                sentences.append("It is usually over in minutes.")
            else:
                sentences.append("It often ends before half of your time is up.")
            if any(self.lasts(other) and 0 < pick.cost < other.cost for other in self.picks):
                sentences.append("That is why it looks cheap.")
        if pick.has_goal and pick.aim < RARE_SUCCESS:
            how_often = "almost never" if pick.aim < POINT else "seldom"
            sentences.append(f"It {how_often} reaches your goal.")
        if pick.has_goal and pick.chances.p5_net > 0 and pick.bad_loss > 0:
            # The figure for a bad trip hides a loss that is rarer than 1 in 20.
            loss = dollars(round_down(int(float(f"{pick.bad_loss:.2g}")), DOLLAR))
            sentences.append(f"A miss is rare, but it loses about {loss} on average.")
        if not (sentences and pick.candidate.key in FLAT_BETS):
            sentences.append(pick.candidate.catch)
        return " ".join(sentences)

    def same_pick_on_other_dice(self, pick: Option) -> dict[Fraction, Option]:
        return {
            rolls_per_seven: next(option for option in options if option.key == pick.key)
            for rolls_per_seven, options in self.on_other_dice.items()
        }

    @property
    def verdict(self) -> str:
        """The answer in two or three sentences."""
        first, last = self.picks[0], self.picks[-1]
        span = f"is {self.aim_text(first)}"
        if first is not last:
            span = f"runs from {self.aim_text(first)} to {self.aim_text(last)}"
        if self.plan.win_goal and not round(last.aim, 3):
            sentences = [
                f"A win of {dollars(self.plan.win_goal)} is out of reach. Try a smaller goal."
            ]
        elif self.plan.win_goal:
            sentences = [f"Your chance of winning {dollars(self.plan.win_goal)} {span}."]
        else:
            sentences = [f"A good {self.outing}, the best 1 in 20, {span}."]
        if first is not last:
            sentences.append(self._price_of_boldness(first, last))
        if not any(map(self.lasts, self.picks)):
            longest = max(self.tried, key=lambda option: option.chances.mean_rolls)
            sentences.append(
                f"No way to play usually lasts most of your {self.time_asked_for}. The longest is "
                f"{longest.candidate.strategy.name} at {dollars(longest.unit)}, which averages "
                f"about {self.time_text(longest)}."
            )
        return " ".join(sentences)

    def _price_of_boldness(self, safest: Option, boldest: Option) -> str:
        prices = []
        if safest.risk_lead(boldest) > 1:
            ending = "being cut short" if self.plan.loss_limit else "running short"
            prices.append(f"more risk of {ending}")
        if boldest.chances.mean_rolls < MOST_OF_THE_TRIP * safest.chances.mean_rolls:
            prices.append("less time at the table")
        if not boldest.has_goal or not prices:
            prices.append("a larger loss when it goes badly")
        gain = "A better chance" if boldest.has_goal else "A bigger win"
        return f"{gain} comes with {join_words(prices, 'and')}."

    @property
    def caution(self) -> str:
        """A reminder for the player that no option beats the house."""
        if self.plan.rolls_per_seven != FAIR:
            return "On fair dice, every way of playing costs money on average."
        costs = "Every way of playing costs money on average."
        if self.ceiling is None:
            return f"{costs} Raising your bets to win back a loss does not change that."
        if round(self.ceiling, 3) == 1:
            return f"{costs} A goal this small is nearly certain, but missing it costs a lot."
        return (
            f"{costs} No system lets you leave with your goal more than "
            f"{format_chance(self.ceiling)} of the time. That is the "
            f"{dollars(self.money_at_stake)} you could lose, divided by that plus the goal."
        )

    def to_data(self) -> list[dict[str, object]]:
        """Return the options for export, with money in dollars."""
        return [
            {
                "name": option.candidate.strategy.key,
                "text": option.candidate.strategy.text,
                "unit": option.unit // DOLLAR,
                "picks": [pick.value for pick in option.picks],
                **self._figures(option),
                "on_fair_dice": self._figures_on_fair_dice(option),
                "seed": self.plan.seed,
            }
            for option in self.options
        ]

    def _figures(self, option: Option) -> dict[str, object]:
        chances = option.chances
        return {
            **ending_rates(self.plan, [round(rate, 12) for rate in chances.endings]),
            "ahead_rate": round(chances.ahead, 12),
            "mean_net": round(-option.cost) / DOLLAR,
            "p5_net": chances.p5_net / DOLLAR,
            "median_net": chances.median_net / DOLLAR,
            "p95_net": chances.p95_net / DOLLAR,
            "mean_hours": round(chances.mean_rolls / self.pace, 4),
            "is_exact": option.is_exact,
        }

    def _figures_on_fair_dice(self, option: Option) -> dict[str, object] | None:
        if not (option.picks and self.on_other_dice):
            return None
        return self._figures(self.same_pick_on_other_dice(option)[FAIR])
