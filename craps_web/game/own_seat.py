"""What each action does to a player's own game."""

from typing import NamedTuple

from ..engine.errors import RuleError
from ..engine.spots import SPOTS
from . import guide, own_dice
from .actions import (
    NO_SUCH_ACTION,
    Action,
    ActionRequest,
    Autoplay,
    BettingAction,
    ClassicAction,
    GameAction,
    SetPoint,
    SpotAction,
    SpotVerb,
    TypedRoll,
)
from .autoplay import autoplay
from .betting import change_bets
from .dice import Keys
from .seat_state import LastAction, StalePage
from .solo import Game

NOT_DUE = "That cannot be done now. Use one of the buttons below."


class OwnSeat(NamedTuple):
    """The `SeatState` of a player's own game."""

    game: Game
    #: The server's secrets, from which the site's dice are derived.
    keys: Keys
    #: The fingerprint of the last action that changed the game.
    fingerprint: str = ""
    #: After an Autoplay action: the rolls that it has yet to play, or None for the whole hand.
    rolls_to_play: int | None = 0

    @property
    def version(self) -> str:
        return self.game.version

    @property
    def last_action(self) -> LastAction:
        return LastAction(self.fingerprint, self.version)

    def check_version(self, version: str, action: Action) -> None:
        if version != self.version:
            raise StalePage.about(action)

    def apply(self, request: ActionRequest) -> "OwnSeat":
        action = request.action
        if isinstance(action, Autoplay):
            game, left = autoplay(self.game, action.rolls, self.keys, action.is_paced)
            return self._replace(game=game, rolls_to_play=left)
        return self._replace(game=apply_action(self.game, action, request.amount, self.keys))


def apply_action(game: Game, action: Action, amount: str, keys: Keys) -> Game:
    """Return the game after the action. Raises RuleError if the action is not allowed now."""
    if isinstance(action, ClassicAction):
        action = _as_table_action(game, action)
    if action is GameAction.TAKE_BACK:
        # This is allowed even if the roll ended the game.
        return own_dice.take_back(game)
    game.check_open()
    if isinstance(action, BettingAction):
        return game.with_seat(change_bets(game.seat, action, amount))
    match action:
        case GameAction.UNDO:
            return game.with_seat(game.seat.undo())
        case GameAction.ROLL:
            return _roll(game, keys)
        case TypedRoll(roll, is_leaving=False):
            return own_dice.throw(game, roll, keys)
        case TypedRoll(roll, is_leaving=True):
            return own_dice.roll_out(game, roll, keys)
        case SetPoint(point):
            return own_dice.set_point(game, point)
        case GameAction.CASH_OUT if game.is_under_way:
            # The next page asks whether the player means it.
            return game
        case GameAction.CASH_OUT | GameAction.LEAVE:
            return game.cash_out(keys)
    raise RuleError(NO_SUCH_ACTION)


def _as_table_action(game: Game, action: ClassicAction) -> Action:
    if action is ClassicAction.ROLL and game.roll_is_due:
        return GameAction.ROLL
    if action is ClassicAction.BET and game.bet_is_due:
        return SpotAction(SpotVerb.BET, SPOTS["pass"])
    if action is ClassicAction.QUIT and game.bet_is_due:
        # Nobody types -1 by accident, so the player is asked only if bets are still open.
        return GameAction.CASH_OUT if game.seat.bets_to_roll_out else GameAction.LEAVE
    raise RuleError(NOT_DUE)


def _roll(game: Game, keys: Keys) -> Game:
    """Throw the site's dice, or deal the typed roll that a rehearsal has been holding."""
    if held := game.seat.held_roll:
        return own_dice.throw(game.with_seat(guide.release_held_roll(game.seat)), held, keys)
    if game.site_dice:
        seat, may_roll = guide.check_rehearsal(game.seat)
        game = game.with_seat(seat)
        if not may_roll:
            return game
    return game.roll(keys)
