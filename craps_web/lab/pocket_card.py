"""A way to play in a player's words, with its stakes, for a card to take to the casino."""

import re
import tomllib
from collections import defaultdict
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from ..coach.english import join_words
from ..engine.house import House
from ..engine.money import dollars
from .candidates import Candidate
from .proper_stakes import Stakes, stakes_of
from .wording import counted


class StakeRow(NamedTuple):
    #: Such as "Place 6 and 8", or "Pass line odds on 4 and 10".
    label: str
    #: Each stake in cents, with when to bet it. A stake that never changes has "" for when.
    stakes: list[tuple[str, int]]


class PocketCard(NamedTuple):
    #: What to do, as whole sentences.
    steps: list[str]
    rows: list[StakeRow]


def pocket_card(candidate: Candidate, house: House, unit: int) -> PocketCard:
    """Return the card for a candidate, whose odds must already be rounded for this unit."""
    # A key such as "pass-2x" uses the words of "pass-odds".
    words = _words()[re.sub(r"-[0-9]+x$", "-odds", candidate.key)]
    steps = [
        re.sub(r"\{([0-9]+)\}", lambda units: dollars(int(units[1]) * unit), step)
        for step in words["steps"]
    ]
    numbers_by_bet: dict[tuple[str, tuple[int, ...]], list[int]] = defaultdict(list)
    for stakes in stakes_of(candidate.strategy, house, unit):
        name, number = _name_and_number(stakes)
        numbers_by_bet[name, stakes.amounts] += [number] if number else []
    rows = [
        StakeRow(_label(name, numbers, house), _ladder(amounts, words.get("ladder")))
        for (name, amounts), numbers in numbers_by_bet.items()
    ]
    return PocketCard(steps, rows)


@cache
def _words() -> dict[str, dict[str, Any]]:
    return tomllib.loads(files(__package__).joinpath("pocket_card.toml").read_text("utf-8"))


def _name_and_number(stakes: Stakes) -> tuple[str, int | None]:
    """Return a pair such as ("Place", 6), ("Come odds on", 5) or ("Field", None)."""
    if stakes.point:
        return f"{stakes.flat_spot.label} odds on", stakes.point
    spot = stakes.spot
    name = spot.label.removesuffix(f" {spot.number}")
    return name, spot.number if name != spot.label else None


def _label(name: str, numbers: list[int], house: House) -> str:
    """Return the name with its numbers, which are left out for odds on every point."""
    if name.endswith(" on") and len(numbers) == len(house.points):
        return name.removesuffix(" on")
    return f"{name} {join_words(sorted(numbers), 'and')}" if numbers else name


def _ladder(amounts: tuple[int, ...], kind: str | None) -> list[tuple[str, int]]:
    if len(amounts) == 1:
        return [("", amounts[0])]
    if kind == "steps":
        return [(f"Step {step}", cents) for step, cents in enumerate(amounts, 1)]
    return [
        (f"After {counted(wins, 'win')}" if wins else "At first", cents)
        for wins, cents in enumerate(amounts)
    ]
