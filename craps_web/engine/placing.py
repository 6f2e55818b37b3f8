"""Actions on several place bets at once, such as "$44 inside" or "all off".

Amounts here are counted in units, and a unit is about one $5 chip on each number. A unit is
adjusted so that it pays whole dollars: on the 6 and 8 it is $6.
"""

from .errors import RuleError
from .house import House
from .line import POINTS
from .money import dollars, round_up
from .moves import bet_all
from .paytables import proper_step
from .presses import RED_CHIP, set_stake
from .spots import SPOTS, Kind
from .table import Table

INSIDE = (5, 6, 8, 9)
GROUPS = {"inside": INSIDE, "outside": (4, 5, 9, 10), "across": POINTS}


def add(table: Table, numbers: tuple[int, ...], amount: int) -> Table:
    """Add about `amount`, or the table minimum if that is more, to each number's place bet.

    Each stake is rounded up to a proper one. For example, $10 puts $12 on the 6.
    """
    additions = {}
    for spot, extra in _stakes_for(numbers, max(amount, table.house.minimum)).items():
        current = table.stake(spot)
        additions[spot] = round_up(current + extra, proper_step(SPOTS[spot], None)) - current
    return bet_all(table, additions)


def remove(table: Table, numbers: tuple[int, ...], amount: int) -> Table:
    """Take about `amount` off each number's place bet.

    A bet that would be left under the table minimum is taken down completely.
    """
    reductions = {
        spot: cents for spot, cents in _stakes_for(numbers, amount).items() if table.stake(spot)
    }
    if not reductions:
        raise RuleError("You have no place bet on those numbers to remove.")
    for spot, reduction in reductions.items():
        remaining = table.stake(spot) - reduction
        table = set_stake(table, spot, remaining if remaining >= table.house.minimum else 0)
    return table


def set_total(table: Table, numbers: tuple[int, ...], total: int) -> Table:
    """Raise or lower the place bets on `numbers` so that they add up to `total`.

    If the total divides into proper stakes only when the point is left out, the point gets no
    place bet. If it does not divide either way, RuleError names two nearby totals that do.
    """
    without_point = tuple(number for number in numbers if number != table.point)
    for covered in (numbers, without_point):
        stakes = _stakes_for(covered, _largest_amount_within(covered, total, table.house))
        if sum(stakes.values()) == total:
            no_bets = {f"place:{number}": 0 for number in numbers}
            return _set_stakes(table, no_bets | stakes)
    amount = _largest_amount_within(numbers, total, table.house)
    lower, higher = _total_for(numbers, amount), _total_for(numbers, amount + RED_CHIP)
    raise RuleError(
        f"{dollars(total)} does not split over those numbers in proper units "
        f"at this table. Try {dollars(lower)} or {dollars(higher)}."
    )


def usual_totals(numbers: tuple[int, ...], house: House) -> list[int]:
    """Return a few small totals that `set_total` accepts, such as $22, $44, $66 and $110 inside."""
    smallest = round_up(house.minimum, RED_CHIP)
    amounts = [smallest + extra_units * RED_CHIP for extra_units in (0, 1, 2, 4)]
    return [
        _total_for(numbers, amount)
        for amount in amounts
        if max(_stakes_for(numbers, amount).values()) <= house.maximum
    ]


def call_all(table: Table, working: bool | None) -> Table:
    """Call every place bet on or off. Buy bets are included, as they are at a real table."""
    spots = [bet.spot for bet in table.bets if SPOTS[bet.spot].kind in (Kind.PLACE, Kind.BUY)]
    if not spots:
        raise RuleError("You have no place bets to call on or off.")
    for spot in spots:
        table = table.call(spot, working)
    return table


def _set_stakes(table: Table, stakes: dict[str, int]) -> Table:
    """Set each spot's stake. Bets are lowered first, so that their chips can pay for the raises."""
    for spot, stake in stakes.items():
        table = set_stake(table, spot, min(stake, table.stake(spot)))
    missing = {spot: stake - table.stake(spot) for spot, stake in stakes.items()}
    return bet_all(table, {spot: cents for spot, cents in missing.items() if cents})


def _stakes_for(numbers: tuple[int, ...], amount: int) -> dict[str, int]:
    """Return the proper stake for each number's place spot, given about `amount` on each."""
    units = round_up(amount, RED_CHIP) // RED_CHIP
    stakes = {}
    for number in numbers:
        spot = f"place:{number}"
        step = proper_step(SPOTS[spot], None)
        stakes[spot] = round_up(units * max(step, RED_CHIP), step)
    return stakes


def _total_for(numbers: tuple[int, ...], amount: int) -> int:
    return sum(_stakes_for(numbers, amount).values())


def _largest_amount_within(numbers: tuple[int, ...], total: int, house: House) -> int:
    """Return the largest amount per number that `total` pays for, but at least the minimum."""
    # Four units need no rounding on any number, so a quarter of their cost is the cost of a unit.
    units = total * 4 // _total_for(numbers, 4 * RED_CHIP)
    amount = units * RED_CHIP
    if _total_for(numbers, amount) > total:
        amount -= RED_CHIP
    return max(amount, round_up(house.minimum, RED_CHIP))
