"""What the logbook holds of the game in this browser's cookie."""

from contextlib import suppress
from typing import NamedTuple

from ...errors import Refusal
from ...game.solo import Game
from ...logbook.entry import Entry
from ...logbook.games import entry_of
from ..database import logbooks
from .game_cookie import dice_keys
from .logbook_key import find_logbook
from .timezone import player_today


class SavedGame(NamedTuple):
    #: The entry for the game's present log of rolls, if the logbook has one.
    entry: Entry | None
    #: The player deleted the entry, so the game will not be saved again.
    is_deleted: bool
    #: How many of the game's latest rolls are not in the entry.
    unsaved_rolls: int


def look_up(game: Game) -> SavedGame:
    """Ask the database, because another device may have corrected or deleted the entry.

    If the game was never saved, or the database is unavailable, the cookie alone answers.
    """
    entry = None
    is_deleted = game.logbook.is_deleted
    entry_key = (game.id, game.earlier_rolls)
    with suppress(Refusal):
        if game.logbook.is_saved is not None and (logbook_id := find_logbook().logbook_id):
            entry = logbooks().entry(logbook_id, entry_key)
            is_deleted = not entry and (is_deleted or logbooks().is_deleted(logbook_id, entry_key))
    saved_rolls = len((entry.original_rolls or entry.rolls).split()) if entry else 0
    return SavedGame(entry, is_deleted, max(game.current_rolls - saved_rolls, 0))


def as_entry(game: Game) -> Entry:
    """Return the game's entry, with any corrections that its rolls were given in the logbook."""
    entry = entry_of(game, dice_keys(), player_today())
    saved = look_up(game).entry if game.has_own_dice else None
    return entry.saved_over(saved) if saved and saved.original_rolls is not None else entry
