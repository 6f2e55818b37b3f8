"""Three-point Molly in craps-web lab and in crapssim, each as a whole process."""

import json
import sys
import time

from craps_web import create_app

from . import side_by_side

CRAPSSIM = """
import crapssim
from crapssim.strategy.examples import ThreePointMolly

rolls = 0
for seed in range(200):
    table = crapssim.Table(seed=seed)
    table.add_player(1_000_000, ThreePointMolly(10, odds_multiplier=3))
    table.run(max_rolls=200, verbose=False)
    rolls += table.dice.n_rolls
print(rolls)
"""
OURS = "lab three-point-molly --sessions 500000 --rolls 200 --bankroll 1000000 --seed 1 --json"


def main():
    commands = [sys.executable, "-c", CRAPSSIM], [sys.executable, "-m", "craps_web", *OURS.split()]
    theirs, ours = side_by_side(*commands, times=3)
    their_rate = int(theirs.output) / theirs.seconds
    our_rate = json.loads(ours.output)[0]["rolls_played"] / ours.seconds
    print(f"crapssim: {their_rate:,.0f} rolls a second")
    print(f"craps-web: {our_rate:,.0f} rolls a second, {our_rate / their_rate:,.0f} x, ", end="")
    print(f"in {ours.megabytes:.0f} MB")

    client = create_app({"SECRET_KEY": "benchmark"}).test_client()
    for run in ("first", "second"):
        started = time.perf_counter()
        assert client.get("/lab?preset=iron-cross&preset=martingale&preset=pass").status_code == 200
        print(f"The page's default run, the {run} time: {time.perf_counter() - started:.2f} s")


if __name__ == "__main__":
    main()
