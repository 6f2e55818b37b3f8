"""Times three strategies in craps-web lab and in crapssim, as whole processes, then the page.

Then it times twelve strategies that players describe, through the command and through the page.
"""

import json
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from craps_web import create_app
from craps_web.settings import SESSIONS
from craps_web.strategy.files import to_link
from tests.lab.players_strategies import PLAYERS_STRATEGIES

from . import side_by_side, timed

CRAPSSIM = """
import crapssim
from crapssim.strategy import examples

rolls = 0
for seed in range(200):
    table = crapssim.Table(seed=seed)
    table.add_player(1_000_000, examples.{})
    table.run(max_rolls=200, verbose=False)
    rolls += table.dice.n_rolls
print(rolls)
"""
PEERS = {
    "three-point-molly": "ThreePointMolly(10, odds_multiplier=3)",
    "hammerlock": "HammerLock(10)",
    "double-tap": "DoubleTap(10)",
}
LAB = [sys.executable, "-m", "craps_web", "lab", "--seed=1", "--json"]
LARGE = ["--sessions=2000000", "--rolls=200", "--bankroll=1000000"]
STEPS = ", ".join(map(str, range(1, 22)))
SPOTS = "pass, don't pass, field, 4, 5, 6, 8, 9, 10, hard 6, hard 8, lay 4"


def main():
    for preset, peer in PEERS.items():
        commands = [sys.executable, "-c", CRAPSSIM.format(peer)], [*LAB, preset, *LARGE]
        peer_run, lab_run = side_by_side(*commands, times=3)
        peer_rate = int(peer_run.output) / peer_run.seconds
        lab_rate = json.loads(lab_run.output)[0]["rolls_played"] / lab_run.seconds
        print(
            f"{preset}: {lab_rate:,.0f} rolls a second against {peer_rate:,.0f}, "
            f"{lab_rate / peer_rate:,.0f} x, in {lab_run.megabytes:.0f} MB"
        )
    for preset in ("pass", "three-point-molly", "press-6-8", "double-tap"):
        run = timed([*LAB, preset])
        assert json.loads(run.output)[0]["exact"]
        print(f"{preset} with exact answers, at the default settings: {run.seconds:.2f} s")

    client = create_app({"SECRET_KEY": "benchmark"}).test_client()
    default = {"preset": ["iron-cross", "martingale", "pass"]}
    texts = (f"name: {n}\nbet {STEPS} units on {SPOTS} by own losses" for n in range(4))
    for title, query in (
        ("The page's default run, the first time", default),
        ("The page's default run, again", default),
        ("Four progressions of 21 steps on 12 spots", {"strategy": list(map(to_link, texts))}),
    ):
        started = time.perf_counter()
        status = client.get("/lab/compare", query_string=query | {"seed": 1}).status_code
        print(f"{title}: {time.perf_counter() - started:.2f} s, status {status}")
    time_players_strategies(client)


def time_players_strategies(client):
    """Print each time as a multiple of the pass line's. Fails if a strategy is not tabulated."""
    print("The command with no goal and with one of $300, then the page, as multiples of `pass`:")
    with TemporaryDirectory() as folder:
        path = Path(folder, "strategy.txt")
        for name, text in PLAYERS_STRATEGIES.items():
            path.write_text(text)
            commands = [*LAB, "pass"], [*LAB, path], [*LAB, path, "--win-goal=300"]
            runs = side_by_side(*commands, times=3)
            assert all(json.loads(run.output)[0]["sessions"] == SESSIONS.default for run in runs)
            link = {"strategy": to_link(text)}
            queries = {"preset": "pass"}, link, link | {"win_goal": 300}
            rounds = [[time_page(client, query, seed) for query in queries] for seed in range(3)]
            page_seconds = map(median, zip(*rounds, strict=True))
            print(f"  {name:40}{ratios(*(run.seconds for run in runs))}{ratios(*page_seconds)}")


def ratios(baseline, *seconds):
    return "".join(f"{figure / baseline:5.1f} x" for figure in seconds) + f" of {baseline:.2f} s"


def time_page(client, query, seed):
    started = time.perf_counter()
    response = client.get("/lab/compare", query_string=query | {"seed": seed})
    seconds = time.perf_counter() - started
    assert response.status_code == 200
    assert "You leave ahead" in response.text
    assert "too many states" not in response.text
    return seconds


if __name__ == "__main__":
    main()
