"""One player's game at today's table, and what each action does to it."""

from typing import NamedTuple

from ..engine import moves
from ..engine.errors import RuleError
from ..game.actions import (
    NO_SUCH_ACTION,
    Action,
    ActionRequest,
    BettingAction,
    GameAction,
    StrategyAction,
)
from ..game.betting import change_bets
from ..game.contest import RollLimit
from ..game.seat import Seat
from ..game.seat_state import LastAction, StalePage
from .day import Day
from .rules import ROLL_LIMIT


class DailyGame(NamedTuple):
    """The `SeatState` of today's table.

    Its seat stops at the last roll. `ending.py` derives the extra rolls from there.
    """

    day: Day
    seat: Seat
    #: The fingerprint of the last action that changed the game.
    fingerprint: str = ""
    #: Whether the first roll was made on the day's own date, in the player's time zone.
    is_on_time: bool = False
    #: When the last roll was made, in seconds since 1970. It is 0 until then.
    finished_at: int = 0
    #: Whether the logbook has been given the finished game.
    is_saved: bool = False
    #: An unfinished game of another day. The player must give it up before this game can begin.
    unfinished: "DailyGame | None" = None

    @classmethod
    def start(cls, day: Day) -> "DailyGame":
        return cls(day, day.empty_seats[0])

    @property
    def progress(self) -> RollLimit:
        return RollLimit(ROLL_LIMIT, self.seat.record.rolls)

    @property
    def is_over(self) -> bool:
        return self.progress.is_reached

    @property
    def is_under_way(self) -> bool:
        return not self.is_over and bool(self.seat.has_rolled or self.seat.table.bets)

    @property
    def version(self) -> str:
        own = f"{self.day.date.isoformat()}.{self.seat.change_count}"
        return f"{own}.{self.unfinished.version}" if self.unfinished else own

    @property
    def last_action(self) -> LastAction:
        return LastAction(self.fingerprint, self.version)

    def check_version(self, version: str, action: Action) -> None:
        if version != self.version:
            raise StalePage.about(action)

    def apply(self, request: ActionRequest) -> "DailyGame":
        action = request.action
        if self.unfinished:
            if action is not GameAction.LEAVE:
                raise RuleError("You have an unfinished game. Finish it or give it up first.")
            return self._replace(unfinished=None)
        if self.is_over:
            raise RuleError(f"This game is over: all {ROLL_LIMIT} rolls have been played.")
        if isinstance(action, StrategyAction):
            raise RuleError("At today's table you choose each bet yourself, with no strategy.")
        if isinstance(action, BettingAction):
            return self._replace(seat=change_bets(self.seat, action, request.amount))
        if action is GameAction.UNDO:
            return self._replace(seat=self.seat.undo())
        if action is GameAction.ROLL:
            return self._after_roll()
        raise RuleError(NO_SUCH_ACTION)

    def _after_roll(self) -> "DailyGame":
        """Make the next roll. If it leaves the player broke, make all the remaining rolls too."""
        seat = self.seat
        for roll in self.day.rolls[self.progress.rolled :]:
            seat = seat.after_roll(roll)
            if not moves.is_broke(seat.table):
                break
        return self._replace(seat=seat)
