"""A strategy fit_to_table to one table: its units in dollars, and its stakes within the limits."""

from collections.abc import Mapping

from ..engine.errors import RuleError
from ..engine.house import House
from ..engine.legality import check_limits, why_closed
from ..engine.money import DOLLAR, dollars, round_up
from ..engine.paytables import proper_step
from ..engine.placing import GROUPS, usual_totals
from ..engine.spots import SPOTS, Kind
from ..engine.table import Table
from ..settings import USUAL_UNIT
from .amounts import SCALE
from .model import BetLine, Cases, Counter, Mistake, Strategy, StrategyError, Test, WhenLine


def unit_at(house: House, chosen: int | None = None) -> int:
    return chosen or max(USUAL_UNIT, house.minimum)


def fit_to_table(
    strategy: Strategy, house: House, unit: int
) -> tuple[list[BetLine], list[WhenLine]]:
    """Its lines with no units left. Raises StrategyError for all that this table refuses."""
    table = Table(house=house)
    counters = {counter.name: counter for counter in strategy.counters}
    bets, whens, refused = [], [], dict[int, Mistake]()
    lines: list[BetLine | WhenLine] = [*strategy.bets, *strategy.whens]
    for line in lines:
        try:
            _check_offered(line, table)
            if isinstance(line, WhenLine):
                whens.append(line._replace(cases=_cases_at(line.cases, unit)))
            elif SPOTS[line.spot].offered_by(house):
                bets.append(_bet_at(line, house, unit))
                _check_stakes(bets[-1], table, counters)
        except RuleError as error:
            refused.setdefault(line.line, Mistake(line.line, str(error)))
    if refused:
        raise strategy.refused(refused.values())
    return bets, whens


def with_table_mistakes(error: StrategyError, house: House, unit: int | None) -> StrategyError:
    """A text's mistakes, with what this table refuses of the lines that could be read."""
    if error.strategy:
        try:
            fit_to_table(error.strategy, house, unit_at(house, unit))
        except StrategyError as more:
            return error.strategy.refused({*error.mistakes, *more.mistakes}, type(error))
    return error


def _bet_at(line: BetLine, house: House, unit: int) -> BetLine:
    spot, pressed = SPOTS[line.spot], line.pressed
    if pressed and pressed.press:
        pressed = pressed._replace(press=pressed.press.at(spot, house, unit))
    amounts = tuple(amount.at(spot, unit, spot.minimum(house)) for amount in line.amounts)
    return line._replace(amounts=amounts, cases=_cases_at(line.cases, unit), pressed=pressed)


def _cases_at(cases: Cases, unit: int) -> Cases:
    def in_cents(test: Test) -> Test:
        if not (test.in_units and isinstance(test.bound, int)):
            return test
        cents = round_up(test.bound * unit + test.is_over, SCALE) // SCALE
        return Test(test.number, test.at_least, cents)

    if not any(test.in_units for case in cases for test in case):
        return cases
    return tuple(tuple(map(in_cents, case)) for case in cases)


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


def _check_stakes(line: BetLine, table: Table, counters: Mapping[str, Counter]) -> None:
    """The least and the most that each amount can come to."""
    if SPOTS[line.spot].behind:
        return
    for times in dict.fromkeys(n for case in line.cases for n in _times(line, case, counters)):
        for amount in line.amounts:
            if amount.cents:
                _check_stake(line, table, amount.cents * times)


def _times(line: BetLine, case: tuple[Test, ...], counters: Mapping[str, Counter]) -> list[int]:
    if not line.times:
        return [1]
    counter = counters[line.times.name]
    low, high = max(counter.low, 1), counter.high
    for number, at_least, bound, *_ in case:
        if number == line.times and isinstance(bound, int):
            low, high = (max(low, bound), high) if at_least else (low, min(high, bound - 1))
    return [low, high] if low <= high else []


def _check_stake(line: BetLine, table: Table, stake: int) -> None:
    spot, least = SPOTS[line.spot], table.house.minimum
    try:
        check_limits(table, spot, stake)
    except RuleError as error:
        if stake >= least or line.times:
            raise
        if line.group and (totals := usual_totals(GROUPS[line.group], table.house)):
            raise RuleError(
                f"that puts {dollars(stake)} on {spot.label}, and the table minimum is "
                f"{dollars(least)}. Try {dollars(totals[0])} {line.group}."
            ) from None
        if proper_step(spot, None) > DOLLAR and not least % proper_step(spot, None):
            raise RuleError(f"{error} Try {dollars(least)}.") from None
        raise
