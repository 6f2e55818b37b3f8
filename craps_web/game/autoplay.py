"""Autoplay, in which a game's strategy bets and rolls by itself."""

from ..engine.errors import RuleError, ShortOfFunds
from . import guide
from .dice import Keys
from .solo import Game

#: The most rolls that one action may play.
MAX_ROLLS = 500


def autoplay(game: Game, rolls: int | None, keys: Keys, paced: bool) -> tuple[Game, int | None]:
    """Play `rolls` rolls, or until the shooter sevens out if `rolls` is None.

    Returns the game and what is left to play, which is 0 when the run is finished. Play stops
    early if the money runs short, or at the goal or the loss limit of the strategy's plan. With
    `paced`, it stops after one change of bets or one roll, so that the player can watch each step.
    """
    if game.has_own_dice:
        raise RuleError("Autoplay needs the site's dice, and this game uses your own.")
    start = game
    # This reference keeps the strategy's player alive, even if another request evicts it from
    # the cache.
    _player = guide.require_strategy(game.seat).player(game.table.house)
    for _ in range(MAX_ROLLS):
        if guide.reason_to_stop(game.seat):
            if game is start:
                raise RuleError("Your plan says to stop here. Cash out, or drop the strategy.")
            break
        try:
            ready = game.with_seat(guide.with_strategy_bets(game.seat))
        except ShortOfFunds:
            if game is start:
                raise
            break
        if paced and ready is not game:
            return ready, rolls
        game = ready.roll(keys)
        if rolls:
            rolls -= 1
        else:
            rolls = 0 if game.table.new_shooter else None
        if paced or rolls == 0 or game.is_over:
            break
    return game, rolls
