"""Fit a strategy to one table: convert its units to cents, and check its bets against the rules."""

from collections.abc import Mapping

from ..engine.errors import RuleError
from ..engine.house import House
from ..engine.legality import check_limits, why_closed
from ..engine.money import DOLLAR, dollars, round_up
from ..engine.paytables import proper_step
from ..engine.placing import GROUPS, usual_totals
from ..engine.spots import SPOTS
from ..engine.table import Table
from ..settings import DEFAULT_UNIT
from .amounts import SCALE
from .ladder import Ladder, StepKind
from .model import BetLine, Cases, Condition, Counter, Mistake, Strategy, StrategyError, WhenLine


def unit_for(house: House, chosen: int | None = None) -> int:
    """Return the cents in one betting unit: the chosen amount, or the default for this house."""
    return chosen or max(DEFAULT_UNIT, house.minimum)


def fit_to_table(
    strategy: Strategy, house: House, unit: int
) -> tuple[list[BetLine], list[WhenLine]]:
    """Return the strategy's lines with all units converted to cents.

    Raises StrategyError, which lists every line that breaks the table's rules.
    """
    table = Table(house=house)
    counters = {counter.name: counter for counter in strategy.counters}
    bets: list[BetLine] = []
    whens: list[WhenLine] = []
    mistakes: dict[int, Mistake] = {}
    lines: list[BetLine | WhenLine] = [*strategy.bets, *strategy.whens]
    for line in lines:
        try:
            _check_spots_are_offered(line, table)
            if isinstance(line, WhenLine):
                whens.append(line._replace(cases=_cases_in_cents(line.cases, unit)))
            # This skips spots such as the odds on a come bet on 2, except at a crapless table.
            elif SPOTS[line.spot].offered_by(house):
                bet = _bet_in_cents(line, house, unit)
                _check_stakes(bet, table, counters)
                bets.append(bet)
        except RuleError as error:
            mistakes.setdefault(line.line, Mistake(line.line, str(error)))
    for bet in bets:
        if bet.ladder:
            try:
                _check_steps(bet.ladder, table)
            except RuleError as error:
                mistakes.setdefault(bet.ladder.line, Mistake(bet.ladder.line, str(error)))
    if mistakes:
        raise strategy.refused(mistakes.values())
    return bets, whens


def with_table_mistakes(error: StrategyError, house: House, unit: int | None) -> StrategyError:
    """Return a parsing error extended with the lines that parsed but break the table's rules."""
    if error.strategy:
        try:
            fit_to_table(error.strategy, house, unit_for(house, unit))
        except StrategyError as table_error:
            return error.strategy.refused({*error.mistakes, *table_error.mistakes}, type(error))
    return error


def _bet_in_cents(line: BetLine, house: House, unit: int) -> BetLine:
    spot = SPOTS[line.spot]
    pressed = line.pressed
    if pressed and pressed.press:
        pressed = pressed._replace(press=pressed.press.fit_to_table(spot, house, unit))
    amounts = tuple(
        amount.without_units(spot, unit, spot.minimum(house)) for amount in line.amounts
    )
    return line._replace(
        amounts=amounts,
        cases=_cases_in_cents(line.cases, unit),
        pressed=pressed,
        ladder=line.ladder.fit_to_table(house, unit) if line.ladder else None,
    )


def _cases_in_cents(cases: Cases, unit: int) -> Cases:
    if not any(condition.in_units for case in cases for condition in case):
        return cases
    return tuple(
        tuple(_condition_in_cents(condition, unit) for condition in case) for case in cases
    )


def _condition_in_cents(condition: Condition, unit: int) -> Condition:
    if not (condition.in_units and isinstance(condition.bound, int)):
        return condition
    scaled_cents = condition.bound * unit
    if condition.is_just_above:
        scaled_cents += 1
    return Condition(condition.number, condition.at_least, round_up(scaled_cents, SCALE) // SCALE)


def _check_spots_are_offered(line: BetLine | WhenLine, table: Table) -> None:
    names = [line.spot] if isinstance(line, BetLine) else list(line.event.spots)
    # Each spot of a ladder has a `bet` line of its own, which is the line to blame for that spot.
    names += [
        name
        for number in line.numbers
        if not (number.line or number.ladder)
        for name in number.spots
    ]
    for name in names:
        spot = SPOTS[name]
        if spot.has_traveled:
            # "come" stands for come bets on every number that any house has, so it is enough
            # that this house offers the come bet itself.
            flat = SPOTS[spot.behind or name]
            spot = SPOTS[flat.family]
        if not spot.offered_by(table.house):
            raise RuleError(str(why_closed(table, spot)))


def _check_stakes(line: BetLine, table: Table, counters: Mapping[str, Counter]) -> None:
    """Check each amount against the table's limits, at its smallest and largest multiplier."""
    if SPOTS[line.spot].behind:
        # Odds over the cap are trimmed during play, and are not a mistake.
        return
    multipliers = dict.fromkeys(
        multiplier
        for case in line.cases
        for multiplier in _extreme_multipliers(line, case, counters)
    )
    for multiplier in multipliers:
        for amount in line.amounts:
            if amount.cents:
                _check_stake(line, table, amount.cents * multiplier)


def _check_steps(ladder: Ladder, table: Table) -> None:
    """Check each "go to" against the table's limits, as if it were a `bet` line."""
    for step in ladder.steps:
        if step.kind is StepKind.GO_TO:
            as_line = BetLine(ladder.line, ladder.spot, (step.amount,), group=ladder.group)
            _check_stake(as_line, table, step.amount.cents)


def _extreme_multipliers(
    line: BetLine, case: tuple[Condition, ...], counters: Mapping[str, Counter]
) -> list[int]:
    """Return the lowest and highest positive values of the line's "times" that the case allows."""
    if not line.times:
        return [1]
    counter = counters[line.times.name]
    low = max(counter.low, 1)
    high = counter.high
    for condition in case:
        if condition.number == line.times and isinstance(condition.bound, int):
            if condition.at_least:
                low = max(low, condition.bound)
            else:
                high = min(high, condition.bound - 1)
    return [low, high] if low <= high else []


def _check_stake(line: BetLine, table: Table, stake: int) -> None:
    """Raise RuleError for a stake outside the limits, suggesting a valid stake where possible."""
    spot = SPOTS[line.spot]
    minimum = table.house.minimum
    try:
        check_limits(table, spot, stake)
    except RuleError as error:
        if stake >= minimum or line.times:
            raise
        if line.group and (totals := usual_totals(GROUPS[line.group], table.house)):
            raise RuleError(
                f"that puts {dollars(stake)} on {spot.label}, and the table minimum is "
                f"{dollars(minimum)}. Try {dollars(totals[0])} {line.group}."
            ) from None
        # The engine suggests a stake only if the minimum itself is not a proper one.
        step = proper_step(spot, None)
        if step > DOLLAR and minimum % step == 0:
            raise RuleError(f"{error} Try {dollars(minimum)}.") from None
        raise
