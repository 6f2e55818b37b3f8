"""Raising and lowering one bet. Each size is a stake to reach, which `set_stake` then makes."""

from contextlib import suppress

from .errors import RuleError
from .legality import largest_stake
from .money import DOLLAR, dollars, round_up
from .paytables import proper_step
from .settle import Result
from .spots import SPOTS, Spot, spot_named
from .table import Table

#: A red chip, by which bets on the line and the numbers go up.
RED_CHIP = 5 * DOLLAR


def unit(spot: Spot, puck: int | None) -> int:
    """What a dealer adds when told "up a unit"."""
    return round_up(DOLLAR if spot.in_the_centre else RED_CHIP, proper_step(spot, puck))


def up_a_unit(table: Table, spot: str) -> int:
    return _round_down_to_proper(
        table, spot, _require_stake(table, spot) + unit(SPOTS[spot], table.point)
    )


def doubled(table: Table, spot: str) -> int:
    return _capped(table, spot, 2 * _require_stake(table, spot))


def made_proper(table: Table, spot: str) -> int:
    """The nearest stake that pays whole dollars: $12 for $10 on the 6, or $6 if money is short."""
    stake, step = _require_stake(table, spot), proper_step(SPOTS[spot], table.point)
    for proper in (round_up(stake, step), stake // step * step):
        with suppress(RuleError):
            return set_stake(table, spot, proper).stake(spot) or stake
    return stake


def with_winnings(table: Table, won: Result) -> int:
    return _capped(table, won.bet.spot, stake_and_winnings(won, table.point))


def stake_and_winnings(won: Result, puck: int | None) -> int:
    """The stake that won and what it won, less the odd change: $12 and $14 on the 6 make $24."""
    step = proper_step(SPOTS[won.bet.spot], puck)
    return (won.bet.stake + won.net) // step * step


def set_stake(table: Table, spot: str, stake: int) -> Table:
    """Raise or lower a bet to `stake`, under the rules for doing either."""
    change = stake - table.stake(spot)
    if change < 0:
        return table.take_down(spot, -change)
    return table.bet(spot, change) if change else table


def press_winnings(table: Table, spot: str, won: Result | None) -> Table:
    """`won` is what the last roll won on this spot."""
    label = spot_named(spot).label
    if won is None:
        raise RuleError(f"{label} did not win on the last roll, so it has no winnings to press.")
    stake = with_winnings(table, won)
    if stake <= table.stake(spot):
        raise RuleError(
            f"{label} is at {dollars(table.stake(spot))}, and its winnings take it no higher."
        )
    return set_stake(table, spot, stake)


def _require_stake(table: Table, spot: str) -> int:
    if stake := table.stake(spot):
        return stake
    raise RuleError(f"You have no bet on {spot_named(spot).label} to press.")


def _round_down_to_proper(table: Table, spot: str, stake: int) -> int:
    step = proper_step(SPOTS[spot], table.point)
    return _capped(table, spot, stake // step * step)


def _capped(table: Table, spot: str, stake: int) -> int:
    """As far as the limit allows. A bet already there is left for the table to refuse."""
    most = largest_stake(table, SPOTS[spot])
    return min(stake, most) if table.stake(spot) < most else stake
