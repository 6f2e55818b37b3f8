"""The actions that change a seat's bets or its strategy. They are the same at every table."""

from typing import assert_never

from ..engine import moves, placing, presses
from ..engine.money import parse_dollars
from ..engine.table import Table
from . import guide
from .actions import BetsAction, SpotAction, SpotVerb, StrategyAction
from .seat import Seat

_INSIDE_ACTIONS = (BetsAction.INSIDE, BetsAction.REMOVE_INSIDE, BetsAction.SET_INSIDE)
#: Whether the bets work. None leaves that to the puck.
_WORKING = {BetsAction.ALL_OFF: False, BetsAction.ALL_ON: True, BetsAction.ALL_AUTO: None}


def change_bets(seat: Seat, action: SpotAction | BetsAction | StrategyAction, amount: str) -> Seat:
    """Return the seat after the action. Raises RuleError if the rules do not allow it."""
    match action:
        case SpotAction():
            return seat.with_table(_change_one_bet(seat, action, amount))
        case BetsAction():
            return seat.with_table(_change_several_bets(seat, action, amount))
        case StrategyAction.FOLLOW:
            return guide.follow(seat)
        case StrategyAction.GUIDE | StrategyAction.REHEARSE:
            return guide.rehearse(seat, action is StrategyAction.REHEARSE)
        case StrategyAction.DROP:
            return guide.set_strategy(seat, None)
        case _:
            assert_never(action)


def _change_one_bet(seat: Seat, action: SpotAction, amount: str) -> Table:
    table, spot = seat.table, action.spot.name
    match action.verb:
        case SpotVerb.BET:
            return table.bet(spot, parse_dollars(amount))
        case SpotVerb.REMOVE:
            return moves.take_chip(table, spot, parse_dollars(amount))
        case SpotVerb.EXPLAIN | SpotVerb.ADJUST:
            return table
        case SpotVerb.DOWN:
            return table.take_down(spot)
        case SpotVerb.UNIT:
            return presses.set_stake(table, spot, presses.up_a_unit(table, spot))
        case SpotVerb.PRESS:
            return presses.set_stake(table, spot, presses.doubled(table, spot))
        case SpotVerb.WINNINGS:
            return presses.press_winnings(table, spot, seat.last_win(spot))
        case SpotVerb.PROPER:
            return presses.set_stake(table, spot, presses.made_proper(table, spot))
        case SpotVerb.SET:
            return presses.set_stake(table, spot, parse_dollars(amount))
        case SpotVerb.ON | SpotVerb.OFF:
            return table.call(spot, action.verb is SpotVerb.ON)
        case SpotVerb.AUTO:
            return table.call(spot, None)
        case _:
            assert_never(action.verb)


def _change_several_bets(seat: Seat, action: BetsAction, amount: str) -> Table:
    table = seat.table
    numbers = placing.INSIDE if action in _INSIDE_ACTIONS else table.house.points
    match action:
        case BetsAction.NONE:
            return table
        case BetsAction.ODDS:
            return moves.full_odds(table)
        case BetsAction.INSIDE | BetsAction.ACROSS:
            return placing.add(table, numbers, parse_dollars(amount))
        case BetsAction.REMOVE_INSIDE | BetsAction.REMOVE_ACROSS:
            return placing.remove(table, numbers, parse_dollars(amount))
        case BetsAction.SET_INSIDE | BetsAction.SET_ACROSS:
            return placing.set_total(table, numbers, parse_dollars(amount))
        case BetsAction.ALL_OFF | BetsAction.ALL_ON | BetsAction.ALL_AUTO:
            return placing.call_all(table, _WORKING[action])
        case BetsAction.REPEAT:
            return moves.repeat(table, seat.table_before_roll or table)
        case BetsAction.CLEAR:
            return moves.clear(table)
        case _:
            assert_never(action)
