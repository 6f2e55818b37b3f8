"""Every change to a game passes here, so none can end a game, or its log, without filing it."""

from flask import Flask, render_template, request
from flask.typing import ResponseReturnValue

from ...errors import Refusal
from ...game.dice import LOG_LENGTH
from ...game.solo import Game
from ...logbook.games import entry_of
from ..database import logbooks
from ..responses import wants_page
from .game_cookie import keys
from .logbook_key import Elsewhere, own, own_book
from .timezone import player_today


class NotFiled(Exception):
    """The press would drop rolls that are in no logbook. Its page asks what to do."""

    def __init__(self, cause: Refusal) -> None:
        self.cause = cause


def save_if_due(was: Game, now: Game) -> Game:
    """`now`, once all that is due is filed. Raises rather than let go of what is not."""
    if now.id != was.id:
        if not (was.over and was.logbook.is_done):
            _file_before_it_goes(was.finish(keys()))
        return now
    if now.lost_rolls != was.lost_rolls:
        is_deleted = _file_before_it_goes(was._replace(over=True))
        now = now._replace(logbook=now.logbook._replace(is_deleted=is_deleted))
    if now.seat.before and not (was.seat.before and now.first_day):
        now = now._replace(first_day=player_today())
    return tried(now) if _is_due(was, now) else now


def save_now(game: Game) -> Game:
    """Save the game in the logbook, and return it with the outcome. Raises Refusal on failure."""
    records = _file(game)
    filing = game.logbook._replace(is_done=True, records=records or (), is_deleted=records is None)
    return game._replace(logbook=filing)


def tried(game: Game) -> Game:
    """The game, with how its filing went. Play goes on either way."""
    try:
        return save_now(game)
    except Refusal:
        return game._replace(logbook=game.logbook._replace(is_done=False, records=()))


def _is_due(was: Game, now: Game) -> bool:
    if now.over:
        has_entry = now.seat.record.rolls > 0 or now.logbook.is_done is not None
        return has_entry and not was.over
    if now.seeded or now.kept_rolls == was.kept_rolls:
        return False
    if now.kept_rolls < was.kept_rolls and now.lost_rolls == was.lost_rolls:
        return now.logbook.is_done is not None
    # So the cookie is never the only copy of more than one hand.
    return now.seat.record.hand == 0 or now.kept_rolls == LOG_LENGTH


def _file(game: Game) -> tuple[str, ...] | None:
    """The records that it set, or None if the player has deleted its entry."""
    entry = entry_of(game, keys(), player_today())
    if entry.is_empty and game.logbook.is_done is None:
        return None if game.logbook.is_deleted else ()
    anyway, may_add = request.form.get("unfiled") == "here", not game.logbook.is_deleted
    # A deleted game starts no logbook. It is saved again only if an import has restored its entry.
    book = own_book(anyway) if may_add else own(anyway).book
    overview = logbooks().file(book, entry, may_add) if book else None
    if overview is None:
        return None
    return overview.records_of(entry) if game.over else ()


def _file_before_it_goes(game: Game) -> bool:
    """Save the game or raise, and return whether the player has deleted its entry."""
    try:
        return _file(game) is None
    except Refusal as cause:
        if game.logbook.is_deleted or request.form.get("unfiled") == "drop":
            return game.logbook.is_deleted
        if wants_page():
            raise Refusal(
                f"That was not made, as your rolls so far could not be filed. {cause} "
                "Figures offers them, and a way to go on."
            ) from None
        raise NotFiled(cause) from None


def init_app(app: Flask) -> None:
    app.register_error_handler(NotFiled, _ask)


def _ask(error: NotFiled) -> ResponseReturnValue:
    sent = [(name, text) for name, text in request.form.items(multi=True) if name != "unfiled"]
    return render_template(
        "logbook/unfiled.html",
        error=error.cause,
        is_elsewhere=isinstance(error.cause, Elsewhere),
        sent=sent,
    ), 409
