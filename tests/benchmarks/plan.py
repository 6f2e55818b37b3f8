"""Times the planner against the lab's slowest preset, each as a whole process."""

import json
import sys

from . import side_by_side

COMMAND = [sys.executable, "-m", "craps_web"]
LAB = [*COMMAND, "lab", "double-tap"]
TABLE = ["--house=minimum=15", "--house=maximum=5000", "--house=rounding=dollar"]
PLAN = [*COMMAND, "plan", "--bankroll=1500", "--win-goal=300", *TABLE, "--seed=1", "--json"]
TRIPS = {"3 days of 4 hours": ["--hours=4", "--days=3"], "12 hours": ["--hours=12"]}
MAX_SLOWDOWN, MAX_MEGABYTES = 3, 300


def main():
    lab, *plans = side_by_side(LAB, *([*PLAN, *trip] for trip in TRIPS.values()))
    print(f"craps-web lab double-tap: {lab.seconds:.2f} s, in {lab.megabytes:.0f} MB")
    for title, plan in zip(TRIPS, plans, strict=True):
        print(
            f"{title}: {len(json.loads(plan.output))} options in {plan.seconds:.2f} s, "
            f"{plan.seconds / lab.seconds:.1f} x, in {plan.megabytes:.0f} MB"
        )
    assert all(plan.seconds <= MAX_SLOWDOWN * lab.seconds for plan in plans)
    assert all(plan.megabytes < MAX_MEGABYTES for plan in plans)


if __name__ == "__main__":
    main()
