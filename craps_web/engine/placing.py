"""The place bets as a group: inside and across, up, down, off and on."""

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
    """Place about `amount` on each number, in units that pay whole dollars: $10 puts $12 on 6."""
    more = _stakes_for(numbers, max(amount, table.house.minimum))
    stakes = {spot: _round_up_to_proper(spot, table.stake(spot) + more[spot]) for spot in more}
    return bet_all(table, {spot: stake - table.stake(spot) for spot, stake in stakes.items()})


def remove(table: Table, numbers: tuple[int, ...], amount: int) -> Table:
    """Take as much off each. A bet that would be left under the minimum comes down."""
    less = {spot: off for spot, off in _stakes_for(numbers, amount).items() if table.stake(spot)}
    if not less:
        raise RuleError("You have no place bet on those numbers to remove.")
    for spot, off in less.items():
        left = table.stake(spot) - off
        table = set_stake(table, spot, left if left >= table.house.minimum else 0)
    return table


def set_total(table: Table, numbers: tuple[int, ...], total: int) -> Table:
    """Make it $44 inside, say. A total that fits only without the point leaves the point bare."""
    for covered in (numbers, tuple(number for number in numbers if number != table.point)):
        stakes = _stakes_for(covered, _largest_amount_within(covered, total, table.house))
        if sum(stakes.values()) == total:
            wanted = dict.fromkeys(_stakes_for(numbers, RED_CHIP), 0) | stakes
            for spot, stake in wanted.items():
                table = set_stake(table, spot, min(stake, table.stake(spot)))
            missing = {spot: stake - table.stake(spot) for spot, stake in wanted.items()}
            return bet_all(table, {spot: cents for spot, cents in missing.items() if cents})
    below = _largest_amount_within(numbers, total, table.house)
    nearest = " or ".join(
        dollars(_total_for(numbers, amount)) for amount in (below, below + RED_CHIP)
    )
    raise RuleError(
        f"{dollars(total)} does not split over those numbers in proper units "
        f"at this table. Try {nearest}."
    )


def usual_totals(numbers: tuple[int, ...], house: House) -> list[int]:
    """The first few totals that `set_total` takes: $22, $44, $66 and $110 inside."""
    least = round_up(house.minimum, RED_CHIP)
    amounts = [least + reds * RED_CHIP for reds in (0, 1, 2, 4)]
    fitting = [a for a in amounts if max(_stakes_for(numbers, a).values()) <= house.maximum]
    return [_total_for(numbers, amount) for amount in fitting]


def call_all(table: Table, working: bool | None) -> Table:
    """Bought numbers go with the placed ones, as they do for a dealer."""
    spots = [bet.spot for bet in table.bets if SPOTS[bet.spot].kind in (Kind.PLACE, Kind.BUY)]
    if not spots:
        raise RuleError("You have no place bets to call on or off.")
    for spot in spots:
        table = table.call(spot, working)
    return table


def _stakes_for(numbers: tuple[int, ...], amount: int) -> dict[str, int]:
    reds = round_up(amount, RED_CHIP) // RED_CHIP
    steps = {f"place:{n}": proper_step(SPOTS[f"place:{n}"], None) for n in numbers}
    return {spot: round_up(reds * max(step, RED_CHIP), step) for spot, step in steps.items()}


def _round_up_to_proper(spot: str, stake: int) -> int:
    return round_up(stake, proper_step(SPOTS[spot], None))


def _total_for(numbers: tuple[int, ...], amount: int) -> int:
    return sum(_stakes_for(numbers, amount).values())


def _largest_amount_within(numbers: tuple[int, ...], total: int, house: House) -> int:
    """The most on each number that `total` covers, and at least the minimum."""
    # Four units need no rounding on any number, so they give the exact cost of one.
    amount = total * 4 // _total_for(numbers, 4 * RED_CHIP) * RED_CHIP
    if _total_for(numbers, amount) > total:
        amount -= RED_CHIP
    return max(amount, round_up(house.minimum, RED_CHIP))
