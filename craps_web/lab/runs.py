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
from .batch import SampleResults, play_chunk
from .cost import sampled_cost
from .dice import chunks
from .exact import MAX_WORK, solve_exactly
from .long_run import long_run
from .machine import Machine
from .plan import Plan
from .stamina import stamina
from .summary import Summary, summarize
from .tabulate import TooManyStates, machines_for
from .untabulated import play_untabulated

BAND_SAMPLE = 2_000
_CHECKPOINTS = 50
#: From so many sampled rolls each, the strategies share one allowance of exact work.
_LARGE_RUN = 20_000_000


class RunLimits(NamedTuple):
    """How much work a run may ask for."""

    #: Sessions times rolls times machines, which is what stepping it costs.
    steps: float = inf
    #: Over all its strategies, weighed by what tabulating them costs. Past it, they are played.
    states: float = inf
    #: From the run's start, after which a strategy that is played plainly begins no more sessions.
    seconds: float = inf
    hint: str = ""


_UNLIMITED = RunLimits()


def prepare(
    strategies: Sequence[Strategy], plan: Plan, limits: RunLimits = _UNLIMITED
) -> list[list[Machine] | TooManyStates]:
    """Each strategy's machines, or why it has none. Raises StrategyError for a mistake or size."""
    check_count(strategies)

    def check_steps(machine_count: int) -> None:
        if plan.sessions * plan.length * machine_count > limits.steps:
            raise StrategyError(
                f"For these strategies, sessions × rolls is at most {limits.steps // machine_count:,}; "
                f"this run has {plan.sessions * plan.length:,}.{limits.hint}"
            )

    check_steps(len(strategies))
    for strategy in strategies:
        player_for(strategy, plan.house, plan.unit)
    prepared: list[list[Machine] | TooManyStates] = []
    states_left = limits.states
    for strategy in strategies:
        # Whatever the others have used, a small strategy is still tabulated.
        allowed = min(max(states_left, limits.states / 10), tabulate.MAX_STATES)
        budget = tabulate.StateBudget(allowed)
        try:
            prepared.append(machines_for(strategy, plan.house, plan.unit, budget))
        except TooManyStates as error:
            prepared.append(error.with_traceback(None))
        states_left -= allowed - budget.left
    check_steps(sum(len(machines) if isinstance(machines, list) else 1 for machines in prepared))
    return prepared


def run(
    strategies: Sequence[Strategy],
    plan: Plan,
    limits: RunLimits = _UNLIMITED,
    on_progress: Callable[[int], None] = lambda rolls: None,
    threads: int = 1,
    with_stamina: bool = False,
) -> list[Summary]:
    """Sample each strategy, and solve it if that is quick. `on_progress` hears of more rolls."""
    checkpoints = range(0, plan.length, -(-plan.length // _CHECKPOINTS))
    times = [*checkpoints, plan.length]
    summaries: list[Summary] = []

    deadline = monotonic() + limits.seconds
    prepared = prepare(strategies, plan, limits)
    allowance = MAX_WORK / (len(strategies) if plan.sessions * plan.length >= _LARGE_RUN else 1)
    for strategy, machines in zip(strategies, prepared, strict=True):
        doubts = warnings(strategy, plan.house, plan.unit)
        if isinstance(machines, TooManyStates):
            share = 1 / sum(isinstance(machines, TooManyStates) for machines in prepared)
            seconds = (deadline - monotonic()) / (len(strategies) - len(summaries))
            results, cost = play_untabulated(
                strategy, plan, checkpoints, on_progress, share, seconds
            )
            fewer = replace(plan, sessions=len(results.final))
            doubts.append(_untabulated_warning(machines, fewer.sessions))
            summary = summarize(strategy, fewer, results, times, None, cost=cost)
            summaries.append(replace(summary, warnings=doubts))
            continue
        results = play_all(machines, plan, checkpoints, on_progress, threads)
        solved = solve_exactly(machines, plan, allowance)
        # In the long run the profit is wherever the dice leave it, and so are such a one's bets.
        has_long_run = not any(machine.bands for machine in machines)
        averages = long_run(machines, plan.rolls_per_seven) if has_long_run else None
        cost = -solved.mean if solved else sampled_cost(machines, plan)
        summary = summarize(strategy, plan, results, times, averages, solved, cost)
        if (
            averages
            and averages.edge is None
            and not any("for good" in machines for machines in doubts)
        ):
            doubts.append("Sooner or later it stops betting for good.")
        lasting = stamina(machines, plan) if with_stamina else None
        summaries.append(replace(summary, warnings=doubts, stamina=lasting))
    return summaries


def _untabulated_warning(error: TooManyStates, sessions: int) -> str:
    """A share's 95% margin is widest at a half."""
    return (
        f"Line {error.mistakes[0].line} gives it too many states for the quick way, so it was "
        f"played roll by roll for {sessions:,} session{'s' * (sessions != 1)}. "
        f"Each chance may be out by {ceil(98 / sqrt(sessions))} points."
    )


def play_all(
    machines: list[Machine],
    plan: Plan,
    checkpoints: range = range(0),
    on_progress: Callable[[int], None] = lambda rolls: None,
    threads: int = 1,
) -> SampleResults:
    abandoned, progress_lock = Event(), Lock()

    def on_roll(rolls: int) -> None:
        if abandoned.is_set():
            raise CancelledError
        with progress_lock:
            on_progress(rolls)

    def play(chunk: int) -> SampleResults:
        return play_chunk(machines, plan, chunk, checkpoints, 0 if chunk else BAND_SAMPLE, on_roll)

    # NumPy lets go of the interpreter lock while it works, so threads do help.
    with ThreadPoolExecutor(min(threads, os.cpu_count() or 1)) as pool:
        try:
            chunk_results = list(pool.map(play, chunks(plan)))
        finally:
            # After Ctrl-C, the threads stop at their next roll.
            abandoned.set()
    playing = np.zeros(max(len(chunk.playing) for chunk in chunk_results), dtype=np.int64)
    for chunk in chunk_results:
        playing[: len(chunk.playing)] += chunk.playing
    return SampleResults(
        np.concatenate([chunk.final for chunk in chunk_results]),
        np.concatenate([chunk.drawdown for chunk in chunk_results]),
        np.concatenate([chunk.ending for chunk in chunk_results]),
        sum(chunk.wagered for chunk in chunk_results),
        chunk_results[0].paths,
        playing,
    )
