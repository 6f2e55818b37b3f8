"""A run: up to four strategies over the same dice, and what became of their bankrolls."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import replace
from math import ceil, inf, sqrt
from threading import Event, Lock
from time import monotonic
from typing import NamedTuple

import numpy as np

from ..strategy.lint import warnings
from ..strategy.model import Strategy, StrategyError, check_count
from ..strategy.player import player_for
from . import tabulate
from .batch import Results, play_chunk
from .cost import sampled_cost
from .dice import chunks
from .exact import MOST_WORK, exact
from .long_run import long_run
from .machine import Machine
from .plan import Plan
from .stamina import stamina
from .summary import Summary, summarise
from .tabulate import TooManyStates, machines_for
from .untabulated import play_plainly

BAND_SAMPLE = 2_000
_CHECKPOINTS = 50
#: From so many sampled rolls each, the strategies share one allowance of exact work.
_LARGE_RUN = 20_000_000


class Limits(NamedTuple):
    """How much work a run may ask for."""

    #: Sessions times rolls times machines, which is what stepping it costs.
    steps: float = inf
    #: Over all its strategies, weighed by what tabulating them costs. Past it, they are played.
    states: float = inf
    #: From the run's start, after which a strategy that is played plainly begins no more sessions.
    seconds: float = inf
    advice: str = ""


_UNLIMITED = Limits()


def prepare(
    strategies: Sequence[Strategy], plan: Plan, limits: Limits = _UNLIMITED
) -> list[list[Machine] | TooManyStates]:
    """Each strategy's machines, or why it has none. Raises StrategyError for a mistake or size."""
    check_count(strategies)

    def check_steps(parts: int) -> None:
        if plan.sessions * plan.length * parts > limits.steps:
            raise StrategyError(
                f"For these strategies, sessions × rolls is at most {limits.steps // parts:,}; "
                f"this run has {plan.sessions * plan.length:,}.{limits.advice}"
            )

    check_steps(len(strategies))
    for strategy in strategies:
        player_for(strategy, plan.house, plan.unit)
    prepared: list[list[Machine] | TooManyStates] = []
    left = limits.states
    for strategy in strategies:
        # Whatever the others have used, a small strategy is still tabulated.
        allowed = min(max(left, limits.states / 10), tabulate.MAX_STATES)
        allowance = tabulate.Allowance(allowed)
        try:
            prepared.append(machines_for(strategy, plan.house, plan.unit, allowance))
        except TooManyStates as excess:
            prepared.append(excess.with_traceback(None))
        left -= allowed - allowance.left
    check_steps(sum(len(one) if isinstance(one, list) else 1 for one in prepared))
    return prepared


def run(
    strategies: Sequence[Strategy],
    plan: Plan,
    limits: Limits = _UNLIMITED,
    on_progress: Callable[[int], None] = lambda rolls: None,
    threads: int = 1,
    with_stamina: bool = False,
) -> list[Summary]:
    """Sample each strategy, and solve it if that is quick. `on_progress` hears of more rolls."""
    checkpoints = range(0, plan.length, -(-plan.length // _CHECKPOINTS))
    times = [*checkpoints, plan.length]
    summaries: list[Summary] = []

    until = monotonic() + limits.seconds
    prepared = prepare(strategies, plan, limits)
    allowance = MOST_WORK / (len(strategies) if plan.sessions * plan.length >= _LARGE_RUN else 1)
    for strategy, machines in zip(strategies, prepared, strict=True):
        doubts = warnings(strategy, plan.house, plan.unit)
        if isinstance(machines, TooManyStates):
            share = 1 / sum(isinstance(one, TooManyStates) for one in prepared)
            seconds = (until - monotonic()) / (len(strategies) - len(summaries))
            results, cost = play_plainly(strategy, plan, checkpoints, on_progress, share, seconds)
            fewer = replace(plan, sessions=len(results.final))
            doubts.append(_why_played(machines, fewer.sessions))
            summary = summarise(strategy, fewer, results, times, None, cost=cost)
            summaries.append(replace(summary, warnings=doubts))
            continue
        results = play_all(machines, plan, checkpoints, on_progress, threads)
        solved = exact(machines, plan, allowance)
        # In the long run the profit is wherever the dice leave it, and so are such a one's bets.
        has_long_run = not any(machine.bands for machine in machines)
        averages = long_run(machines, plan.rolls_per_seven) if has_long_run else None
        cost = -solved.mean if solved else sampled_cost(machines, plan)
        summary = summarise(strategy, plan, results, times, averages, solved, cost)
        if averages and averages.edge is None and not any("for good" in one for one in doubts):
            doubts.append("Sooner or later it stops betting for good.")
        lasting = stamina(machines, plan) if with_stamina else None
        summaries.append(replace(summary, warnings=doubts, stamina=lasting))
    return summaries


def _why_played(excess: TooManyStates, sessions: int) -> str:
    """A share's 95% margin is widest at a half."""
    return (
        f"Line {excess.mistakes[0].line} gives it too many states for the quick way, so it was "
        f"played roll by roll for {sessions:,} session{'s' * (sessions != 1)}. "
        f"Each chance may be out by {ceil(98 / sqrt(sessions))} points."
    )


def play_all(
    machines: list[Machine],
    plan: Plan,
    checkpoints: range = range(0),
    on_progress: Callable[[int], None] = lambda rolls: None,
    threads: int = 1,
) -> Results:
    abandoned, one_at_a_time = Event(), Lock()

    def on_roll(rolls: int) -> None:
        if abandoned.is_set():
            raise CancelledError
        with one_at_a_time:
            on_progress(rolls)

    def play(chunk: int) -> Results:
        return play_chunk(machines, plan, chunk, checkpoints, 0 if chunk else BAND_SAMPLE, on_roll)

    # NumPy lets go of the interpreter lock while it works, so threads do help.
    with ThreadPoolExecutor(min(threads, os.cpu_count() or 1)) as pool:
        try:
            parts = list(pool.map(play, chunks(plan)))
        finally:
            # After Ctrl-C, the threads stop at their next roll.
            abandoned.set()
    playing = np.zeros(max(len(part.playing) for part in parts), dtype=np.int64)
    for part in parts:
        playing[: len(part.playing)] += part.playing
    return Results(
        np.concatenate([part.final for part in parts]),
        np.concatenate([part.drawdown for part in parts]),
        np.concatenate([part.ending for part in parts]),
        sum(part.wagered for part in parts),
        parts[0].paths,
        playing,
    )
