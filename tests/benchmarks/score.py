"""Compares the speed of `craps-web score` with that of a minimal script."""

import json
import random
import sys
import tempfile
from datetime import datetime, timedelta
from pathlib import Path

from . import side_by_side

BARE = """
import sys

def main():
    score = point = 0
    for line in open(sys.argv[1]):
        x, y = line.split(",")
        total = int(x) + int(y)
        if not point:
            if total in (7, 11):
                score += 1
            elif total in (2, 3, 12):
                score -= 1
            else:
                point = total
        elif total == point:
            score, point = score + 1, 0
        elif total == 7:
            score, point = score - 1, 0
    print(score)

main()
"""
CSV_LOOP = """
import csv, sys

def main():
    score = 0
    for number, time, x, y in csv.reader(open(sys.argv[1])):
        score += int(x) + int(y)

main()
"""
#: A header, and a row with its number n, its time and its faces.
SHAPES = {
    "CSV": ("n,time,die1,die2\n", "{n},{time},{x},{y}\n"),
    "Timestamped lines": ("", "{time} {x}-{y}\n"),
    "JSON Lines": ("", '{{"n": {n}, "time": "{time}", "die1": {x}, "die2": {y}}}\n'),
}
AWKWARD = {"one line of pairs": "3,4 ", "open brackets": "[", "digits": "1", "spaces": " "}


def score(path):
    return [sys.executable, "-m", "craps_web", "score", "--json", str(path)]


def written(path, text, times):
    with path.open("w") as file:
        for _ in range(times):
            file.write(text)
    return path


def shapes(folder, rand):
    start = datetime(2026, 3, 5)
    rows = [
        {
            "n": n,
            "time": start + timedelta(seconds=7 * n),
            "x": rand.randint(1, 6),
            "y": rand.randint(1, 6),
        }
        for n in range(1, 300_001)
    ]
    texts = {name: "".join(row.format(**r) for r in rows) for name, (_, row) in SHAPES.items()}
    peer = [sys.executable, "-c", CSV_LOOP, written(folder / "bare", texts["CSV"], 1)]
    files = [written(folder / name, SHAPES[name][0] + text, 1) for name, text in texts.items()]
    bare, *ours = side_by_side(peer, *map(score, files))
    assert len({run.output for run in ours}) == 1
    for name, run in zip(SHAPES, ours, strict=True):
        print(f"{name}: {run.seconds:.2f} s, {run.seconds / bare.seconds:.1f} x the csv loop")


def main(folder):
    rand = random.Random(1)
    shapes(folder, rand)
    lines = "".join(f"{rand.randint(1, 6)},{rand.randint(1, 6)}\n" for _ in range(100_000))
    one, ten = written(folder / "one", lines, 10), written(folder / "ten", lines, 100)
    bare, ours, tenfold = side_by_side([sys.executable, "-c", BARE, one], score(one), score(ten))
    assert json.loads(ours.output)["difference"] == int(bare.output)
    print(f"1,000,000 lines: {ours.seconds:.2f} s, {ours.seconds / bare.seconds:.2f} x the script")
    each_million = (tenfold.seconds - ours.seconds) / 9
    print(f"Each further million: {each_million / bare.seconds:.2f} x the script")
    print(f"10 x the lines: {tenfold.seconds / ours.seconds:.1f} x the time, ", end="")
    print(f"{tenfold.megabytes / ours.megabytes:.2f} x the memory")
    for name, unit in AWKWARD.items():
        text = unit * (100_000 // len(unit))
        files = written(folder / "one", text, 10), written(folder / "ten", text, 100)
        # Some of these are refused, which is as good an answer as a score.
        commands = [["sh", "-c", '"$@" 2>&1; [ $? -ne 1 ]', "sh", *score(file)] for file in files]
        small, large = side_by_side(*commands, times=1)
        print(f"10 MB against 1 MB of {name}: {large.seconds / small.seconds:.1f} x the time")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
