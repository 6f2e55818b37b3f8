"""Shortcuts that are built from the methods of `Table`, such as "full odds".

Like those methods, each shortcut returns a new table or raises RuleError.
"""

from dataclasses import replace

from .errors import RuleError, ShortOfFunds
from .legality import largest_stake, must_be_rolled_out, why_locked
from .line import check_point
from .money import DOLLAR, round_down
from .spots import ODDS_BEHIND, SPOTS, Bet, Kind, spot_named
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


def odds_to_add(table: Table) -> dict[str, int]:
    """Return the cents that `full_odds` adds to each odds spot, as far as the bankroll goes."""
    amounts = {}
    left = round_down(table.bankroll, DOLLAR)
    for spot, room in _room_for_odds(table).items():
        if amount := min(room, left):
            amounts[spot] = amount
            left -= amount
    return amounts


def full_odds(table: Table) -> Table:
    """Raise the odds behind every flat bet to their limit, until the bankroll runs out."""
    if amounts := odds_to_add(table):
        return bet_all(table, amounts)
    room = _room_for_odds(table)
    if any(room.values()):
        raise ShortOfFunds("Odds start at $1, which is more than you have in hand.")
    if any(table.stake(spot) for spot in room):
        raise RuleError("Your odds are already full.")
    raise RuleError("Odds go behind a line or come bet once it has a point. You have none yet.")


def _room_for_odds(table: Table) -> dict[str, int]:
    odds_spots = [ODDS_BEHIND[bet.spot] for bet in table.bets if bet.spot in ODDS_BEHIND]
    return {spot: largest_stake(table, SPOTS[spot]) - table.stake(spot) for spot in odds_spots}


def locked_bets(table: Table) -> list[Bet]:
    """Return the bets that the player may not take down."""
    return [bet for bet in table.bets if why_locked(table, SPOTS[bet.spot])]


def clear(table: Table) -> Table:
    """Take down every bet that is not locked."""
    locked = locked_bets(table)
    if len(locked) == len(table.bets):
        raise RuleError("You have no bet that can be taken down.")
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


def cost_to_add(table: Table, amounts: dict[str, int]) -> int:
    """Return what adding each amount to its spot takes from the bankroll, with any commission."""
    old = [bet for bet in table.bets if bet.spot in amounts]
    new = [Bet(spot, table.stake(spot) + amount) for spot, amount in amounts.items()]
    return table.cost_of(new) - table.cost_of(old)


def bet_all(table: Table, amounts: dict[str, int]) -> Table:
    """Add each amount to its spot. If any of the bets is refused, none of them is made."""
    # The bets are tried on a richer table, so that a shortfall is reported for all of them at once.
    trial = replace(table, bankroll=table.bankroll + 2 * sum(amounts.values()))
    for spot, amount in amounts.items():
        trial = trial.bet(spot, amount)
    return table.with_bets(trial.bets)
