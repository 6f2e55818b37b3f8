"""The actions that change a seat's bets or its strategy. They are the same at every table."""

from typing import assert_never

from ..engine import moves, placing, presses
from ..engine.errors import RuleError
from ..engine.money import parse_dollars
from ..engine.table import Table
from . import guide
from .actions import BetsAction, BettingAction, SpotAction, SpotVerb, StrategyAction
from .dealer import make_call
from .seat import Seat

#: Whether the bets work. None leaves that to the puck.
_WORKING = {BetsAction.OFF: False, BetsAction.WORKING: True, BetsAction.ON: None}


def change_bets(seat: Seat, action: BettingAction, amount: str) -> Seat:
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
            return seat.with_table(make_call(seat.table, action, seat.last_wins()))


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
            return presses.press_winnings(table, spot, seat.last_wins().get(spot))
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
    match action:
        case BetsAction.NONE:
            return table
        case BetsAction.ODDS:
            return moves.full_odds(table)
        case BetsAction.ACROSS:
            return placing.add(table, table.house.points, parse_dollars(amount))
        case BetsAction.OFF | BetsAction.ON | BetsAction.WORKING:
            return placing.call_all(table, _WORKING[action])
        case BetsAction.REPEAT:
            if missing := seat.bets_to_repeat():
                return moves.bet_all(table, missing)
            if not seat.has_rolled:
                raise RuleError("Nothing to repeat yet: make a bet and roll first.")
            raise RuleError("Nothing to repeat: your usual bets are up, or closed for now.")
        case BetsAction.PLACE_BETS_DOWN:
            return placing.take_all_down(table)
        case BetsAction.ALL_DOWN:
            return moves.clear(table)
        case _:
            assert_never(action)
