"""What a player asks of the dealer in one breath. Each is made of Table's own actions."""

from dataclasses import replace

from .errors import RuleError, ShortOfFunds
from .legality import largest_stake, must_be_rolled_out, why_closed, why_locked
from .line import check_point
from .money import DOLLAR, dollars
from .spots import ODDS_BEHIND, SPOTS, Kind, spot_named
from .table import Table


def take_chip(table: Table, spot: str, amount: int) -> Table:
    """Take up to `amount` off a stack, in which a come bet lies under its odds."""
    where = spot_named(spot)
    if where.behind and where.has_travelled and not table.stake(spot):
        spot = where.behind
    return table.take_down(spot, min(amount, table.stake(spot)))


def full_odds(table: Table) -> Table:
    """Fill the odds behind every bet that has a point, as far as the money in hand goes."""
    spots = [SPOTS[ODDS_BEHIND[bet.spot]] for bet in table.bets if bet.spot in ODDS_BEHIND]
    rooms = {s.name: largest_stake(table, s) - table.stake(s.name) for s in spots}
    if not any(rooms.values()):
        if any(table.stake(name) for name in rooms):
            raise RuleError("Your odds are already full.")
        raise RuleError("Odds go behind a line or come bet once it has a point. You have none yet.")
    if table.bankroll < DOLLAR:
        raise ShortOfFunds("Odds start at $1, which is more than you have in hand.")
    for name, room in rooms.items():
        if amount := min(room, table.bankroll // DOLLAR * DOLLAR):
            table = table.bet(name, amount)
    return table


def repeat(table: Table, earlier: Table) -> Table:
    """Put back the bets of an earlier table, wherever their spots are open now."""
    amounts = {}
    for bet in earlier.bets:
        spot = SPOTS[bet.spot]
        missing = min(bet.stake, largest_stake(table, spot)) - table.stake(bet.spot)
        # A come bet that was decided on its number is not wished back there as a put bet.
        travelled = spot.has_travelled and not spot.behind
        if missing > 0 and not travelled and not why_closed(table, spot):
            amounts[bet.spot] = missing
    if not amounts:
        raise RuleError("Nothing to repeat: the last roll's bets are still up, or closed for now.")
    return bet_all(table, amounts)


def clear(table: Table) -> Table:
    """Take down every bet that is not locked."""
    locked = [bet for bet in table.bets if why_locked(table, SPOTS[bet.spot])]
    if len(locked) == len(table.bets):
        raise RuleError("Nothing to clear: you have no bet that may come down.")
    return table.with_bets(locked)


def join_on(table: Table, point: int | None) -> Table:
    """The table of a player who finds this point on, or none. Bets that are up count as made."""
    check_point(point, table.house.crapless)
    joined = replace(table, point=point, new_shooter=not point, after_seven=not point)
    for bet in table.bets:
        spot = SPOTS[bet.spot]
        needs_a_point = spot.kind is Kind.COME and not spot.has_travelled
        if (needs_a_point and not point) or bet.stake > largest_stake(joined, spot):
            raise RuleError(f"{spot.label} could not stand then. Take it down first.")
    return joined


def start_leaving(table: Table) -> Table:
    """Take down all but the bets that are rolled out. Roll on until none is left."""
    return table.with_bets(bet for bet in table.bets if must_be_rolled_out(table, SPOTS[bet.spot]))


def is_broke(table: Table) -> bool:
    """No bet is up and none can be made: the cheapest ones cost $1 at every table."""
    return not table.bets and table.bankroll < DOLLAR


def bet_all(table: Table, amounts: dict[str, int]) -> Table:
    if (total := sum(amounts.values())) > table.bankroll:
        raise ShortOfFunds(
            f"Those bets take {dollars(total)}, which is more than "
            f"the {dollars(table.bankroll)} you have in hand."
        )
    for spot, amount in amounts.items():
        table = table.bet(spot, amount)
    return table
