"""Actions on several place bets at once, such as "$44 inside" or "bets off".

Amounts here are counted in units, and a unit is about one $5 chip on each number. A unit is
adjusted so that it pays whole dollars: on the 6 and 8 it is $6.
"""

from .errors import RuleError
from .house import House
from .line import POINTS
from .money import dollars, round_up
from .moves import bet_all
from .paytables import proper_step
from .presses import RED_CHIP
from .spots import SPOTS, Bet, Kind, Spot, spots_of
from .table import Table

INSIDE = (5, 6, 8, 9)
GROUPS = {"inside": INSIDE, "outside": (4, 5, 9, 10), "across": POINTS}
#: A dealer takes "place bets" to include buy bets.
PLACED_KINDS = (Kind.PLACE, Kind.BUY)
PLACED_SPOTS = spots_of(*PLACED_KINDS)
_CALLED_TOGETHER = PLACED_SPOTS | spots_of(Kind.HARD)


def add(table: Table, numbers: tuple[int, ...], amount: int) -> Table:
    """Add about `amount`, or the table minimum if that is more, to each number's place bet.

    Each stake is rounded up to a proper one. For example, $10 puts $12 on the 6.
    """
    additions = {}
    for spot, extra in _stakes_for(numbers, max(amount, table.house.minimum)).items():
        current = table.stake(spot)
        additions[spot] = round_up(current + extra, proper_step(SPOTS[spot], None)) - current
    return bet_all(table, additions)


def add_total(table: Table, numbers: tuple[int, ...], total: int) -> Table:
    """Add `total` to the place bets on `numbers`, divided into proper stakes.

    If the total divides only when the point is left out, the point gets nothing. If it does not
    divide either way, RuleError names two nearby totals that do.
    """
    without_point = tuple(number for number in numbers if number != table.point)
    for covered in (numbers, without_point):
        stakes = _stakes_for(covered, _largest_amount_within(covered, total, table.house))
        if sum(stakes.values()) == total:
            return bet_all(table, stakes)
    amount = _largest_amount_within(numbers, total, table.house)
    lower, higher = _total_for(numbers, amount), _total_for(numbers, amount + RED_CHIP)
    raise RuleError(
        f"{dollars(total)} does not split over those numbers in proper units "
        f"at this table. Try {dollars(lower)} or {dollars(higher)}."
    )


def usual_totals(numbers: tuple[int, ...], house: House) -> list[int]:
    """Return a few small totals that `add_total` accepts, such as $22, $44, $66 and $110 inside."""
    smallest = round_up(house.minimum, RED_CHIP)
    amounts = [smallest + extra_units * RED_CHIP for extra_units in (0, 1, 2, 4)]
    return [
        _total_for(numbers, amount)
        for amount in amounts
        if max(_stakes_for(numbers, amount).values()) <= house.maximum
    ]


def usual_stake(spot: Spot, house: House) -> int:
    """Return two units, or the table minimum if that is more, as a proper stake for the spot."""
    amount = max(2 * RED_CHIP, house.minimum)
    return (
        _stakes_for((spot.number or 0,), amount)[spot.name] if spot.kind is Kind.PLACE else amount
    )


def move(table: Table, source: int, target: int) -> Table:
    """Move a place bet to another number, keeping its units: $12 on the 8 becomes $10 on the 5."""
    if source == target:
        raise RuleError("Name another number to move the bet to.")
    old_spot, new_spot = f"place:{source}", f"place:{target}"
    old, moved = table.bet_on(old_spot), table.take_down(old_spot)
    assert old
    # Four units need no rounding on any number. An odd stake counts as the nearest whole unit.
    four_units = _total_for((source,), 4 * RED_CHIP)
    units = (4 * old.stake + four_units // 2) // four_units
    moved = bet_all(moved, _stakes_for((target,), max(units * RED_CHIP, table.house.minimum)))
    return moved if table.stake(new_spot) else moved.call(new_spot, old.call)


def place_and_buy_bets(table: Table) -> list[Bet]:
    return [bet for bet in table.bets if bet.spot in PLACED_SPOTS]


def take_all_down(table: Table) -> Table:
    """Take down every place and buy bet."""
    bets = place_and_buy_bets(table)
    if not bets:
        raise RuleError("You have no place or buy bets to take down.")
    return table.with_bets(set(table.bets) - set(bets))


def bets_called_together(table: Table) -> list[Bet]:
    """Return the bets that "bets off" applies to: the place, buy and hardway bets."""
    return [bet for bet in table.bets if bet.spot in _CALLED_TOGETHER]


def call_all(table: Table, working: bool | None) -> Table:
    """Call those bets on or off, or with None return them to the usual rule."""
    bets = bets_called_together(table)
    if not bets:
        raise RuleError("You have no place, buy or hardway bets to call on or off.")
    if all(bet.call is working for bet in bets):
        state = {True: "working", False: "off", None: "on, except on the come-out"}[working]
        raise RuleError(f"Your bets are already {state}.")
    for bet in bets:
        table = table.call(bet.spot, working)
    return table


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
