"""A game's strategy left to play by itself."""

from ..engine.errors import RuleError, ShortOfFunds
from . import guide
from .dice import Keys
from .solo import Game

#: For one press.
MAX_ROLLS = 500


def autoplay(game: Game, rolls: int | None, keys: Keys, paced: bool) -> tuple[Game, int | None]:
    """Play so many rolls, or with None to the seven-out. Also gives what is left: 0 when done.

    It stops early when the money runs short, and if `paced` after one thing that can be watched.
    """
    if game.has_own_dice:
        raise RuleError("Autoplay needs dice to throw, and this game has yours.")
    # While it is held, no other request can push it out of the cache.
    start, _player = game, guide.require_strategy(game.seat).player(game.table.house)
    for _ in range(MAX_ROLLS):
        try:
            ready = game.with_seat(guide.with_strategy_bets(game.seat))
        except ShortOfFunds:
            if game is start:
                raise
            break
        if paced and ready is not game:
            return ready, rolls
        game = ready.roll(keys)
        rolls = rolls - 1 if rolls else 0 if game.table.new_shooter else None
        if paced or rolls == 0 or game.is_over:
            break
    return game, rolls
