"""A strategy's stakes at one table, for a printed card that the player takes to the casino."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ..coach.calls import join_words
from ..engine.house import House
from ..engine.money import MAX_BANKROLL
from ..engine.spots import SPOTS, Bet
from ..engine.table import Table
from ..strategy.model import BetLine, Strategy
from ..strategy.player import Order, apply_orders, player_for


class StakeRow(NamedTuple):
    #: Such as "Place 6 and 8", or "Pass line odds on 4 and 10".
    label: str
    #: The stake in cents at each step of the sentence's list of amounts.
    stakes: tuple[int, ...]


class CardSentence(NamedTuple):
    text: str
    #: Only a `bet` sentence has rows.
    rows: list[StakeRow]


def sentences(strategy: Strategy, house: House, unit: int) -> list[CardSentence]:
    """Return each sentence of the strategy, with the stakes that it comes to at this table.

    Raises StrategyError if the strategy does not fit the table.
    """
    bets = player_for(strategy, house, unit).bets
    # For each line number, the place or point numbers that share a bet's name and stakes.
    groups: dict[int, dict[tuple[str, tuple[int, ...]], list[int]]] = defaultdict(dict)
    for line in bets:
        for name, number, stakes in _stakes(line, list(bets), house):
            numbers = groups[line.line].setdefault((name, stakes), [])
            if number and number not in numbers:
                numbers.append(number)
    card = []
    for line_number, text in enumerate(strategy.text.split("\n"), 1):
        if text.strip():
            rows = [
                StakeRow(_label(name, numbers, house), stakes)
                for (name, stakes), numbers in groups[line_number].items()
            ]
            card.append(CardSentence(text.strip(), rows))
    return card


def _stakes(
    line: BetLine, bets: list[BetLine], house: House
) -> Iterator[tuple[str, int | None, tuple[int, ...]]]:
    """Yield the bet's name, its number and its stakes. Odds give one result for each point."""
    spot = SPOTS[line.spot]
    if not spot.behind:
        name = spot.label.removesuffix(f" {spot.number}")
        yield name, spot.number if name != spot.label else None, _cents(line)
        return
    # Odds are worked out for the largest stake on the first line that makes the flat bet.
    family = SPOTS[SPOTS[spot.behind].family if spot.has_traveled else spot.behind]
    flat = next((max(_cents(other)) for other in bets if other.spot == family.name), 0)
    for point in [spot.number] if spot.number else house.points:
        table = Table(MAX_BANKROLL, house, point, (Bet(spot.behind, flat),))
        orders = (Order(spot.name, amount.cents, amount.multiple) for amount in line.amounts)
        stakes = tuple(apply_orders(table, [order]).stake(spot.name) for order in orders)
        yield f"{family.label} odds on", point, stakes


def _cents(line: BetLine) -> tuple[int, ...]:
    return tuple(amount.cents for amount in line.amounts)


def _label(name: str, numbers: list[int], house: House) -> str:
    """Return the name with its numbers, which are left out for odds on every point."""
    if name.endswith(" on") and len(numbers) == len(house.points):
        return name.removesuffix(" on")
    return f"{name} {join_words(sorted(numbers), 'and')}" if numbers else name
