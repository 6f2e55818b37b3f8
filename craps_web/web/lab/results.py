"""Runs the lab for its page, and lays out the charts.

The public functions run in a worker process. This module loads NumPy, so it is imported on first
use.
"""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from ...engine import codes
from ...engine.money import DOLLAR
from ...lab import export, runs, summary, wording
from ...lab.dice import session_dice
from ...lab.plan import Plan
from ...lab.replay import Replay, replay
from ...lab.session import Session, play_session
from ...lab.summary import Summary
from ...strategy.builder.describing import BetInWords, describe
from ...strategy.builder.opening import open_text
from ...strategy.model import Strategy
from ...strategy.stakes import unit_for
from .. import charts
from .form import MAX_STEPS

#: The function and the media type for each download format.
EXPORTS = {"csv": (export.as_csv, "text/csv"), "json": (export.as_json, "application/json")}
LIMITS = runs.RunLimits(
    steps=MAX_STEPS, states=60_000, hint=" The command craps-web lab can do larger runs."
)
_REPLAY_ROLLS_SHOWN = 300
_SAMPLE_ROLLS_SHOWN = 100
#: A longer text is not described, because its link to the builder could be too long for the server.
_MAX_DESCRIBED_BYTES = 2_000
_BINS = 60
_CHART_POINTS = 100
#: The share of results that may be cut off at each end of the chart.
_TAIL = 0.005


class StrategyView(NamedTuple):
    summary: Summary
    bands: charts.LineChart
    sample: Session
    #: This is empty for a preset, and for a text that the builder cannot say in full.
    description: list[BetInWords]


class RunView(NamedTuple):
    plan: Plan
    #: The number of rolls per hour.
    pace: int
    strategies: list[StrategyView]
    results_chart: charts.Overlay
    bin_width: int
    playing_chart: charts.Overlay
    figures: dict[str, tuple[summary.Figure, ...]]
    rolls_shown: int = _SAMPLE_ROLLS_SHOWN

    @property
    def unit(self) -> int:
        return unit_for(self.plan.house, self.plan.unit)

    def duration(self, rolls: float) -> str:
        """Return the time that these rolls take, such as "1.5 hours" or "25 minutes"."""
        return wording.duration(rolls / self.pace)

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
    """The job is stopped after `seconds`, so untabulated play gets only half of that time."""
    return runs.run(strategies, plan, LIMITS._replace(seconds=seconds / 2), with_stamina=True)


def exported(strategies: Sequence[Strategy], plan: Plan, pace: int, seconds: int, kind: str) -> str:
    """Run the strategies, and return the text of a download. `kind` is a key of EXPORTS."""
    write, _ = EXPORTS[kind]
    return write(_run(strategies, plan, seconds), pace)


def simulated(strategies: Sequence[Strategy], plan: Plan, pace: int, seconds: int) -> RunView:
    """Run the strategies on random dice, and return everything that the page shows."""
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
                _description(result.strategy),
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


def _description(strategy: Strategy) -> list[BetInWords]:
    if strategy.slug or len(strategy.text.encode()) > _MAX_DESCRIBED_BYTES:
        return []
    answers, left_out = open_text(strategy.text)
    return [] if left_out else describe(answers)


def _bin_edges(summaries: list[Summary]) -> list[int]:
    """Return the edges of the results chart's bins, which are round amounts and include 0."""
    tails = np.array(
        [
            result.nets[np.searchsorted(result.chances.cumsum(), (_TAIL, 1 - _TAIL))]
            for result in summaries
        ]
    )
    low, high = int(tails.min()), int(tails.max())
    # Bins narrower than the gap between possible results would be alternately full and empty.
    step = max(int(np.gcd.reduce(result.nets)) for result in summaries)
    width = charts.round_step(max(high - low, step * _BINS), _BINS, DOLLAR)
    first, last = min((low - 1) // width, -1), max(-(-high // width), 1)
    return [index * width for index in range(first, last + 1)]


def _binned(result: Summary, edges: list[int]) -> list[float]:
    """Return the chance of each bin. A bin includes its upper edge but not its lower edge."""
    shares = np.bincount(np.searchsorted(edges, result.nets), result.chances, len(edges) + 1)
    return [float(share) for share in shares[1:-1]]


def _evenly_spaced(last: int, max_count: int) -> list[int]:
    """Return about `max_count` evenly spaced numbers from 0 to `last`, including both."""
    return [*range(0, last, last // max_count + 1), last]


def replayed(
    strategies: Sequence[Strategy], plan: Plan, rolls: bytes, first_point: int | None
) -> ReplayView:
    """Play the strategies over a list of rolls, and return everything that the page shows."""
    replays = replay(strategies, plan, rolls, first_point)
    moments = _evenly_spaced(len(rolls), _REPLAY_ROLLS_SHOWN)
    paths = []
    for played in replays:
        steps = played.session.steps
        funds = [plan.bankroll, *(step.funds for step in steps)]
        paths.append([funds[min(roll, len(funds) - 1)] for roll in moments])
        # The page lists only the first rolls, so the worker need not send back the rest.
        del steps[_REPLAY_ROLLS_SHOWN + 1 :]
    chart = charts.money_over_time(moments, paths)
    return ReplayView(
        plan,
        unit_for(plan.house, plan.unit),
        len(rolls),
        codes.all_have_faces(rolls),
        replays,
        chart,
    )
