"""What the lab page shows of a run. NumPy loads with this module, on the first run."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from ...engine import codes
from ...engine.money import DOLLAR
from ...lab import export, runs, summary
from ...lab.dice import session_dice
from ...lab.plan import Plan
from ...lab.replay import Replay, replay
from ...lab.session import Session, play_session
from ...lab.summary import Summary
from ...strategy.model import Strategy
from ...strategy.stakes import unit_at
from .. import charts
from .form import MAX_STEPS

EXPORTS = {"csv": (export.as_csv, "text/csv"), "json": (export.as_json, "application/json")}
LIMITS = runs.RunLimits(steps=MAX_STEPS, states=60_000, hint=" craps-web lab takes larger runs.")
_REPLAY_ROLLS_SHOWN = 300
_SAMPLE_ROLLS_SHOWN = 100
_BINS = 60
_CHART_POINTS = 100
#: The share of results that may lie off each end of the chart.
_TAIL = 0.005


class StrategyView(NamedTuple):
    summary: Summary
    bands: charts.LineChart
    sample: Session


class RunView(NamedTuple):
    plan: Plan
    #: Rolls an hour.
    pace: int
    strategies: list[StrategyView]
    results_chart: charts.Overlay
    bin_width: int
    playing_chart: charts.Overlay
    figures: dict[str, tuple[summary.Figure, ...]]
    rolls_shown: int = _SAMPLE_ROLLS_SHOWN

    @property
    def unit(self) -> int:
        return unit_at(self.plan.house, self.plan.unit)

    def duration(self, rolls: float) -> str:
        """2 hours, 1.5 hours or 25 minutes."""
        hours = rolls / self.pace
        if hours < 1:
            minutes = max(round(60 * hours), rolls > 0)
            return f"{minutes} minute{'s' * (minutes != 1)}"
        hours = round(hours, 1 if hours < 10 else 0)
        return f"{hours:,g} hour{'s' * (hours != 1)}"

    def format_chance(self, share: float) -> str:
        return summary.format_chance(share)


class ReplayView(NamedTuple):
    plan: Plan
    unit: int
    rolls: int
    has_faces: bool
    strategies: list[Replay]
    chart: charts.Overlay
    rolls_shown: int = _REPLAY_ROLLS_SHOWN


def _run(strategies: Sequence[Strategy], plan: Plan, seconds: int) -> list[Summary]:
    """The job is stopped after `seconds`, so half is kept for what must be finished."""
    return runs.run(strategies, plan, LIMITS._replace(seconds=seconds / 2), with_stamina=True)


def exported(strategies: Sequence[Strategy], plan: Plan, pace: int, seconds: int, kind: str) -> str:
    return EXPORTS[kind][0](_run(strategies, plan, seconds), pace)


def simulated(strategies: Sequence[Strategy], plan: Plan, pace: int, seconds: int) -> RunView:
    summaries = _run(strategies, plan, seconds)
    # All strategies share their axes, so that their charts can be compared by eye.
    levels = [level for result in summaries for _, band in result.bands for level in band]
    views = []
    for result in summaries:
        times, bands = zip(*result.bands, strict=True)
        dice = islice(session_dice(plan, 0), _SAMPLE_ROLLS_SHOWN + 1)
        views.append(
            StrategyView(
                result,
                charts.lines(
                    times, list(zip(*bands, strict=True)), True, (min(levels), max(levels))
                ),
                play_session(result.strategy, plan, dice),
            )
        )
    edges = _bin_edges(summaries)
    moments = _evenly_spaced(plan.length - 1, _CHART_POINTS)
    playing = [[1.0, *result.playing[moments].tolist()] for result in summaries]
    return RunView(
        plan,
        pace,
        views,
        charts.results(edges, [_binned(result, edges) for result in summaries]),
        edges[1] - edges[0],
        charts.shares_over_time([0, *((rolls + 1) / pace for rolls in moments)], playing),
        {"A session": summary.DISPLAYED, "In the long run, with unlimited funds": summary.LONG_RUN},
    )


def _bin_edges(summaries: list[Summary]) -> list[int]:
    """Round bins with one edge at breaking even."""
    tails = np.array(
        [
            result.nets[np.searchsorted(result.chances.cumsum(), (_TAIL, 1 - _TAIL))]
            for result in summaries
        ]
    )
    low, high = int(tails.min()), int(tails.max())
    # Bins narrower than the steps between results would be full and empty by turns.
    step = max(int(np.gcd.reduce(result.nets)) for result in summaries)
    width = charts.round_step(max(high - low, step * _BINS), _BINS, DOLLAR)
    first, last = min((low - 1) // width, -1), max(-(-high // width), 1)
    return [index * width for index in range(first, last + 1)]


def _binned(result: Summary, edges: list[int]) -> list[float]:
    """Each bin runs from just above one edge to the next."""
    shares = np.bincount(np.searchsorted(edges, result.nets), result.chances, len(edges) + 1)
    return [float(share) for share in shares[1:-1]]


def _evenly_spaced(last: int, max_count: int) -> list[int]:
    return [*range(0, last, last // max_count + 1), last]


def replayed(
    strategies: Sequence[Strategy], plan: Plan, rolls: bytes, first_point: int | None
) -> ReplayView:
    moments, paths = _evenly_spaced(len(rolls), _REPLAY_ROLLS_SHOWN), []
    for played in (replays := replay(strategies, plan, rolls, first_point)):
        steps = played.session.steps
        funds = [plan.bankroll, *(step.funds for step in steps)]
        paths.append([funds[min(roll, len(funds) - 1)] for roll in moments])
        # Only its start is shown, so only that need leave the worker.
        del steps[_REPLAY_ROLLS_SHOWN + 1 :]
    chart = charts.money_over_time(moments, paths)
    return ReplayView(
        plan,
        unit_at(plan.house, plan.unit),
        len(rolls),
        codes.all_have_faces(rolls),
        replays,
        chart,
    )
