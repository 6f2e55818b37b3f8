"""Loading and saving a game at today's table."""

from contextlib import AbstractContextManager, nullcontext, suppress
from datetime import date
from time import time

from flask import request

from ...errors import Refusal
from ...today.day import day_for, seed_of
from ...today.entry import daily_entry
from ...today.game import DailyGame
from ..database import logbooks
from ..hosting.rate_limits import spend_on_saved_game
from ..session.game_cookie import dice_keys
from ..session.logbook_key import ensure_key, ensure_logbook
from ..session.pending_actions import OverlapGuard, PendingAction
from ..session.timezone import player_today
from . import cookie


class DailyStore:
    """The `SeatStore` of one day's table. Make one for each request."""

    def __init__(self, day: date) -> None:
        self._day = day
        received = cookie.received_value()
        #: The game in the cookie, which may be of another day.
        self._stored = cookie.game_in(received)
        self.is_unreadable = bool(received) and self._stored is None
        self._overlaps = OverlapGuard("today", received, self._adopt)

    def load(self) -> DailyGame:
        stored = self._stored
        if stored and stored.day.date == self._day:
            return stored
        game = DailyGame.start(day_for(self._day, seed_of(self._day, dice_keys()[0])))
        return game._replace(unfinished=stored) if stored and stored.is_under_way else game

    def load_to_change(self) -> AbstractContextManager[DailyGame]:
        return nullcontext(self.load())

    def save(self, before: DailyGame, after: DailyGame, fingerprint: str) -> DailyGame:
        """Save a game that has just ended to the logbook, and any game to the cookie."""
        if self._stored and self._stored.is_over and not self._stored.is_saved:
            # Another day's result is about to leave the cookie, so this is its last chance.
            with suppress(Refusal):
                _save_to_logbook(self._stored)
        game = after._replace(fingerprint=fingerprint)
        if game.seat.has_rolled and not before.seat.has_rolled:
            game = game._replace(is_on_time=player_today() == self._day)
            ensure_key()
        if game.is_over:
            game = game._replace(finished_at=int(time()))
            with suppress(Refusal):
                game = _save_to_logbook(game)
        value = cookie.value_of(game)
        self._overlaps.record(fingerprint, value.encode)
        self._keep(game, value)
        return game

    def save_result_again(self) -> None:
        """Try again to give a finished game to the logbook. Raises Refusal if that fails."""
        game = self.load()
        if game.is_over and not game.is_saved:
            game = _save_to_logbook(game)
            self._keep(game, cookie.value_of(game))

    def _adopt(self, action: PendingAction) -> None:
        value = action.game.decode()
        self._keep(cookie.game_in(value), value)

    def _keep(self, game: DailyGame | None, value: str) -> None:
        self._stored, self.is_unreadable = game, False
        cookie.send(value)


def _save_to_logbook(game: DailyGame) -> DailyGame:
    logbook_id = ensure_logbook(request.form.get("unfiled") == "here")
    logbooks().save_game(logbook_id, daily_entry(game), check_growth=spend_on_saved_game)
    return game._replace(is_saved=True)
