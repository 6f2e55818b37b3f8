"""One player's place at a table: their money, bets and history. It is handed each roll."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from ..engine import moves
from ..engine.dice import ROLLS, Roll
from ..engine.errors import RuleError
from ..engine.settle import Fate, Result
from ..engine.spots import Bet
from ..engine.table import Outcome, Table, in_layout_order
from .accounts import Accounts, Shooter
from .active_strategy import ActiveStrategy, Rehearsal
from .record import Record
from .usual_bets import UsualBets

MAX_UNDO_STEPS = 20
#: The oldest steps are dropped when all the steps hold more bets than this, to bound the cookie.
MAX_UNDO_BETS = 40

#: The bets that one change touched, as they were before it. A stake of 0 means an empty spot.
UndoStep = tuple[Bet, ...]

#: A roll is settled once when it is thrown, and again for the page that shows its results.
_cached_roll = lru_cache(maxsize=64)(Table.roll)


def spots_changed(old: Table, new: Table) -> list[str]:
    """Return the spots whose bets differ between the two tables, in the layout's order."""
    differing_bets = in_layout_order(set(old.bets) ^ set(new.bets))
    return list(dict.fromkeys(bet.spot for bet in differing_bets))


class UndoPoint(NamedTuple):
    """The values that a roll overwrote. With them, `rewind` can take the roll back."""

    table_before_roll: Table | None
    undo_steps: tuple[UndoStep, ...]
    last_line_bet: int
    hand: int
    longest_hand: int
    shooter: Shooter
    active_strategy: ActiveStrategy | None
    #: Bets that were taken down just before the roll, because the player was leaving.
    withdrawn: tuple[Bet, ...]
    usual_bets: UsualBets = UsualBets()


class Seat(NamedTuple):
    """A seat is immutable. Each method that changes it returns a new seat, or raises RuleError."""

    table: Table
    record: Record
    #: This goes up with every change. It is part of the version by which a stale page is detected.
    change_count: int = 0
    #: The table just before the last roll, or None if there has been no roll.
    table_before_roll: Table | None = None
    undo_steps: tuple[UndoStep, ...] = ()
    last_line_bet: int = 0
    accounts: Accounts = Accounts()
    active_strategy: ActiveStrategy | None = None
    #: One for each roll that can be taken back, oldest first.
    undo_points: tuple[UndoPoint, ...] = ()
    usual_bets: UsualBets = UsualBets()

    @classmethod
    def start(cls, table: Table) -> "Seat":
        return cls(table, Record(chart=(table.funds,)))

    @property
    def first_bankroll(self) -> int:
        return self.record.chart[0]

    @property
    def net(self) -> int:
        """The cents won or lost so far, counting open bets at their stakes."""
        return self.table.funds - self.first_bankroll

    @property
    def has_rolled(self) -> bool:
        """Whether this seat has been through a roll."""
        return self.table_before_roll is not None

    @property
    def rehearsal(self) -> Rehearsal | None:
        return self.active_strategy.rehearsal if self.active_strategy else None

    @property
    def held_roll(self) -> Roll | None:
        """The typed roll that a rehearsal is holding back while the player fixes the bets."""
        rehearsal = self.rehearsal
        if rehearsal is None or rehearsal.held_roll_index is None:
            return None
        return ROLLS[rehearsal.held_roll_index]

    @property
    def bets_to_roll_out(self) -> tuple[Bet, ...]:
        """The bets that stay up until the dice decide them, if the player leaves now."""
        return moves.start_leaving(self.table).bets

    @property
    def just_rolled(self) -> bool:
        """Whether the bets are still as the last roll left them."""
        return self.has_rolled and not self.undo_steps and not self._bets_changed_since_roll()

    def table_after_roll(self) -> Table:
        """Return the table as the last roll left it. Before the first roll, it has no bets."""
        return self._last_roll()[0] if self.table_before_roll else self.table.with_bets(())

    def last_outcome(self) -> Outcome | None:
        return self._last_roll()[1] if self.table_before_roll else None

    def last_wins(self) -> dict[str, Result]:
        """Return the result of each bet that won on the last roll, by its spot."""
        outcome = self.last_outcome()
        results = outcome.results if outcome else ()
        return {result.bet.spot: result for result in results if result.fate is Fate.WON}

    def bets_to_repeat(self) -> dict[str, int]:
        """Return the cents that Repeat would add to each spot."""
        return self.usual_bets.missing_from(self.table, self.table_before_roll)

    def repeat_cost(self) -> int:
        """Return what Repeat would take, with any commission. It is 0 if Repeat has no bets."""
        return moves.cost_to_add(self.table, self.bets_to_repeat())

    def changes_since_the_roll(self) -> tuple[tuple[str, int], ...]:
        """Return each spot that has changed, with the cents added to it, or 0 if none were."""
        old, new = self.table_after_roll(), self.table
        touched = spots_changed(old, new)
        return tuple((spot, max(new.stake(spot) - old.stake(spot), 0)) for spot in touched)

    def with_rebuy(self, cents: int) -> "Seat":
        """Add money as if the seat had started with it.

        The seat's result is then unchanged, and taking a roll back does not remove the money.
        """

        def with_more_money(table: Table) -> Table:
            return replace(table, bankroll=table.bankroll + cents)

        return self._replace(
            table=with_more_money(self.table),
            record=self.record._replace(chart=tuple(funds + cents for funds in self.record.chart)),
            table_before_roll=self.table_before_roll and with_more_money(self.table_before_roll),
            undo_points=tuple(
                undo_point._replace(
                    table_before_roll=undo_point.table_before_roll
                    and with_more_money(undo_point.table_before_roll)
                )
                for undo_point in self.undo_points
            ),
        ).marked_changed()

    def marked_changed(self) -> "Seat":
        """Return the seat with a higher `change_count`, which makes earlier pages stale."""
        return self._replace(change_count=self.change_count + 1)

    def with_table(self, table: Table) -> "Seat":
        """Replace the seat's table with one whose bets were changed, and record one undo step."""
        touched = spots_changed(self.table, table)
        if not touched:
            return self
        step = tuple(self.table.bet_on(spot) or Bet(spot, 0) for spot in touched)
        steps = (*self.undo_steps, step)[-MAX_UNDO_STEPS:]
        while len(steps) > 1 and sum(map(len, steps)) > MAX_UNDO_BETS:
            steps = steps[1:]
        return self._replace(table=table, undo_steps=steps, change_count=self.change_count + 1)

    def undo(self) -> "Seat":
        if not self.undo_steps:
            raise RuleError(self._why_no_undo())
        *steps, step = self.undo_steps
        bets = {bet.spot: bet for bet in (*self.table.bets, *step)}
        table = self.table.with_bets(bet for bet in bets.values() if bet.stake)
        return self._replace(
            table=table, undo_steps=tuple(steps), change_count=self.change_count + 1
        )

    def set_point(self, point: int | None) -> "Seat":
        """Set the point, or turn it off, for a player who joins in the middle of a hand."""
        self.check_no_held_roll()
        if self.has_rolled:
            raise RuleError("The point is set before the first roll. After that the dice move it.")
        if point == self.table.point:
            return self
        table = moves.join_on(self.table, point)
        # An earlier step could bring back a bet that this point does not allow.
        return self._replace(table=table, undo_steps=()).marked_changed()

    def with_removable_bets_down(self) -> "Seat":
        """Return the seat with only the bets that must be rolled out."""
        self.check_no_held_roll()
        return self._replace(table=moves.start_leaving(self.table))

    def after_roll(self, roll: Roll) -> "Seat":
        """Return the seat after a roll. To allow a take-back, use `rewind.with_undo_point` too."""
        table, outcome = _cached_roll(self.table, roll)
        left_up = self.table_after_roll()
        return Seat(
            table=table,
            record=self.record.add(outcome, table.funds),
            change_count=self.change_count + 1,
            table_before_roll=self.table,
            last_line_bet=self.table.stake("pass") or self.last_line_bet,
            accounts=self.accounts.add(left_up, self.table, outcome),
            active_strategy=self.active_strategy
            and self.active_strategy.after_roll(table, outcome),
            usual_bets=self.usual_bets.after_roll(left_up, self.table, outcome.verdict),
        )

    def check_no_held_roll(self) -> None:
        if roll := self.held_roll:
            raise RuleError(
                f"Your {roll.first} and {roll.second} is waiting. Roll on, or take it back, first."
            )

    def _last_roll(self) -> tuple[Table, Outcome]:
        assert self.table_before_roll
        return _cached_roll(self.table_before_roll, self.record.history[-1].roll)

    def _bets_changed_since_roll(self) -> bool:
        """Whether the bets differ from those that the last roll left, even with no undo step."""
        return self.table.bets != self.table_after_roll().bets

    def _why_no_undo(self) -> str:
        if self._bets_changed_since_roll():
            return (
                f"Undo remembers at most {MAX_UNDO_STEPS} changes, and fewer large ones. "
                "Use Remove, or tell the dealer, for the rest."
            )
        if self.undo_points or self.held_roll:
            return "No bet to undo. To take the last roll back, tap Undo roll."
        if self.has_rolled:
            return "Nothing to undo: undo goes back no further than the last roll."
        return "Nothing to undo: you have no bet up yet."
