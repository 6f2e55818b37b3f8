"""A strategy's results as figures, as a sentence, and as JSON or CSV."""

import csv
import io
import json
from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from ..engine.money import DOLLAR, dollars, signed_dollars
from .batch import Results
from .exact import LongRun
from .session import Ending, Plan
from .tabulate import Ints

BAND_PERCENTILES = (5, 25, 50, 75, 95)
_Z_95 = NormalDist().inv_cdf(0.975)


class Figure(NamedTuple):
    """One row of the results table. `key` names it in JSON and CSV."""

    key: str
    label: str
    #: "net" and "money" are cents, "chance" and "edge" are shares of 1.
    unit: str

    def show(self, value: float | None) -> str:
        if value is None:
            return "–"
        if self.unit == "chance":
            return "under 0.1%" if 0 < value < 0.0005 else f"{value:.1%}"
        if self.unit == "edge":
            return f"{value * DOLLAR:.3f}¢"
        return signed_dollars(int(value)) if self.unit == "net" else dollars(int(value))


SIMULATED = (
    Figure("mean_net", "Mean result", "net"),
    Figure("mean_net_low", "95% interval, low", "net"),
    Figure("mean_net_high", "95% interval, high", "net"),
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
EXACT = (
    Figure("exact_loss_per_100_rolls", "Loss per 100 rolls", "money"),
    Figure("exact_loss_per_dollar", "Loss per dollar wagered", "edge"),
)


@dataclass(frozen=True)
class Summary:
    name: str
    plan: Plan
    #: Over all sessions, without the rolls that settle open bets.
    rolls_played: int
    #: By Figure.key. None where a figure does not apply.
    figures: dict[str, float | None]
    finals: Ints
    #: (rolls, funds at each of BAND_PERCENTILES) over the first `sampled` sessions.
    bands: list[tuple[int, list[int]]]
    sampled: int

    @property
    def sentence(self) -> str:
        shown = {figure.key: figure.show(self.figures[figure.key]) for figure in SIMULATED}
        mean = int(self.figures["mean_net"] or 0)
        short = "never ran short"
        if self.figures["ran_short_rate"]:
            left = shown["mean_left_when_short"]
            short = f"ran short in {shown['ran_short_rate']}, with {left} left on average"
        return (
            f"{'won' if mean > 0 else 'lost'} {dollars(abs(mean))} a session on average, "
            f"ended ahead in {shown['ahead_rate']} of sessions and {short}."
        )

    def to_data(self) -> dict[str, object]:
        """For export, with money in dollars."""
        data: dict[str, object] = {"name": self.name, "sessions": self.plan.sessions}
        data |= {"seed": self.plan.seed, "rolls_played": self.rolls_played}
        for key, _, unit in SIMULATED + EXACT:
            value = self.figures[key]
            data[key] = value / DOLLAR if value is not None and unit in ("net", "money") else value
        return data


def summarise(name: str, plan: Plan, results: Results, times: list[int], exact: LongRun) -> Summary:
    net = results.final - plan.bankroll
    mean = float(net.mean())
    spread = float(net.std(ddof=1)) if plan.sessions > 1 else None
    margin = None if spread is None else _Z_95 * spread / sqrt(plan.sessions)
    low, median, high = np.percentile(net, (5, 50, 95), method="inverted_cdf").tolist()
    endings = (np.bincount(results.ending, minlength=len(Ending)) / plan.sessions).tolist()
    left = results.final[results.ending == Ending.RAN_SHORT]
    figures: dict[str, float | None] = {
        "mean_net": round(mean),
        "mean_net_low": None if margin is None else round(mean - margin),
        "mean_net_high": None if margin is None else round(mean + margin),
        "sd_net": None if spread is None else round(spread),
        "p5_net": low,
        "median_net": median,
        "p95_net": high,
        "ahead_rate": float((net > 0).mean()),
        "ran_short_rate": endings[Ending.RAN_SHORT],
        "mean_left_when_short": round(left.mean()) if left.size else None,
        "goal_rate": endings[Ending.GOAL] if plan.win_goal else None,
        "loss_limit_rate": endings[Ending.LOSS_LIMIT] if plan.loss_limit else None,
        "mean_drawdown": round(results.drawdown.mean()),
        "max_drawdown": int(results.drawdown.max()),
        "mean_wagered": round(results.wagered / plan.sessions),
        "exact_loss_per_100_rolls": round(100 * exact.loss),
        "exact_loss_per_dollar": round(exact.edge, 10),
    }
    bands = np.percentile(results.paths, BAND_PERCENTILES, axis=1, method="inverted_cdf").T
    timed = list(zip(times, bands.tolist(), strict=True))
    return Summary(
        name, plan, results.rolls_played, figures, results.final, timed, results.paths.shape[1]
    )


def as_json(summaries: Sequence[Summary]) -> str:
    return json.dumps([summary.to_data() for summary in summaries], indent=2)


def as_csv(summaries: Sequence[Summary]) -> str:
    rows = [summary.to_data() | {"name": _as_text(summary.name)} for summary in summaries]
    out = io.StringIO()
    writer = csv.DictWriter(out, list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue()


def _as_text(cell: str) -> str:
    """A spreadsheet would run a name that starts like a formula."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell
