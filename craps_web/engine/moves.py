"""Shortcuts that are built from the methods of `Table`, such as "full odds" and "repeat".

Like those methods, each shortcut returns a new table or raises RuleError.
"""

from dataclasses import replace

from .errors import RuleError, ShortOfFunds
from .legality import largest_stake, must_be_rolled_out, why_closed, why_locked
from .line import check_point
from .money import DOLLAR, dollars, round_down
from .spots import ODDS_BEHIND, SPOTS, Kind, spot_named
from .table import Table


def take_chip(table: Table, spot: str, amount: int) -> Table:
    """Take `amount` off the bet on `spot`, or take the whole bet if it is smaller.

    A come or don't come bet on its number shares one stack with its odds. If `spot` names those
    odds and there are none, the amount is taken from the flat bet instead.
    """
    definition = spot_named(spot)
    if definition.behind and definition.has_traveled and not table.stake(spot):
        spot = definition.behind
    return table.take_down(spot, min(amount, table.stake(spot)))


def full_odds(table: Table) -> Table:
    """Raise the odds behind every flat bet to their limit, until the bankroll runs out."""
    odds_spots = [ODDS_BEHIND[bet.spot] for bet in table.bets if bet.spot in ODDS_BEHIND]
    room_left = {spot: largest_stake(table, SPOTS[spot]) - table.stake(spot) for spot in odds_spots}
    if not any(room_left.values()):
        if any(table.stake(spot) for spot in odds_spots):
            raise RuleError("Your odds are already full.")
        raise RuleError("Odds go behind a line or come bet once it has a point. You have none yet.")
    if table.bankroll < DOLLAR:
        raise ShortOfFunds("Odds start at $1, which is more than you have in hand.")
    for spot, room in room_left.items():
        if amount := min(room, round_down(table.bankroll, DOLLAR)):
            table = table.bet(spot, amount)
    return table


def repeat(table: Table, earlier: Table) -> Table:
    """Make the bets of the `earlier` table again, skipping any spot that is closed now."""
    amounts = {}
    for bet in earlier.bets:
        spot = SPOTS[bet.spot]
        missing = min(bet.stake, largest_stake(table, spot)) - table.stake(bet.spot)
        # Repeating a come bet on its number would make a put bet, which the player never chose.
        is_come_on_number = spot.has_traveled and not spot.behind
        if missing > 0 and not is_come_on_number and not why_closed(table, spot):
            amounts[bet.spot] = missing
    if not amounts:
        raise RuleError("Nothing to repeat: the last roll's bets are still up, or closed for now.")
    return bet_all(table, amounts)


def clear(table: Table) -> Table:
    """Take down every bet that is not locked."""
    locked = [bet for bet in table.bets if why_locked(table, SPOTS[bet.spot])]
    if len(locked) == len(table.bets):
        raise RuleError("Nothing to clear: you have no bet that can be taken down.")
    return table.with_bets(locked)


def join_on(table: Table, point: int | None) -> Table:
    """Return the table for a player who joins a game whose point is `point`.

    The player keeps the bets that are already up. Raises RuleError if `point` is impossible, or if
    one of those bets could not exist with that point.
    """
    check_point(point, table.house.crapless)
    joined = replace(table, point=point, new_shooter=not point, after_seven=not point)
    for bet in table.bets:
        spot = SPOTS[bet.spot]
        needs_a_point = spot.kind is Kind.COME and not spot.has_traveled
        if (needs_a_point and not point) or bet.stake > largest_stake(joined, spot):
            raise RuleError(f"{spot.label} would not be allowed then. Take it down first.")
    return joined


def start_leaving(table: Table) -> Table:
    """Take down every bet except those that must be played to their end.

    The caller then rolls until the table has no bets left.
    """
    return table.with_bets(bet for bet in table.bets if must_be_rolled_out(table, SPOTS[bet.spot]))


def is_broke(table: Table) -> bool:
    """Return whether the player has no bet up and less than $1, the smallest bet at any table."""
    return not table.bets and table.bankroll < DOLLAR


def bet_all(table: Table, amounts: dict[str, int]) -> Table:
    """Add each amount to its spot. If any of the bets is refused, none of them is made."""
    total = sum(amounts.values())
    if total > table.bankroll:
        raise ShortOfFunds(
            f"Those bets take {dollars(total)}, which is more than "
            f"the {dollars(table.bankroll)} you have in hand."
        )
    for spot, amount in amounts.items():
        table = table.bet(spot, amount)
    return table
