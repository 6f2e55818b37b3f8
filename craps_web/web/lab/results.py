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
LIMITS = runs.Limits(steps=MAX_STEPS, states=60_000, advice=" craps-web lab takes larger runs.")
_ROLLS_SHOWN = 300
_SAMPLE_ROLLS_SHOWN = 100
_BINS = 60
_MOMENTS = 100
#: The share of results that may lie off each end of the chart.
_TAIL = 0.005


class Shown(NamedTuple):
    summary: Summary
    bands: charts.LineChart
    sample: Session


class Run(NamedTuple):
    plan: Plan
    #: Rolls an hour.
    pace: int
    strategies: list[Shown]
    results_chart: charts.Overlay
    bin_width: int
    playing_chart: charts.Overlay
    figures: dict[str, tuple[summary.Figure, ...]]
    rolls_shown: int = _SAMPLE_ROLLS_SHOWN

    @property
    def unit(self) -> int:
        return unit_at(self.plan.house, self.plan.unit)

    def time(self, rolls: float) -> str:
        """2 hours, 1.5 hours or 25 minutes."""
        hours = rolls / self.pace
        if hours < 1:
            minutes = max(round(60 * hours), rolls > 0)
            return f"{minutes} minute{'s' * (minutes != 1)}"
        hours = round(hours, 1 if hours < 10 else 0)
        return f"{hours:,g} hour{'s' * (hours != 1)}"

    def chance(self, share: float) -> str:
        return summary.chance(share)


class Replayed(NamedTuple):
    plan: Plan
    unit: int
    rolls: int
    has_faces: bool
    strategies: list[Replay]
    chart: charts.Overlay
    rolls_shown: int = _ROLLS_SHOWN


def _run(strategies: Sequence[Strategy], plan: Plan, seconds: int) -> list[Summary]:
    """The job is stopped after `seconds`, so half is kept for what must be finished."""
    return runs.run(strategies, plan, LIMITS._replace(seconds=seconds / 2), with_stamina=True)


def exported(strategies: Sequence[Strategy], plan: Plan, pace: int, seconds: int, kind: str) -> str:
    return EXPORTS[kind][0](_run(strategies, plan, seconds), pace)


def simulated(strategies: Sequence[Strategy], plan: Plan, pace: int, seconds: int) -> Run:
    found = _run(strategies, plan, seconds)
    # All strategies share their axes, so that their charts can be compared by eye.
    levels = [level for one in found for _, band in one.bands for level in band]
    shown = []
    for one in found:
        times, bands = zip(*one.bands, strict=True)
        dice = islice(session_dice(plan, 0), _SAMPLE_ROLLS_SHOWN + 1)
        shown.append(
            Shown(
                one,
                charts.lines(
                    times, list(zip(*bands, strict=True)), True, (min(levels), max(levels))
                ),
                play_session(one.strategy, plan, dice),
            )
        )
    edges = _edges(found)
    moments = _moments(plan.length - 1, _MOMENTS)
    playing = [[1.0, *one.playing[moments].tolist()] for one in found]
    return Run(
        plan,
        pace,
        shown,
        charts.results(edges, [_binned(one, edges) for one in found]),
        edges[1] - edges[0],
        charts.shares_over_time([0, *((rolls + 1) / pace for rolls in moments)], playing),
        {"A session": summary.SHOWN, "In the long run, with unlimited funds": summary.LONG_RUN},
    )


def _edges(found: list[Summary]) -> list[int]:
    """Round bins with one edge at breaking even."""
    tails = np.array(
        [o.nets[np.searchsorted(o.chances.cumsum(), (_TAIL, 1 - _TAIL))] for o in found]
    )
    low, high = int(tails.min()), int(tails.max())
    # Bins narrower than the steps between results would be full and empty by turns.
    step = max(int(np.gcd.reduce(one.nets)) for one in found)
    width = charts.round_step(max(high - low, step * _BINS), _BINS, DOLLAR)
    first, last = min((low - 1) // width, -1), max(-(-high // width), 1)
    return [place * width for place in range(first, last + 1)]


def _binned(one: Summary, edges: list[int]) -> list[float]:
    """Each bin runs from just above one edge to the next."""
    shares = np.bincount(np.searchsorted(edges, one.nets), one.chances, len(edges) + 1)
    return [float(share) for share in shares[1:-1]]


def _moments(last: int, most: int) -> list[int]:
    return [*range(0, last, last // most + 1), last]


def replayed(
    strategies: Sequence[Strategy], plan: Plan, rolls: bytes, first_point: int | None
) -> Replayed:
    moments, paths = _moments(len(rolls), _ROLLS_SHOWN), []
    for played in (replays := replay(strategies, plan, rolls, first_point)):
        steps = played.session.steps
        funds = [plan.bankroll, *(step.funds for step in steps)]
        paths.append([funds[min(at, len(funds) - 1)] for at in moments])
        # Only its start is shown, so only that need leave the worker.
        del steps[_ROLLS_SHOWN + 1 :]
    chart = charts.money_over_time(moments, paths)
    return Replayed(
        plan,
        unit_at(plan.house, plan.unit),
        len(rolls),
        codes.all_have_faces(rolls),
        replays,
        chart,
    )
