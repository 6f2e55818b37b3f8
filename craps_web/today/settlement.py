"""The extra rolls that settle a seat's open bets after the last roll."""

from collections.abc import Iterable
from typing import NamedTuple

from ..engine.dice import Roll
from ..game.contest import after_extra_roll
from ..game.seat import Seat


class Settlement(NamedTuple):
    #: The seat when it has no bets left.
    seat: Seat
    #: The seat's funds after each extra roll.
    funds: tuple[int, ...]


def settle_open_bets(seat: Seat, extra_rolls: Iterable[Roll]) -> Settlement:
    """Roll the seat's bets out one roll at a time, to learn what each roll changed."""
    seat, funds = seat.with_removable_bets_down(), []
    for roll in extra_rolls:
        if not seat.table.bets:
            break
        seat = after_extra_roll(seat, roll)
        funds.append(seat.table.funds)
    return Settlement(seat, tuple(funds))
