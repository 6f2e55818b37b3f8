"""Taking a seat's rolls back, one after another."""

from ..engine.errors import RuleError
from ..engine.table import in_layout_order
from .seat import Moment, Seat

MAX_ROLLS = 12


def with_undo_point(was: Seat, dealt: Seat) -> Seat:
    """`dealt`, which is one roll on from `was`, with the way back."""
    assert dealt.before
    moment = Moment(
        before=was.before,
        undo_steps=was.undo_steps,
        last_line_bet=was.last_line_bet,
        hand=was.record.hand,
        longest_hand=was.record.longest_hand,
        shooter=was.accounts.shooters[-1],
        following=was.following,
        withdrawn=in_layout_order(set(was.table.bets) - set(dealt.before.bets)),
    )
    return dealt._replace(past=(*was.past, moment)[-MAX_ROLLS:])


def take_back(seat: Seat) -> Seat:
    """The seat as its last roll found it. Bets made since then come down with it."""
    found, outcome = seat.before, seat.last_outcome()
    if found is None or outcome is None:
        raise RuleError("There is no roll to take back yet.")
    if not seat.past:
        raise RuleError(f"That roll stands: at most the last {MAX_ROLLS} can be taken back.")
    moment = seat.past[-1]
    was = Seat(
        table=found.with_bets((*found.bets, *moment.withdrawn)),
        record=seat.record.without(outcome, moment.hand, moment.longest_hand),
        turn=seat.turn + 1,
        before=moment.before,
        undo_steps=moment.undo_steps,
        last_line_bet=moment.last_line_bet,
        following=moment.following,
        past=seat.past[:-1],
    )
    return was._replace(
        accounts=seat.accounts.without(was.as_left(), found, outcome, moment.shooter)
    )
