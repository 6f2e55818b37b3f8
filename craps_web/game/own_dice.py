"""A game on the player's own dice: each roll is typed, logged, and can be taken back."""

from ..engine import moves
from ..engine.dice import Roll
from ..engine.errors import RuleError
from . import guide, rewind
from .dice import LOG_LENGTH, Keys, TypedDice
from .solo import Game, LogbookStatus


def set_point(game: Game, point: int | None) -> Game:
    """Set the point before the first roll, for a player who arrives in the middle of a hand."""
    _typed_dice(game)  # This refuses a game on the site's dice.
    joined = game.with_seat(game.seat.set_point(point))
    return game if joined is game else joined._replace(first_point=point)


def throw(game: Game, roll: Roll, keys: Keys) -> Game:
    """Apply a typed roll, unless a rehearsal holds it back so that the bets can be fixed."""
    game.check_open()
    game.seat.check_no_held_roll()
    game = with_room_in_log(game)
    seat, may_roll = guide.check_rehearsal(game.seat, roll)
    if not may_roll:
        return game.with_seat(seat)
    dice = _typed_dice(game).add(roll)
    game = game._replace(seat=rewind.with_undo_point(game.seat, seat.after_roll(roll)), dice=dice)
    return game.finish(keys) if moves.is_broke(game.table) else game


def roll_out(game: Game, roll: Roll, keys: Keys) -> Game:
    """Apply a typed roll for a player who is leaving. The game ends when no bet is left."""
    game.check_open()
    game = with_room_in_log(game)
    dice = _typed_dice(game).add(roll)
    seat = game.seat.with_removable_bets_down().after_roll(roll)
    game = game._replace(seat=rewind.with_undo_point(game.seat, seat), dice=dice)
    return game if game.table.bets else game.finish(keys)


def take_back(game: Game) -> Game:
    """Forget a held roll, or take the last one back, even if it ended the game."""
    dice = _typed_dice(game)
    seat = game.seat
    if seat.held_roll:
        return game.with_seat(guide.release_held_roll(seat))
    if not seat.undo_points:
        game.check_open()
    return game._replace(seat=rewind.take_back(seat), dice=TypedDice(dice.log[:-1]), is_over=False)


def with_room_in_log(game: Game) -> Game:
    """Start a new log of rolls if the log is full. The money, bets and figures carry over."""
    if _typed_dice(game).thrown < LOG_LENGTH:
        return game
    seat = game.seat._replace(undo_points=()).marked_changed()
    return game._replace(
        seat=seat,
        dice=TypedDice(),
        first_point=game.table.point,
        logbook=LogbookStatus(
            seat.net, seat.accounts.total.expected, is_deleted=game.logbook.is_deleted
        ),
        hand_before=seat.record.hand,
    )


def _typed_dice(game: Game) -> TypedDice:
    """Return the game's typed dice. Raises RuleError if the game uses the site's dice."""
    if not isinstance(game.dice, TypedDice):
        raise RuleError("This game uses the site's dice. To type your own, start a new game.")
    return game.dice
