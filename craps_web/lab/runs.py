"""A run: up to four strategies over the same dice, and what became of their bankrolls."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from math import inf
from threading import Event, Lock
from typing import NamedTuple

import numpy as np

from ..strategy.model import MAX_STRATEGIES, Strategy, StrategyError
from .batch import Results, chunks, play_chunk
from .exact import long_run
from .session import Plan
from .summary import Summary, summarise
from .tabulate import Machine, machines_for

BAND_SAMPLE = 2_000
_CHECKPOINTS = 50


class Limits(NamedTuple):
    """How much work a run may ask for."""

    #: Sessions times rolls times machines, which is what stepping it costs.
    steps: float = inf
    #: Over all its lines, which is what tabulating it costs.
    states: float = inf
    advice: str = ""
    #: Called every so often. It may raise to stop the work.
    check: Callable[[], None] = lambda: None


_UNLIMITED = Limits()


def prepare(
    strategies: Sequence[Strategy], plan: Plan, limits: Limits = _UNLIMITED
) -> list[list[Machine]]:
    """Each strategy's machines. Raises StrategyError for a mistake or a run past the limits."""
    if not 1 <= len(strategies) <= MAX_STRATEGIES:
        raise StrategyError(f"A run takes 1 to {MAX_STRATEGIES} strategies, not {len(strategies)}.")
    states = 0

    def count_states(more: int) -> None:
        nonlocal states
        limits.check()
        states += more
        if states > limits.states:
            raise StrategyError(
                f"These lines have more than {limits.states:,} states in all.{limits.advice}"
            )

    def check_steps(parts: int) -> None:
        if plan.sessions * plan.rolls * parts > limits.steps:
            raise StrategyError(
                f"For these strategies, sessions × rolls is at most {limits.steps // parts:,}; "
                f"this run has {plan.sessions * plan.rolls:,}.{limits.advice}"
            )

    check_steps(len(strategies))
    machines = [machines_for(strategy, plan.house, count_states) for strategy in strategies]
    check_steps(sum(map(len, machines)))
    return machines


def run(
    strategies: Sequence[Strategy],
    plan: Plan,
    limits: Limits = _UNLIMITED,
    on_progress: Callable[[int], None] = lambda rolls: None,
    threads: int = 1,
) -> list[Summary]:
    """Simulate each strategy. `on_progress` hears how many more rolls are done."""
    checkpoints = range(0, plan.rolls, -(-plan.rolls // _CHECKPOINTS))
    summaries = []

    def on_rolls(rolls: int) -> None:
        limits.check()
        on_progress(rolls)

    for strategy, machines in zip(strategies, prepare(strategies, plan, limits), strict=True):
        results = play_all(machines, plan, checkpoints, on_rolls, threads)
        times = [*checkpoints, plan.rolls]
        summaries.append(summarise(strategy.name, plan, results, times, long_run(machines)))
    return summaries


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
    return Results(
        np.concatenate([part.final for part in parts]),
        np.concatenate([part.drawdown for part in parts]),
        np.concatenate([part.ending for part in parts]),
        sum(part.wagered for part in parts),
        sum(part.rolls_played for part in parts),
        parts[0].paths,
    )
