"""Runs up to four strategies over the same dice, and summarizes the results of each."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import replace
from math import ceil, inf, sqrt
from threading import Event, Lock
from time import monotonic
from typing import NamedTuple

import numpy as np

from ..strategy.lint import warnings, warns_of_stopping
from ..strategy.model import Strategy, StrategyError, check_strategy_count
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
from .wording import counted

#: The chart of money over time is drawn from this many sessions, at about _CHECKPOINTS moments.
BAND_SAMPLE = 2_000
_CHECKPOINTS = 50
#: A run that samples this many rolls per strategy is slow already, so its strategies share one
#: allowance of exact work.
_LARGE_RUN = 20_000_000


class RunLimits(NamedTuple):
    """Limits on the work of one run."""

    #: The limit on sessions × rolls × machines, which is the cost of sampling.
    steps: float = inf
    #: The state budget for all strategies together. Those that do not fit are played untabulated.
    states: float = inf
    #: After this many seconds from the start of the run, no untabulated session begins.
    seconds: float = inf
    #: Text to append to the message when a run is refused as too large.
    hint: str = ""


_UNLIMITED = RunLimits()


def prepare(
    strategies: Sequence[Strategy], plan: Plan, limits: RunLimits = _UNLIMITED
) -> list[list[Machine] | TooManyStates]:
    """Return each strategy's machines, or the TooManyStates error that explains why it has none.

    Raises StrategyError if a strategy has a mistake, or if the run is over its limits.
    """
    check_strategy_count(strategies)

    def check_steps(machine_count: int) -> None:
        if plan.sessions * plan.length * machine_count > limits.steps:
            raise StrategyError(
                "For these strategies, sessions × rolls is at most "
                f"{limits.steps // machine_count:,}; "
                f"this run has {plan.sessions * plan.length:,}.{limits.hint}"
            )

    check_steps(len(strategies))
    # Report any mistake before the slow work begins.
    for strategy in strategies:
        player_for(strategy, plan.house, plan.unit)
    prepared: list[list[Machine] | TooManyStates] = []
    states_left = limits.states
    has_goal = plan.win_goal is not None
    for strategy in strategies:
        # Each strategy gets at least a tenth of the budget, so that a small one is always
        # tabulated.
        allowed = min(max(states_left, limits.states / 10), tabulate.MAX_STATES)
        budget = tabulate.StateBudget(allowed)
        try:
            prepared.append(machines_for(strategy, plan.house, plan.unit, budget, has_goal))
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
    """Sample each strategy, and also solve it exactly if that is quick.

    `on_progress` is called with the number of rolls played since its last call. Raises
    StrategyError as `prepare` does.
    """
    checkpoints = range(0, plan.length, ceil(plan.length / _CHECKPOINTS))
    times = [*checkpoints, plan.length]
    deadline = monotonic() + limits.seconds
    prepared = prepare(strategies, plan, limits)
    untabulated_count = sum(isinstance(machines, TooManyStates) for machines in prepared)
    is_large = plan.sessions * plan.length >= _LARGE_RUN
    max_exact_work = MAX_WORK / len(strategies) if is_large else MAX_WORK

    summaries: list[Summary] = []
    for strategy, machines in zip(strategies, prepared, strict=True):
        notes = warnings(strategy, plan.house, plan.unit)
        if isinstance(machines, TooManyStates):
            seconds = (deadline - monotonic()) / (len(strategies) - len(summaries))
            results, cost = play_untabulated(
                strategy, plan, checkpoints, on_progress, 1 / untabulated_count, seconds
            )
            plan_as_played = replace(plan, sessions=len(results.final))
            summary = summarize(strategy, plan_as_played, results, times, None, cost=cost)
            notes.append(_untabulated_warning(machines, plan_as_played.sessions))
            summaries.append(replace(summary, warnings=notes))
            continue

        results = play_all(machines, plan, checkpoints, on_progress, threads)
        solved = solve_exactly(machines, plan, max_exact_work)
        # A profit never settles down, so a strategy that depends on it has no long-run averages.
        has_long_run = not any(machine.bands for machine in machines)
        averages = long_run(machines, plan.rolls_per_seven) if has_long_run else None
        cost = -solved.mean if solved else sampled_cost(machines, plan)
        summary = summarize(strategy, plan, results, times, averages, solved, cost)
        stops_betting = averages and averages.edge is None
        if stops_betting and not warns_of_stopping(strategy, plan.house, plan.unit):
            notes.append("Sooner or later this strategy stops betting for good.")
        estimates = stamina(machines, plan) if with_stamina else None
        summaries.append(replace(summary, warnings=notes, stamina=estimates))
    return summaries


def _untabulated_warning(error: TooManyStates, sessions: int) -> str:
    # The 95% margin of a sampled chance is widest at 50%, where it is 1.96 × 50 / √n points.
    margin = ceil(98 / sqrt(sessions))
    return (
        f"Line {error.mistakes[0].line} gives it too many states for the fast method, so it was "
        f"played roll by roll for {counted(sessions, 'session')}. "
        f"Each chance may be off by {margin} percentage points."
    )


def play_all(
    machines: list[Machine],
    plan: Plan,
    checkpoints: range = range(0),
    on_progress: Callable[[int], None] = lambda rolls: None,
    threads: int = 1,
) -> SampleResults:
    """Sample all the plan's sessions, one chunk at a time on each thread, and join the results."""
    abandoned = Event()
    progress_lock = Lock()

    def on_roll(rolls: int) -> None:
        if abandoned.is_set():
            raise CancelledError
        with progress_lock:
            on_progress(rolls)

    def play(chunk: int) -> SampleResults:
        sample = BAND_SAMPLE if chunk == 0 else 0
        return play_chunk(machines, plan, chunk, checkpoints, sample, on_roll)

    # NumPy releases the GIL while it works, so threads do run in parallel.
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
