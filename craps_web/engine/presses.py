"""Raising ("pressing") or lowering one bet.

Functions such as `up_a_unit` and `doubled` only calculate the new stake, so that a page can show it
on a button. `set_stake` then changes the bet.
"""

from contextlib import suppress

from .errors import RuleError
from .legality import largest_stake
from .money import DOLLAR, dollars, round_down, round_up
from .paytables import proper_step, rounded_payouts
from .settle import Result
from .spots import SPOTS, Bet, Kind, Spot, spot_named
from .table import Table

#: The usual step for raising a bet on the line or on a number.
RED_CHIP = 5 * DOLLAR


def unit(spot: Spot, puck: int | None) -> int:
    """Return the amount that a dealer adds to a bet when the player says "up a unit"."""
    chip = DOLLAR if spot.is_in_center else RED_CHIP
    return round_up(chip, proper_step(spot, puck))


def up_a_unit(table: Table, spot: str) -> int:
    """Return the stake on `spot` plus one unit, rounded down to a proper stake."""
    raised = _require_stake(table, spot) + unit(SPOTS[spot], table.point)
    return _capped(table, spot, round_down(raised, proper_step(SPOTS[spot], table.point)))


def doubled(table: Table, spot: str) -> int:
    """Return twice the stake on `spot`, or the spot's limit if that is less."""
    return _capped(table, spot, 2 * _require_stake(table, spot))


def made_proper(table: Table, spot: str) -> int:
    """Return the next proper stake up, or the next one down if the player cannot go up.

    For $10 on the 6 that is $12, or else $6. The stake is unchanged if neither is allowed, or if
    it already pays in full.
    """
    stake = _require_stake(table, spot)
    if not rounded_payouts(Bet(spot, stake), table.point, table.house):
        return stake
    step = proper_step(SPOTS[spot], table.point)
    for proper in (round_up(stake, step), round_down(stake, step)):
        with suppress(RuleError):
            set_stake(table, spot, proper)  # This call only checks that the change is allowed.
            return proper or stake
    return stake


def with_winnings(table: Table, won: Result) -> int:
    """Return `stake_and_winnings` for the bet that won, or the spot's limit if that is less."""
    return _capped(table, won.bet.spot, stake_and_winnings(won, table.point))


def stake_and_winnings(won: Result, puck: int | None) -> int:
    """Return a winning bet's stake plus its winnings, rounded down to a proper stake.

    For example, $12 on the 6 wins $14, and the $26 is rounded down to $24.
    """
    return full_press(won, proper_step(SPOTS[won.bet.spot], puck))


def press_multiple(spot: Spot) -> int:
    """Return the cents that a place or buy bet is kept to a multiple of, when it is pressed.

    Any whole number of dollars is a proper stake on Buy 4, but players buy in $5 chips.
    """
    return RED_CHIP if spot.kind is Kind.BUY else proper_step(spot, None)


def half_press(won: Result, multiple: int) -> int:
    """Return the stake plus half its winnings, rounded to the nearest multiple.

    A tie is rounded up, and the result is at least the next multiple above the stake.
    """
    stake = won.bet.stake
    nearest = round_down(stake + (won.net + multiple) // 2, multiple)
    return max(nearest, round_down(stake + multiple, multiple))


def full_press(won: Result, multiple: int) -> int:
    """Return the stake plus its winnings, rounded down to a multiple."""
    return round_down(won.bet.stake + won.net, multiple)


def power_press(won: Result, multiple: int) -> int:
    """Return the stake plus its winnings, rounded up to a multiple."""
    return round_up(won.bet.stake + won.net, multiple)


def set_stake(table: Table, spot: str, stake: int) -> Table:
    """Raise or lower the bet on `spot` to `stake`. Raises RuleError if the rules forbid that."""
    change = stake - table.stake(spot)
    if change < 0:
        return table.take_down(spot, -change)
    return table.bet(spot, change) if change else table


def press_winnings(table: Table, spot: str, won: Result | None) -> Table:
    """Add a bet's winnings to its stake.

    `won` is the spot's winning result from the last roll, or None if the spot did not win. Raises
    RuleError if there are no winnings to add.
    """
    label = spot_named(spot).label
    if won is None:
        raise RuleError(f"{label} did not win on the last roll, so it has no winnings to press.")
    stake = with_winnings(table, won)
    if stake <= table.stake(spot):
        raise RuleError(
            f"{label} is at {dollars(table.stake(spot))}, and its winnings take it no higher."
        )
    return set_stake(table, spot, stake)


def press(table: Table, spot: str, won: Result | None) -> Table:
    """Press as a dealer does: add the winnings if the bet has just won, and otherwise double it.

    `won` is as for `press_winnings`. A bet that has been changed since it won is doubled.
    """
    if won and table.stake(spot) in (0, won.bet.stake):
        return press_winnings(table, spot, won)
    return set_stake(table, spot, doubled(table, spot))


def _require_stake(table: Table, spot: str) -> int:
    if stake := table.stake(spot):
        return stake
    raise RuleError(f"You have no bet on {spot_named(spot).label} to press.")


def _capped(table: Table, spot: str, stake: int) -> int:
    """Return `stake`, lowered to the spot's limit.

    If the bet is already at the limit, `stake` is returned as it is. `set_stake` then refuses it
    with a message that names the limit, where otherwise nothing would appear to happen.
    """
    limit = largest_stake(table, SPOTS[spot])
    return min(stake, limit) if table.stake(spot) < limit else stake
