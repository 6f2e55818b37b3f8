"""A strategy fitted to one table: its units in dollars, and its stakes within the limits."""

from ..engine.errors import RuleError
from ..engine.house import House
from ..engine.legality import check_limits, why_closed
from ..engine.money import DOLLAR
from ..engine.spots import SPOTS, Kind, Spot
from ..engine.table import Table
from ..settings import USUAL_UNIT
from .model import ONE, Amount, BetLine, Counter, Strategy, WhenLine
from .sentences import place_unit


def unit_at(house: House, chosen: int | None = None) -> int:
    return chosen or max(USUAL_UNIT, house.minimum)


def fitted(strategy: Strategy, house: House, unit: int) -> tuple[BetLine, ...]:
    """Its bets with no units left. Raises StrategyError for a line that this table refuses."""
    table = Table(house=house)
    counters = {counter.name: counter for counter in strategy.counters}
    bets = []
    lines: list[BetLine | WhenLine] = [*strategy.bets, *strategy.whens]
    for line in sorted(lines, key=lambda line: line.line):
        try:
            _check_offered(line, table)
            if isinstance(line, BetLine) and (spot := SPOTS[line.spot]).offered_by(house):
                amounts = tuple(_in_cents(amount, spot, house, unit) for amount in line.amounts)
                bets.append(line._replace(amounts=amounts))
                if not spot.behind:
                    _check_stakes(bets[-1], table, counters)
        except RuleError as error:
            raise strategy.mistake(line.line, error) from None
    return tuple(bets)


def _check_offered(line: BetLine | WhenLine, table: Table) -> None:
    own = (line.spot,) if isinstance(line, BetLine) else line.event.spots
    for name in (*own, *(name for number in line.numbers for name in number.spots)):
        spot = SPOTS[name]
        if spot.has_travelled:
            # "come" stands for a bet on every number that any house has.
            spot = SPOTS[SPOTS[spot.behind or name].family]
        if not spot.offered_by(table.house):
            prop = f"prop {spot.number}"
            hint = f" For the one-roll bet, write “{prop}”." if spot.kind is Kind.PLACE else ""
            raise RuleError(f"{why_closed(table, spot)}{hint}")


def _in_cents(amount: Amount, spot: Spot, house: House, unit: int) -> Amount:
    if not amount.units:
        return amount
    whole = max(-(-amount.units * unit // (ONE * DOLLAR)), spot.minimum(house) // DOLLAR)
    if place_unit(spot) != 5:
        whole = -(-whole // 5) * place_unit(spot)
    return Amount(whole * DOLLAR)


def _check_stakes(line: BetLine, table: Table, counters: dict[str, Counter]) -> None:
    """The least and the most that each amount can come to."""
    low = high = 1
    if line.times:
        counter = counters[line.times.name]
        low, high = max(counter.low, 1), counter.high
        for number, at_least, bound in line.tests:
            if number == line.times and isinstance(bound, int):
                low, high = (max(low, bound), high) if at_least else (low, min(high, bound - 1))
    for amount in line.amounts:
        if amount.cents and low <= high:
            check_limits(table, SPOTS[line.spot], amount.cents * low)
            check_limits(table, SPOTS[line.spot], amount.cents * high)
