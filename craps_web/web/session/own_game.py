"""Loading and saving the player's own game, for the pages that change it."""

from contextlib import AbstractContextManager, nullcontext

from flask import Flask, current_app, request
from markupsafe import Markup
from msgspec import json

from ...game import storage
from ...game.own_seat import OwnSeat
from ...game.seat_state import StalePage
from ...game.solo import Game
from ..action_form import SentForm, SentTwice, hidden_fields
from .autosave import save_if_due
from .game_cookie import dice_keys, last_fingerprint, load_game, write_game
from .logbook_key import ensure_key
from .pending_actions import OverlapGuard, PendingAction, PendingActions


class CookieStore:
    """The `SeatStore` of the player's own game. Make one for each request."""

    def __init__(self) -> None:
        name = current_app.config["SESSION_COOKIE_NAME"]
        self._overlaps = OverlapGuard(name, request.cookies.get(name, ""), _adopt)

    def load(self) -> OwnSeat:
        game = load_game()
        if game.seat.has_rolled:
            ensure_key()
        return OwnSeat(game, dice_keys(), last_fingerprint())

    def load_to_change(self) -> AbstractContextManager[OwnSeat]:
        return nullcontext(self.load())

    def save(self, before: OwnSeat, after: OwnSeat, fingerprint: str) -> OwnSeat:
        """Save the game to the logbook if that is due, and then to the cookie."""
        if after.game is before.game:
            return after
        game = save_if_due(before.game, after.game)
        stored = storage.encode(game)
        self._overlaps.record(fingerprint, lambda: json.encode(stored))
        write_game(stored, fingerprint)
        return after._replace(game=game, fingerprint=fingerprint)


def _adopt(action: PendingAction) -> None:
    write_game(json.decode(action.game), action.fingerprint)


class GameForm:
    """The game, for a page such as /new whose form changes it but is no action at a table."""

    def __init__(self) -> None:
        self._store = CookieStore()
        self._seat = self._store.load()
        self.game = self._seat.game

    def check_current(self) -> None:
        """Raise a Refusal if the form was sent twice, or was drawn for an earlier version."""
        sent = SentForm.of_request()
        if sent.version != self.game.version:
            raise SentTwice if sent.repeats(self._seat.last_action) else StalePage

    def save(self, game: Game) -> Game:
        """Call `check_current` first, unless a stale form could make the player lose nothing."""
        after, sent = self._seat._replace(game=game), SentForm.of_request()
        return self._store.save(self._seat, after, sent.fingerprint).game


def game_fields(game: Game | None) -> Markup:
    """Return the hidden fields for a form that changes this game."""
    return hidden_fields(game.version if game else "")


def mark_game_deleted() -> None:
    """Note in the cookie that the game was deleted from the logbook, so it is not saved again."""
    form = GameForm()
    status = form.game.logbook._replace(is_saved=True, records=(), is_deleted=True)
    form.save(form.game._replace(logbook=status))


def init_app(app: Flask) -> None:
    app.extensions["pending_actions"] = PendingActions()
