"""Turns a strategy's results into the figures that the lab shows and exports."""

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
    """The description of one row of the results table. `key` is its name in JSON and CSV."""

    key: str
    label: str
    #: One of "net" (signed cents), "money" (cents), "chance" or "edge" (fractions of 1), or
    #: "rolls".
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
        if self.unit == "net":
            return signed_dollars(round(value))
        return dollars(round(value))

    def exported(self, value: float | None) -> float | None:
        """Return the value for JSON or CSV, where money is in dollars."""
        return value / DOLLAR if value is not None and self.unit in ("net", "money") else value


def format_chance(share: float) -> str:
    """Return a percentage such as "42.3%", never rounding an uncertain event to 0% or 100%."""
    if 0 < share < 0.0005 or 0.9995 <= share < 1:
        return "under 0.1%" if share < 0.5 else "over 99.9%"
    return f"{share:.1%}"


SIMULATED = (
    Figure("mean_net", "Mean result", "net"),
    # The confidence interval is exported but not shown, because it is misleading when the sample
    # missed a rare large win.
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

#: Values by `Figure.key`. A value is None if the figure does not apply.
Figures = dict[str, float | None]


@dataclass(frozen=True)
class Summary:
    """Everything that a run found out about one strategy."""

    strategy: Strategy
    plan: Plan
    #: The rolls of all sessions, not counting those that only settle open bets.
    rolls_played: int
    #: The values of the SIMULATED and LONG_RUN figures.
    figures: Figures
    #: The values of the EXACT figures, or None if solving was too much work.
    exact: Figures | None
    #: The possible net results, the chance of each, and the chance that each roll is played. These
    #: are exact where possible.
    nets: Ints
    chances: Floats
    playing: Floats
    #: For each checkpoint, the number of rolls and the funds at each of BAND_PERCENTILES. These
    #: come from the first `sampled` sessions.
    bands: list[tuple[int, list[int]]]
    sampled: int
    #: The mean loss in cents. It is exact where possible, and otherwise estimated by cost.py.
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
        exact_rolls = self.exact["mean_rolls"] if self.exact else None
        return exact_rolls or self.rolls_played / self.plan.sessions

    @property
    def cost_per_roll(self) -> float:
        """The mean loss in cents, divided by the mean number of rolls really played."""
        return self.cost / self.mean_rolls if self.mean_rolls else 0.0

    def cell(self, figure: Figure) -> str:
        """Return the best value as text, followed by * if it is sampled."""
        value = self.best[figure.key]
        is_exact = value is None or figure in LONG_RUN or figure.key in (self.exact or {})
        return f"{figure.show(value)}{'' if is_exact else '*'}"

    @property
    def sentence(self) -> str:
        """The main figures, as the rest of a sentence that starts with the strategy's name."""
        text = {figure.key: figure.show(self.best[figure.key]) for figure in DISPLAYED}
        cost = round(self.cost)
        average = f"{'wins' if cost < 0 else 'loses'} {dollars(abs(cost))} a session on average"
        ahead = f"ends ahead in {text['ahead_rate']}"
        if self.plan.win_goal:
            start = f"reaches the goal in {text['goal_rate']} of sessions, {average}, {ahead}"
        else:
            start = f"{average}, {ahead} of sessions"
        method = "exact" if self.exact else "sampled"
        return f"{start} and runs short in {text['ran_short_rate']} ({method})."

    def to_data(self) -> dict[str, Any]:
        """Return the figures for export, with money in dollars."""
        return {
            "name": self.strategy.key,
            "sessions": self.plan.sessions,
            "seed": self.plan.seed,
            "rolls_played": self.rolls_played,
            **_exported(SIMULATED + LONG_RUN, self.figures),
            "exact": _exported(EXACT, self.exact) if self.exact else None,
        }


def _exported(figures: tuple[Figure, ...], values: Figures) -> Figures:
    return {figure.key: figure.exported(values[figure.key]) for figure in figures}


def summarize(
    strategy: Strategy,
    plan: Plan,
    results: SampleResults,
    times: list[int],
    averages: LongRun | None,
    solved: ExactResults | None = None,
    cost: float | None = None,
) -> Summary:
    """Combine the sampled, long-run and exact results into one summary.

    `times` holds the roll count of each row of `results.paths`. If `cost` is not given, the
    sample's mean loss is used.
    """
    net = results.final - plan.bankroll
    edge = averages.edge if averages else None
    figures = _sampled_figures(plan, results, net) | {
        "exact_loss_per_100_rolls": round(100 * averages.loss) if averages else None,
        "exact_loss_per_dollar": None if edge is None else round(edge, 10),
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
        _exact_figures(plan, solved) if solved else None,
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
    """Return the exact figures, rounded to hide the floating-point error of the solver."""
    return ending_rates(plan, [round(rate, _DECIMALS) for rate in solved.endings]) | {
        "mean_net": round(solved.mean, 8),
        "sd_net": round(solved.sd, 8),
        **{key: solved.percentile(percent) for key, percent in _PERCENTILES.items()},
        "ahead_rate": round(float(solved.chances[solved.nets > 0].sum()), _DECIMALS),
        "mean_rolls": round(solved.mean_rolls, 9),
    }


def ending_rates(plan: Plan, endings: list[float]) -> Figures:
    """Name the chances in `endings`, which is indexed by `Ending`, as the exports do."""
    return {
        "ran_short_rate": endings[Ending.RAN_SHORT],
        "goal_rate": endings[Ending.GOAL] if plan.win_goal else None,
        "loss_limit_rate": endings[Ending.LOSS_LIMIT] if plan.loss_limit else None,
    }
