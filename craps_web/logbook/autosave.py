"""When a player's own game is saved to the logbook.

Every change to the game passes through `Autosave.save_if_due`, so no action can end a game, or
start a fresh log of typed rolls, without saving what would be lost.
"""

from collections.abc import Callable
from datetime import date
from typing import NamedTuple

from ..errors import Refusal
from ..game.dice import LOG_LENGTH, Keys
from ..game.solo import Game
from .entry import Entry
from .games import entry_of
from .overview import Overview


class WouldLoseRolls(Exception):
    """The action would discard rolls that could not be saved. The player must decide."""

    def __init__(self, cause: Refusal) -> None:
        self.cause = cause


class Autosave(NamedTuple):
    #: Stores an entry, and takes whether it may be added if it is new. It returns the logbook's
    #: overview, or None if the entry was not stored because the player has deleted it.
    store: Callable[[Entry, bool], Overview | None]
    keys: Keys
    today: Callable[[], date]
    #: Set if the player has chosen to go on even though rolls cannot be saved.
    may_discard: bool = False

    def save_if_due(self, before: Game, after: Game) -> Game:
        """Save what the change from `before` to `after` makes due, and return `after` updated.

        Raises WouldLoseRolls if rolls that are leaving the cookie cannot be saved.
        """
        if after.id != before.id:
            if not (before.is_over and before.logbook.is_saved):
                self._save_before_discarding(before.finish(self.keys))
            return after
        if after.earlier_rolls != before.earlier_rolls:
            is_deleted = self._save_before_discarding(before._replace(is_over=True))
            after = after._replace(logbook=after.logbook._replace(is_deleted=is_deleted))
        if after.seat.has_rolled and not (before.seat.has_rolled and after.first_day):
            after = after._replace(first_day=self.today())
        return self.try_to_save(after) if _is_due(before, after) else after

    def save(self, game: Game) -> Game:
        """Save the game, and return it with the outcome noted. Raises Refusal on failure."""
        records = self._store_entry(game)
        status = game.logbook._replace(
            is_saved=True, records=records or (), is_deleted=records is None
        )
        return game._replace(logbook=status)

    def try_to_save(self, game: Game) -> Game:
        """Like `save`, but a failure is only noted in the game, so that play can go on."""
        try:
            return self.save(game)
        except Refusal:
            return game._replace(logbook=game.logbook._replace(is_saved=False, records=()))

    def _store_entry(self, game: Game) -> tuple[str, ...] | None:
        """Return the records that the game set, or None if the player has deleted its entry."""
        entry = entry_of(game, self.keys, self.today())
        if entry.is_empty and game.logbook.is_saved is None:
            return None if game.logbook.is_deleted else ()
        # A deleted game is saved again only if an import has restored its entry.
        overview = self.store(entry, not game.logbook.is_deleted)
        if overview is None:
            return None
        return overview.records_of(entry) if game.is_over else ()

    def _save_before_discarding(self, game: Game) -> bool:
        """Save the game or raise, and return whether the player has deleted its entry."""
        try:
            return self._store_entry(game) is None
        except Refusal as cause:
            if game.logbook.is_deleted or self.may_discard:
                return game.logbook.is_deleted
            raise WouldLoseRolls(cause) from None


def _is_due(before: Game, after: Game) -> bool:
    if after.is_over:
        has_entry = after.seat.record.rolls > 0 or after.logbook.is_saved is not None
        return has_entry and not before.is_over
    if after.site_dice or after.current_rolls == before.current_rolls:
        return False
    is_taken_back = (
        after.current_rolls < before.current_rolls and after.earlier_rolls == before.earlier_rolls
    )
    if is_taken_back:
        return after.logbook.is_saved is not None
    # Typed rolls are saved at each seven-out, so the cookie is the only copy of one hand at most.
    return after.seat.record.hand == 0 or after.current_rolls == LOG_LENGTH
