"""Using a strategy at the table: choosing it, finding the bets that it wants, and rehearsing."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from ..engine.dice import Roll
from ..engine.errors import RuleError, ShortOfFunds
from ..engine.table import Table
from ..lab.plan import Ending, Plan, table_on_leaving
from ..strategy.changes import BetChange, changes
from ..strategy.model import StrategyError
from ..strategy.player import Order, apply_orders
from .active_strategy import ActiveStrategy, Rehearsal
from .seat import Seat


class WantedBets(NamedTuple):
    """What the strategy wants before the coming roll."""

    orders: tuple[Order, ...]
    changes: tuple[BetChange, ...] = ()
    #: If the player cannot afford the bets, this message says so, and `changes` is empty.
    shortfall: str = ""
    #: Set if it is time to stop for the goal or the loss limit. `changes` then takes bets down.
    ending: Ending | None = None


def set_strategy(seat: Seat, active: ActiveStrategy | None) -> Seat:
    """Follow this strategy from now on, or no strategy if it is None. The bets stay as they are."""
    return _change_everywhere(seat, lambda old: active)


def carry_strategy_over(old: Seat, new: Seat) -> Seat:
    """Give the new seat the old seat's strategy, restarted, if the new table allows its bets."""
    active = old.active_strategy
    if active is None:
        return new
    try:
        memory = active.player(new.table.house).start
    except StrategyError:
        return new
    rehearsal = Rehearsal() if active.rehearsal else None
    goal_and_limit = active.goal_and_limit and active.goal_and_limit._replace(
        bankroll=new.table.funds
    )
    return set_strategy(
        new, ActiveStrategy(active.packed, active.unit, memory, (), rehearsal, goal_and_limit)
    )


def rehearse(seat: Seat, is_on: bool) -> Seat:
    """Start a rehearsal with a clean score, or if not `is_on`, go back to being guided."""
    require_strategy(seat)
    rehearsal = Rehearsal() if is_on else None
    return _change_everywhere(seat, lambda old: old and old._replace(rehearsal=rehearsal))


def _change_everywhere(
    seat: Seat, change: Callable[[ActiveStrategy | None], ActiveStrategy | None]
) -> Seat:
    """Change the strategy in the seat and its undo points, so that a take-back keeps the change."""
    seat.check_no_held_roll()
    undo_points = tuple(
        undo_point._replace(active_strategy=change(undo_point.active_strategy))
        for undo_point in seat.undo_points
    )
    return seat._replace(
        active_strategy=change(seat.active_strategy), undo_points=undo_points
    ).marked_changed()


def reason_to_stop(seat: Seat) -> Ending | None:
    """Return GOAL or LOSS_LIMIT if the strategy's plan says to stop now, and otherwise None.

    The rule is the lab's, and the game counts as one day of the plan.
    """
    goal_and_limit = require_strategy(seat).goal_and_limit
    if goal_and_limit is None:
        return None
    with_bets: Table | None = None
    with suppress(ShortOfFunds):
        with_bets = apply_orders(seat.table, _orders(seat))
    ending = Plan(seat.table.house, **goal_and_limit._asdict()).ending_at(seat.table, with_bets)
    return None if ending is Ending.RAN_SHORT else ending


def wanted_bets(seat: Seat) -> WantedBets:
    if ending := reason_to_stop(seat):
        take_downs = changes(seat.table, table_on_leaving(seat.table, ending))
        return WantedBets((), take_downs, ending=ending)
    orders = _orders(seat)
    try:
        return WantedBets(orders, changes(seat.table, apply_orders(seat.table, orders), orders))
    except ShortOfFunds as shortfall:
        return WantedBets(orders, shortfall=str(shortfall))


def follow(seat: Seat) -> Seat:
    """Make all of the strategy's changes as one undo step. In a rehearsal that is a miss.

    When it is time to stop, the changes take bets down. They were shown unasked, so are no miss.
    """
    if ending := reason_to_stop(seat):
        return seat.with_table(table_on_leaving(seat.table, ending))
    followed = with_strategy_bets(seat)
    rehearsal = require_strategy(seat).rehearsal
    if rehearsal and changes(seat.table, followed.table):
        return _with_rehearsal(followed, rehearsal._replace(was_corrected=True))
    return followed


def check_rehearsal(seat: Seat, typed: Roll | None = None) -> tuple[Seat, bool]:
    """Score a rehearsal's bets just before a roll. Returns the seat, and whether to roll.

    Wrong bets stop the roll once, and the seat holds a `typed` roll until the player goes on.
    That roll counts as a miss, whether or not the player fixes the bets.
    """
    rehearsal = seat.rehearsal
    if not rehearsal:
        return seat, True
    wanted = wanted_bets(seat)
    if wanted.changes and not rehearsal.was_corrected:
        held_roll_index = typed.index if typed else None
        corrected = rehearsal._replace(was_corrected=True, held_roll_index=held_roll_index)
        return _with_rehearsal(seat, corrected).marked_changed(), False
    is_rolling_out = wanted.ending and not rehearsal.was_corrected
    if wanted.shortfall or is_rolling_out:
        return seat, True
    right = rehearsal.right if rehearsal.was_corrected else rehearsal.right + 1
    return _with_rehearsal(seat, rehearsal._replace(right=right, rolls=rehearsal.rolls + 1)), True


def release_held_roll(seat: Seat) -> Seat:
    """Forget the typed roll that a rehearsal is holding."""
    rehearsal = require_strategy(seat).rehearsal
    assert rehearsal
    return _with_rehearsal(seat, rehearsal._replace(held_roll_index=None)).marked_changed()


def require_strategy(seat: Seat) -> ActiveStrategy:
    """Return the seat's strategy. Raises RuleError if it has none."""
    if seat.active_strategy is None:
        raise RuleError("This game follows no strategy. Choose one first.")
    return seat.active_strategy


def _orders(seat: Seat) -> tuple[Order, ...]:
    active = require_strategy(seat)
    return active.player(seat.table.house).orders(seat.table_after_roll(), active.memory)


def with_strategy_bets(seat: Seat) -> Seat:
    """Return the seat with the strategy's bets made. Raises ShortOfFunds if they cost too much."""
    try:
        return seat.with_table(apply_orders(seat.table, _orders(seat)))
    except ShortOfFunds as shortfall:
        raise ShortOfFunds(
            f"{require_strategy(seat).strategy.name} has run short. {shortfall}"
        ) from None


def _with_rehearsal(seat: Seat, rehearsal: Rehearsal) -> Seat:
    return seat._replace(active_strategy=require_strategy(seat)._replace(rehearsal=rehearsal))
