"""The ways of playing that the planner tries at a table, and the units that it tries them at."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, takewhile
from math import inf, sqrt
from typing import NamedTuple

from ..engine.house import House
from ..engine.money import DOLLAR
from ..engine.paytables import odds_multiple
from ..engine.spots import SPOTS
from ..strategy.model import Strategy
from ..strategy.presets import presets
from ..strategy.reading import parse
from .plan import Plan

_ODDS_MULTIPLES = (1, 2, 3, 4, 5, 10, 20, 50)
#: In dollars, and again in hundreds and so on: what a player would bet, each up to twice the last.
_ROUND_UNITS = (1, 2, 3, 5, 10, 15, 25, 50)


class Candidate(NamedTuple):
    """Its key names it in an address, and is a preset's short name where it is one."""

    key: str
    strategy: Strategy
    catch: str


def candidates_for(house: House) -> dict[str, Candidate]:
    """Every preset, and each line at the multiples of odds that lie below the table's cap."""
    candidates = [
        Candidate(slug, preset.strategy, preset.catch) for slug, preset in presets().items()
    ]
    for slug, line, odds in (
        ("pass", "pass", "pass_odds"),
        ("dont-pass", "don't pass", "dont_pass_odds"),
    ):
        caps = [odds_multiple(SPOTS[odds], point, house) for point in house.points]
        for multiple in (
            multiple
            for multiple in _ODDS_MULTIPLES
            if multiple <= min(caps) and multiple < max(caps)
        ):
            text = f"bet 1 unit on {line}\nbet {multiple}x odds on {line}"
            strategy = parse(text, f"{presets()[slug].title} with {multiple}x odds")
            about = f"One unit on {line}, and {multiple} behind it once there is a point."
            catch = "The odds cost nothing, but they widen the swings."
            candidates.append(
                Candidate(f"{slug}-{multiple}x", replace(strategy, about=about), catch)
            )
    return {candidate.key: candidate for candidate in candidates}


def units_to_try(plan: Plan, max_count: int) -> list[int]:
    """Rising, from the table minimum unless that is too little to reach the goal."""
    house, goal, root = plan.house, plan.win_goal or 0, sqrt(plan.length)
    # Below this, even full odds would seldom reach the goal or come near to running short.
    swing = max(float(odds_multiple(SPOTS["pass_odds"], 6, house)) / 5, 1) * root
    room = min(goal / 1.5, min(plan.bankroll, plan.loss_limit or inf) / 10)
    least = min(room / swing, plan.bankroll / 100)
    # By this, even the flat pass line has won or lost long before the end.
    greatest = min(max(20 * goal / root, 7 * house.minimum), house.maximum, plan.bankroll)
    found = [house.minimum]
    for unit in takewhile(lambda unit: unit <= greatest, _round_units()):
        if unit > found[-1]:
            found = [unit] if unit <= least else [*found, unit]
    places = (round(place * (len(found) - 1) / (max_count - 1)) for place in range(max_count))
    return [found[place] for place in dict.fromkeys(places)]


def _round_units() -> Iterator[int]:
    return (unit * 100**power * DOLLAR for power in count() for unit in _ROUND_UNITS)
