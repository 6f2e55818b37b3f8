"""Benchmarks, each measured against a baseline. docs/performance.md has commands and figures."""

import os
import subprocess
import time
from statistics import median
from typing import NamedTuple


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def timed(command):
    """Run one whole process, and measure it from start to exit."""
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return Run(time.perf_counter() - started, usage.ru_maxrss / 1024, output)


def side_by_side(*commands, times=5):
    """Return each command's median run. They alternate, so that other load slows them equally."""
    rounds = [[timed(command) for command in commands] for _ in range(times)]
    return [
        Run(median(run.seconds for run in runs), max(run.megabytes for run in runs), runs[0].output)
        for runs in zip(*rounds, strict=True)
    ]
