"""A strategy's stakes at one table, in dollars, for a card to take along."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ..coach.calls import either
from ..engine.house import House
from ..engine.money import MAX_BANKROLL
from ..engine.spots import SPOTS, Bet
from ..engine.table import Table
from ..strategy.model import BetLine, Strategy
from ..strategy.player import Order, player_for, put_up


class StakeRow(NamedTuple):
    #: Such as "Place 6 and 8", or "Pass line odds on 4 and 10".
    label: str
    #: Cents, at each step of the sentence's list.
    stakes: tuple[int, ...]


class CardSentence(NamedTuple):
    text: str
    #: None but a `bet` has any.
    rows: list[StakeRow]


def sentences(strategy: Strategy, house: House, unit: int) -> list[CardSentence]:
    """Raises StrategyError if the strategy does not fit the table."""
    bets = player_for(strategy, house, unit).bets
    numbers: dict[int, dict[tuple[str, tuple[int, ...]], list[int]]] = defaultdict(dict)
    for line in bets:
        for name, number, stakes in _stakes(line, list(bets), house):
            alike = numbers[line.line].setdefault((name, stakes), [])
            alike += [number] if number and number not in alike else []
    return [
        CardSentence(
            text.strip(),
            [
                StakeRow(_label(name, on, house), stakes)
                for (name, stakes), on in numbers[line].items()
            ],
        )
        for line, text in enumerate(strategy.text.split("\n"), 1)
        if text.strip()
    ]


def _stakes(
    line: BetLine, bets: list[BetLine], house: House
) -> Iterator[tuple[str, int | None, tuple[int, ...]]]:
    spot = SPOTS[line.spot]
    if not spot.behind:
        name = spot.label.removesuffix(f" {spot.number}")
        yield name, spot.number if name != spot.label else None, _cents(line)
        return
    # The odds are what the player would put behind the first stake of the flat bet.
    family = SPOTS[SPOTS[spot.behind].family if spot.has_travelled else spot.behind]
    flat = next((max(_cents(other)) for other in bets if other.spot == family.name), 0)
    for point in [spot.number] if spot.number else house.points:
        table = Table(MAX_BANKROLL, house, point, (Bet(spot.behind, flat),))
        orders = (Order(spot.name, amount.cents, amount.multiple) for amount in line.amounts)
        stakes = tuple(put_up(table, [order]).stake(spot.name) for order in orders)
        yield f"{family.label} odds on", point, stakes


def _cents(line: BetLine) -> tuple[int, ...]:
    return tuple(amount.cents for amount in line.amounts)


def _label(name: str, numbers: list[int], house: House) -> str:
    if name.endswith(" on") and len(numbers) == len(house.points):
        return name.removesuffix(" on")
    return f"{name} {either(sorted(numbers), 'and')}" if numbers else name
