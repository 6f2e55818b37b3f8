"""What the lab page shows of a run. NumPy loads with this module, on the first run."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from ...engine.money import DOLLAR
from ...lab import runs, summary
from ...lab.batch import session_dice
from ...lab.replay import Replay, replay
from ...lab.session import Plan, Session, play_session
from ...rolls import codes
from ...rolls.reader import Reader
from ...rolls.text import pieces
from ...strategy.model import Strategy
from .. import charts
from ..hosting.jobs import Job
from .form import MAX_REPLAY, MAX_STEPS

EXPORTS = {"csv": (summary.as_csv, "text/csv"), "json": (summary.as_json, "application/json")}
LIMITS = runs.Limits(steps=MAX_STEPS, states=10_000, advice=" craps-web lab takes larger runs.")
_ROLLS_SHOWN = 300
_BARS = 40


class Shown(NamedTuple):
    summary: summary.Summary
    finals: charts.BarChart
    bands: charts.LineChart
    sample: Session


class Run(NamedTuple):
    plan: Plan
    strategies: list[Shown]
    figures: dict[str, tuple[summary.Figure, ...]]
    rolls_shown: int = _ROLLS_SHOWN


class Replayed(NamedTuple):
    reader: Reader
    rolls: int
    has_faces: bool
    strategies: list[tuple[Replay, charts.LineChart]]
    rolls_shown: int = _ROLLS_SHOWN


def summaries(strategies: Sequence[Strategy], plan: Plan, work: Job) -> list[summary.Summary]:
    return runs.run(strategies, plan, LIMITS._replace(check=work.check))


def simulated(strategies: Sequence[Strategy], plan: Plan, work: Job) -> Run:
    found = summaries(strategies, plan, work)
    # All strategies share their axes, so that their charts can be compared by eye.
    edges = _edges(found, plan.bankroll)
    levels = [level for one in found for _, band in one.bands for level in band]
    shown = []
    for strategy, one in zip(strategies, found, strict=True):
        places = np.searchsorted(edges, one.finals).clip(1, len(edges) - 1) - 1
        counts = np.bincount(places, minlength=len(edges) - 1).tolist()
        times, bands = zip(*one.bands, strict=True)
        shown.append(
            Shown(
                one,
                charts.histogram(edges, counts, plan.bankroll),
                charts.lines(
                    times, list(zip(*bands, strict=True)), True, (min(levels), max(levels))
                ),
                play_session(strategy, plan, islice(session_dice(plan, 0), _ROLLS_SHOWN + 1)),
            )
        )
    return Run(plan, shown, {"simulated": summary.SIMULATED, "exact": summary.EXACT})


def _edges(found: list[summary.Summary], bankroll: int) -> list[int]:
    """Round bins with one edge at the starting bankroll. The end bins take the rare extremes."""
    tails = np.array([np.percentile(one.finals, (0.1, 99.9), method="nearest") for one in found])
    low, high = int(tails.min()) - bankroll, int(tails.max()) - bankroll
    width = charts.round_step(high - low, _BARS, DOLLAR)
    first = max((low - 1) // width, -bankroll // width)
    last = max(-(-high // width), first + 1)
    return [bankroll + place * width for place in range(first, last + 1)]


def replayed(
    strategies: Sequence[Strategy], plan: Plan, text: str, reading: dict[str, str], work: Job
) -> Replayed:
    reader = Reader(work.paced(pieces(text)), reading)
    rolls = reader.up_to(MAX_REPLAY, "craps-web lab --dice takes more.")
    runs.prepare(strategies, plan, LIMITS._replace(steps=float("inf"), check=work.check))
    shown = []
    for played in replay(strategies, plan, rolls, work.paced):
        funds = [plan.bankroll, *(step.funds for step in played.session.steps)]
        times = [*range(0, len(funds) - 1, len(funds) // _ROLLS_SHOWN + 1), len(funds) - 1]
        shown.append((played, charts.lines(times, [[funds[at] for at in times]], is_money=True)))
    return Replayed(reader, len(rolls), codes.has_faces(rolls[0]), shown)
