"""What the dealer does for each call that names its bets, such as "press 6" or "move 8 to 5"."""

from collections.abc import Mapping
from typing import assert_never

from ..engine import moves, placing, presses
from ..engine.errors import RuleError
from ..engine.legality import largest_stake, why_closed
from ..engine.money import DOLLAR, dollars, round_down
from ..engine.settle import Result
from ..engine.spots import SPOTS, Kind
from ..engine.table import Table
from ..strategy.amounts import SCALE
from .actions import AddBets, AddOdds, AddToGroup, DealerCall, MoveBet, PressBets, TakeDown


def make_call(table: Table, call: DealerCall, wins: Mapping[str, Result]) -> Table:
    """Return the table after the call, or raise RuleError. `wins` has the last roll's, by spot."""
    match call:
        case AddBets(spots, stake):
            return moves.bet_all(table, dict.fromkeys(_spots_to_bet(table, spots), stake))
        case AddToGroup(group, total):
            return placing.add_total(table, placing.GROUPS[group], total)
        case AddOdds(spots, multiple):
            return _add_odds(table, _spots_to_bet(table, spots), multiple)
        case PressBets(spots, stake):
            for spot in _spots_with_bets(table, spots, wins):
                table = _press(table, spot, stake, wins.get(spot))
            return table
        case TakeDown(spots):
            # Odds come down with their flat bet, so they go first.
            for spot in reversed(_spots_with_bets(table, spots, {})):
                table = table.take_down(spot)
            return table
        case MoveBet(source, target):
            return placing.move(table, source, target)
        case _:
            assert_never(call)


def _spots_to_bet(table: Table, spots: tuple[str, ...]) -> tuple[str, ...]:
    """Words such as "odds on come" name many spots, and mean those that can take odds now."""
    if not SPOTS[spots[0]].behind:
        return spots
    return tuple(spot for spot in spots if not why_closed(table, SPOTS[spot])) or spots[:1]


def _spots_with_bets(table: Table, spots: tuple[str, ...], wins: Mapping[str, Result]) -> list[str]:
    """Return those of the spots that have a bet. A number with no place bet means its buy bet."""
    found = []
    for name in spots:
        spot = SPOTS[name]
        meanings = (name, f"buy:{spot.number}") if spot.kind is Kind.PLACE else (name,)
        found += [each for each in meanings if table.stake(each) or each in wins][:1]
    if not found:
        where = SPOTS[spots[0]].label if len(spots) == 1 else "any of those spots"
        raise RuleError(f"You have no bet on {where}.")
    return list(dict.fromkeys(found))


def _add_odds(table: Table, spots: tuple[str, ...], multiple: int) -> Table:
    amounts = {}
    for spot in (SPOTS[name] for name in spots):
        if reason := why_closed(table, spot):
            raise RuleError(reason)
        wanted = round_down(table.stake(spot.behind or "") * multiple // SCALE, DOLLAR)
        amounts[spot.name] = min(wanted, largest_stake(table, spot)) - table.stake(spot.name)
    if max(amounts.values()) <= 0:
        raise RuleError("You already have those odds.")
    return moves.bet_all(table, {spot: cents for spot, cents in amounts.items() if cents > 0})


def _press(table: Table, spot: str, stake: int | None, win: Result | None) -> Table:
    if stake is None:
        return presses.press(table, spot, win)
    if stake <= table.stake(spot):
        raise RuleError(f"{SPOTS[spot].label} is already at {dollars(table.stake(spot))}.")
    return presses.set_stake(table, spot, stake)
