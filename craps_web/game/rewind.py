"""Taking a seat's rolls back, one after another."""

from ..engine.errors import RuleError
from ..engine.table import in_layout_order
from .seat import Seat, UndoPoint

MAX_ROLLS = 12


def with_undo_point(before: Seat, after: Seat) -> Seat:
    """Return `after`, which is `before` plus one roll, with an undo point for that roll."""
    assert after.table_before_roll
    undo_point = UndoPoint(
        table_before_roll=before.table_before_roll,
        undo_steps=before.undo_steps,
        last_line_bet=before.last_line_bet,
        hand=before.record.hand,
        longest_hand=before.record.longest_hand,
        shooter=before.accounts.shooters[-1],
        active_strategy=before.active_strategy,
        withdrawn=in_layout_order(set(before.table.bets) - set(after.table_before_roll.bets)),
        usual_bets=before.usual_bets,
    )
    return after._replace(undo_points=(*before.undo_points, undo_point)[-MAX_ROLLS:])


def take_back(seat: Seat) -> Seat:
    """Return the seat as it was just before its last roll. Changes since the roll are lost too."""
    table_before_roll, outcome = seat.table_before_roll, seat.last_outcome()
    if table_before_roll is None or outcome is None:
        raise RuleError("There is no roll to take back yet.")
    if not seat.undo_points:
        raise RuleError(f"That roll stands: at most the last {MAX_ROLLS} can be taken back.")
    undo_point = seat.undo_points[-1]
    before = Seat(
        table=table_before_roll.with_bets((*table_before_roll.bets, *undo_point.withdrawn)),
        record=seat.record.without(outcome, undo_point.hand, undo_point.longest_hand),
        change_count=seat.change_count + 1,
        table_before_roll=undo_point.table_before_roll,
        undo_steps=undo_point.undo_steps,
        last_line_bet=undo_point.last_line_bet,
        active_strategy=undo_point.active_strategy,
        undo_points=seat.undo_points[:-1],
        usual_bets=undo_point.usual_bets,
    )
    return before._replace(
        accounts=seat.accounts.without(
            before.table_after_roll(), table_before_roll, outcome, undo_point.shooter
        )
    )
