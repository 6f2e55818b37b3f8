"""A strategy's results as figures, and as a sentence."""

from dataclasses import dataclass, field
from math import sqrt
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np

from ..engine.money import DOLLAR, dollars, signed_dollars
from ..strategy.model import Strategy
from .batch import SampleResults
from .exact import ExactResults
from .long_run import LongRun
from .machine import Floats, Ints
from .plan import Ending, Plan
from .stamina import Stamina

BAND_PERCENTILES = (5, 25, 50, 75, 95)
_PERCENTILES = {"p5_net": 5, "median_net": 50, "p95_net": 95}
_DECIMALS = 12
_Z_95 = NormalDist().inv_cdf(0.975)


class Figure(NamedTuple):
    """One row of the results table. `key` names it in JSON and CSV."""

    key: str
    label: str
    #: "net" and "money" are cents, "chance" and "edge" are shares of 1, "rolls" is a count.
    unit: str

    def show(self, value: float | None) -> str:
        if value is None:
            return "–"
        if self.unit == "chance":
            return format_chance(value)
        if self.unit == "rolls":
            return f"{value:,.1f}"
        if self.unit == "edge":
            return f"{value * DOLLAR:.3f}¢".replace("-", "−")
        return (signed_dollars if self.unit == "net" else dollars)(round(value))

    def exported(self, value: float | None) -> float | None:
        return value / DOLLAR if value is not None and self.unit in ("net", "money") else value


def format_chance(share: float) -> str:
    if 0 < share < 0.0005 or 0.9995 <= share < 1:
        return "under 0.1%" if share < 0.5 else "over 99.9%"
    return f"{share:.1%}"


SIMULATED = (
    Figure("mean_net", "Mean result", "net"),
    # Only exported, as a rare large win that the sample missed makes them false.
    Figure("mean_net_low", "", "net"),
    Figure("mean_net_high", "", "net"),
    Figure("sd_net", "Spread (standard deviation)", "money"),
    Figure("p5_net", "5th percentile", "net"),
    Figure("median_net", "Median", "net"),
    Figure("p95_net", "95th percentile", "net"),
    Figure("ahead_rate", "Ends ahead", "chance"),
    Figure("ran_short_rate", "Runs short", "chance"),
    Figure("mean_left_when_short", "Left after running short, mean", "money"),
    Figure("goal_rate", "Reaches the goal", "chance"),
    Figure("loss_limit_rate", "Hits the loss limit", "chance"),
    Figure("mean_drawdown", "Deepest drawdown, mean", "money"),
    Figure("max_drawdown", "Deepest drawdown, worst", "money"),
    Figure("mean_wagered", "Wagered, mean", "money"),
)
LONG_RUN = (
    Figure("exact_loss_per_100_rolls", "Loss per 100 rolls", "money"),
    Figure("exact_loss_per_dollar", "Loss per dollar wagered", "edge"),
)
_ONLY_SAMPLED = ("mean_net_", "mean_left", "mean_drawdown", "max_drawdown", "mean_wagered")
EXACT = (
    *(figure for figure in SIMULATED if not figure.key.startswith(_ONLY_SAMPLED)),
    Figure("mean_rolls", "Rolls played, mean", "rolls"),
)
DISPLAYED = (*(figure for figure in SIMULATED if figure.label), EXACT[-1])

#: By Figure.key. None where a figure does not apply.
Figures = dict[str, float | None]


@dataclass(frozen=True)
class Summary:
    strategy: Strategy
    plan: Plan
    #: Over all sessions, without the rolls that settle open bets.
    rolls_played: int
    #: SIMULATED and LONG_RUN.
    figures: Figures
    #: EXACT, unless the work was too great.
    exact: Figures | None
    #: Net results with their chances, and the chance of playing each roll: exact if they can be.
    nets: Ints
    chances: Floats
    playing: Floats
    #: (rolls, funds at each of BAND_PERCENTILES) over the first `sampled` sessions.
    bands: list[tuple[int, list[int]]]
    sampled: int
    #: The mean loss in cents: exact if it can be, and otherwise as cost.py samples it.
    cost: float
    warnings: list[str] = field(default_factory=list)
    stamina: Stamina | None = None

    @property
    def best(self) -> Figures:
        """The exact figures where there are any, and otherwise the sampled ones."""
        means = {"mean_net": -self.cost, "mean_rolls": self.mean_rolls}
        return self.figures | (self.exact or {}) | means

    @property
    def mean_rolls(self) -> float:
        return (self.exact or {}).get("mean_rolls") or self.rolls_played / self.plan.sessions

    @property
    def cost_per_roll(self) -> float:
        """Over the rolls that are played."""
        return self.cost / self.mean_rolls if self.mean_rolls else 0.0

    def cell(self, figure: Figure) -> str:
        """The best figure, with * after it if it is sampled."""
        value = self.best[figure.key]
        is_exact = value is None or figure in LONG_RUN or figure.key in (self.exact or {})
        return f"{figure.show(value)}{'' if is_exact else '*'}"

    @property
    def sentence(self) -> str:
        shown = {figure.key: figure.show(self.best[figure.key]) for figure in DISPLAYED}
        goal = f"reaches the goal in {shown['goal_rate']} of sessions, " * bool(self.plan.win_goal)
        cost = round(self.cost)
        return (
            f"{goal}{'wins' if cost < 0 else 'loses'} {dollars(abs(cost))} a session on average, "
            f"ends ahead in {shown['ahead_rate']}{'' if goal else ' of sessions'} and runs short "
            f"in {shown['ran_short_rate']} ({'exact' if self.exact else 'sampled'})."
        )

    def to_data(self) -> dict[str, Any]:
        """For export, with money in dollars."""
        return {
            "name": self.strategy.key,
            "sessions": self.plan.sessions,
            "seed": self.plan.seed,
            "rolls_played": self.rolls_played,
            **{
                figure.key: figure.exported(self.figures[figure.key])
                for figure in SIMULATED + LONG_RUN
            },
            "exact": self.exact
            and {figure.key: figure.exported(self.exact[figure.key]) for figure in EXACT},
        }


def summarize(
    strategy: Strategy,
    plan: Plan,
    results: SampleResults,
    times: list[int],
    averages: LongRun | None,
    solved: ExactResults | None = None,
    cost: float | None = None,
) -> Summary:
    """Without a `cost`, it is that of the sample's mean."""
    net = results.final - plan.bankroll
    figures = _sampled_figures(plan, results, net) | {
        "exact_loss_per_100_rolls": averages and round(100 * averages.loss),
        "exact_loss_per_dollar": averages and averages.edge and round(averages.edge, 10),
    }
    playing = results.playing / plan.sessions
    if solved:
        nets, chances = solved.nets, solved.chances
        if plan.shooters is None:
            playing = np.pad(solved.playing, (0, plan.length - len(solved.playing)))
    else:
        nets, counts = np.unique(net, return_counts=True)
        chances = counts / plan.sessions
    bands = np.percentile(results.paths, BAND_PERCENTILES, axis=1, method="inverted_cdf").T
    return Summary(
        strategy,
        plan,
        results.rolls_played,
        figures,
        solved and _exact_figures(plan, solved),
        nets,
        chances,
        playing,
        list(zip(times, bands.tolist(), strict=True)),
        results.paths.shape[1],
        -float(net.mean()) if cost is None else cost,
    )


def _sampled_figures(plan: Plan, results: SampleResults, net: Ints) -> Figures:
    mean = float(net.mean())
    spread = float(net.std(ddof=1)) if plan.sessions > 1 else None
    margin = None if spread is None else _Z_95 * spread / sqrt(plan.sessions)
    percentiles = np.percentile(net, list(_PERCENTILES.values()), method="inverted_cdf").tolist()
    endings = (np.bincount(results.ending, minlength=len(Ending)) / plan.sessions).tolist()
    left_when_short = results.final[results.ending == Ending.RAN_SHORT]
    return ending_rates(plan, endings) | {
        "mean_net": round(mean),
        "mean_net_low": None if margin is None else round(mean - margin),
        "mean_net_high": None if margin is None else round(mean + margin),
        "sd_net": None if spread is None else round(spread),
        **dict(zip(_PERCENTILES, percentiles, strict=True)),
        "ahead_rate": float((net > 0).mean()),
        "mean_left_when_short": round(left_when_short.mean()) if left_when_short.size else None,
        "mean_drawdown": round(results.drawdown.mean()),
        "max_drawdown": int(results.drawdown.max()),
        "mean_wagered": round(results.wagered / plan.sessions),
    }


def _exact_figures(plan: Plan, solved: ExactResults) -> Figures:
    """Rounded to the places that the sums' own rounding errors leave alone."""
    return ending_rates(plan, [round(rate, _DECIMALS) for rate in solved.endings]) | {
        "mean_net": round(solved.mean, 8),
        "sd_net": round(solved.sd, 8),
        **{key: solved.percentile(percent) for key, percent in _PERCENTILES.items()},
        "ahead_rate": round(float(solved.chances[solved.nets > 0].sum()), _DECIMALS),
        "mean_rolls": round(solved.mean_rolls, 9),
    }


def ending_rates(plan: Plan, endings: list[float]) -> Figures:
    return {
        "ran_short_rate": endings[Ending.RAN_SHORT],
        "goal_rate": endings[Ending.GOAL] if plan.win_goal else None,
        "loss_limit_rate": endings[Ending.LOSS_LIMIT] if plan.loss_limit else None,
    }
