"""A strategy at the table: taking it up, what it wants next, and rehearsing it."""

from collections.abc import Callable
from typing import NamedTuple

from ..engine.dice import Roll
from ..engine.errors import RuleError, ShortOfFunds
from ..strategy.changes import BetChange, changes
from ..strategy.model import StrategyError
from ..strategy.player import Order, apply_orders
from .following import Following, Rehearsal
from .seat import Seat


class Wish(NamedTuple):
    """What the strategy wants before the coming roll."""

    orders: tuple[Order, ...]
    changes: tuple[BetChange, ...] = ()
    #: Why the money does not cover it. There are then no changes.
    short: str = ""


def take_up(seat: Seat, following: Following | None) -> Seat:
    """Follow this strategy from now on, or none. The bets that are up stay up."""
    return _for_good(seat, lambda was: following)


def bring_along(old: Seat, new: Seat) -> Seat:
    """A new seat with the old one's strategy, from its start, if the new table allows its bets."""
    if (was := old.following) is None:
        return new
    try:
        memory = was.player(new.table.house).start
    except StrategyError:
        return new
    return take_up(new, Following(was.packed, was.unit, memory, (), was.rehearsal and Rehearsal()))


def rehearse(seat: Seat, is_on: bool) -> Seat:
    """Start a rehearsal with a clean score, or go back to being guided."""
    following_of(seat)
    rehearsal = Rehearsal() if is_on else None
    return _for_good(seat, lambda was: was and was._replace(rehearsal=rehearsal))


def _for_good(seat: Seat, change: Callable[[Following | None], Following | None]) -> Seat:
    """A change to the strategy that taking a roll back does not undo."""
    seat.check_no_roll_waits()
    past = tuple(moment._replace(following=change(moment.following)) for moment in seat.past)
    return seat._replace(following=change(seat.following), past=past).next_turn()


def wish(seat: Seat) -> Wish:
    orders = _orders(seat)
    try:
        return Wish(orders, changes(seat.table, apply_orders(seat.table, orders), orders))
    except ShortOfFunds as short:
        return Wish(orders, short=str(short))


def follow(seat: Seat) -> Seat:
    """Make all of the strategy's changes, as one undo step."""
    followed = as_wanted(seat)
    rehearsal = following_of(seat).rehearsal
    if rehearsal and changes(seat.table, followed.table):
        return _rehearsing(followed, rehearsal._replace(told=True))
    return followed


def judged(seat: Seat, typed: Roll | None = None) -> tuple[Seat, bool]:
    """A rehearsal's look at the bets as the dice come: the seat, and whether they may fall.

    Bets that differ stop the dice once. That roll then counts as a miss, mended or not.
    """
    rehearsal = seat.following and seat.following.rehearsal
    if not rehearsal:
        return seat, True
    wanted = wish(seat)
    if wanted.changes and not rehearsal.told:
        told = rehearsal._replace(told=True, held=typed.index if typed else None)
        return _rehearsing(seat, told).next_turn(), False
    if wanted.short:
        return seat, True
    right = rehearsal.right + (not rehearsal.told)
    return _rehearsing(seat, rehearsal._replace(right=right, rolls=rehearsal.rolls + 1)), True


def let_go(seat: Seat) -> Seat:
    """Forget the typed roll that a rehearsal is holding."""
    rehearsal = following_of(seat).rehearsal
    assert rehearsal
    return _rehearsing(seat, rehearsal._replace(held=None)).next_turn()


def following_of(seat: Seat) -> Following:
    if seat.following is None:
        raise RuleError("This game follows no strategy. Choose one first.")
    return seat.following


def _orders(seat: Seat) -> tuple[Order, ...]:
    following = following_of(seat)
    return following.player(seat.table.house).orders(seat.as_left(), following.memory)


def as_wanted(seat: Seat) -> Seat:
    """With the strategy's bets up. Raises ShortOfFunds."""
    try:
        return seat.rearrange(apply_orders(seat.table, _orders(seat)))
    except ShortOfFunds as short:
        raise ShortOfFunds(f"{following_of(seat).strategy.name} has run short. {short}") from None


def _rehearsing(seat: Seat, rehearsal: Rehearsal) -> Seat:
    return seat._replace(following=following_of(seat)._replace(rehearsal=rehearsal))
