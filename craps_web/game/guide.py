"""A strategy at the table: taking it up, what it wants next, rehearsing it, and autoplay."""

from typing import NamedTuple

from ..engine.dice import Roll
from ..engine.errors import RuleError, ShortOfFunds
from ..engine.table import Table
from ..strategy.changes import Change, changes
from ..strategy.model import StrategyError
from ..strategy.player import Order, put_up
from .dice import Keys
from .following import Following, Rehearsal
from .play import Game

#: For one press of autoplay.
MOST_ROLLS = 500


class Wish(NamedTuple):
    """What the strategy wants before the coming roll."""

    orders: tuple[Order, ...]
    changes: tuple[Change, ...] = ()
    #: Why the money does not cover it. There are then no changes.
    short: str = ""


def take_up(game: Game, following: Following | None) -> Game:
    """Follow this strategy from now on, or none. The bets that are up stay up."""
    game.check_open()
    game.check_no_roll_waits()
    # Taking a roll back does not bring an earlier strategy back.
    previous = game.previous and game.previous._replace(following=following)
    return game._replace(following=following, previous=previous, turn=game.turn + 1)


def bring_along(old: Game, new: Game) -> Game:
    """A new game with the old one's strategy, from its start, if the new table allows its bets."""
    if (was := old.following) is None:
        return new
    try:
        memory = was.player(new.table.house).start
    except StrategyError:
        return new
    return take_up(new, Following(was.packed, was.unit, memory, (), was.rehearsal and Rehearsal()))


def rehearse(game: Game, is_on: bool) -> Game:
    """Start a rehearsal with a clean score, or go back to being guided."""
    game.check_open()
    game.check_no_roll_waits()

    def switched(one: Game) -> Game:
        following = _following(one)._replace(rehearsal=Rehearsal() if is_on else None)
        return one._replace(following=following)

    return switched(game)._replace(
        previous=game.previous and switched(game.previous), turn=game.turn + 1
    )


def wish(game: Game) -> Wish:
    orders = _orders(game)
    try:
        return Wish(orders, changes(game.table, put_up(game.table, orders)))
    except ShortOfFunds as short:
        return Wish(orders, short=str(short))


def follow(game: Game) -> Game:
    """Make all of the strategy's changes, as one undo step."""
    followed = game.rearrange(_wanted(game))
    rehearsal = _following(game).rehearsal
    if rehearsal and changes(game.table, followed.table):
        return _rehearsing(followed, rehearsal._replace(told=True))
    return followed


def judged(game: Game, typed: Roll | None = None) -> tuple[Game, bool]:
    """A rehearsal's look at the bets as the dice come: the game, and whether they may fall.

    Bets that differ stop the dice once. That roll then counts as a miss, mended or not.
    """
    rehearsal = game.following and game.following.rehearsal
    if not rehearsal:
        return game, True
    wanted = wish(game)
    if wanted.changes and not rehearsal.told:
        told = rehearsal._replace(told=True, held=typed.index if typed else None)
        return _rehearsing(game, told)._replace(turn=game.turn + 1), False
    if wanted.short:
        return game, True
    right = rehearsal.right + (not rehearsal.told)
    return _rehearsing(game, rehearsal._replace(right=right, rolls=rehearsal.rolls + 1)), True


def let_go(game: Game) -> Game:
    """Forget the typed roll that a rehearsal is holding."""
    rehearsal = _following(game).rehearsal
    assert rehearsal
    return _rehearsing(game, rehearsal._replace(held=None))._replace(turn=game.turn + 1)


def autoplay(game: Game, rolls: int | None, keys: Keys, paced: bool) -> tuple[Game, int | None]:
    """Play so many rolls, or with None to the seven-out. Also gives what is left: 0 when done.

    It stops early when the money runs short, and if `paced` after one thing that can be watched.
    """
    if game.has_own_dice:
        raise RuleError("Autoplay needs dice to throw, and this game has yours.")
    # While it is held, no other request can push it out of the cache.
    start, _player = game, _following(game).player(game.table.house)
    for _ in range(MOST_ROLLS):
        try:
            ready = game.rearrange(_wanted(game))
        except ShortOfFunds:
            if game is start:
                raise
            break
        if paced and ready is not game:
            return ready, rolls
        game = ready.roll(keys)
        rolls = rolls - 1 if rolls else 0 if game.table.new_shooter else None
        if paced or rolls == 0 or game.over:
            break
    return game, rolls


def _following(game: Game) -> Following:
    if game.following is None:
        raise RuleError("This game follows no strategy. Choose one first.")
    return game.following


def _orders(game: Game) -> tuple[Order, ...]:
    following = _following(game)
    return following.player(game.table.house).orders(game.as_left(), following.memory)


def _wanted(game: Game) -> Table:
    try:
        return put_up(game.table, _orders(game))
    except ShortOfFunds as short:
        raise ShortOfFunds(f"{_following(game).strategy.name} has run short. {short}") from None


def _rehearsing(game: Game, rehearsal: Rehearsal) -> Game:
    return game._replace(following=_following(game)._replace(rehearsal=rehearsal))
