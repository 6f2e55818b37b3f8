"""What each action does at a shared table."""

from typing import NamedTuple

from ..engine.errors import RuleError
from ..game import guide
from ..game.actions import (
    NO_SUCH_ACTION,
    Action,
    ActionRequest,
    BettingAction,
    ChooseStrategy,
    GameAction,
    PassDice,
    SharedAction,
    StrategyAction,
    TypedRoll,
)
from ..game.active_strategy import ActiveStrategy
from ..game.betting import change_bets
from ..game.seat_state import LastAction, StalePage
from . import dealing, host_tools, seating
from .shared_table import NotPermitted, Player, SharedTable


class Visitor(NamedTuple):
    """The device that a request came from, and when."""

    #: The hash of the device's token.
    device_hash: str
    now: float
    #: The name of its time zone, or empty for the server's.
    zone: str

    def player_at(self, shared: SharedTable) -> Player:
        """Return the visitor's player, marked as seen just now. Raises if there is none."""
        shared.check_open()
        player = shared.player_on_device(self.device_hash)
        if player and player.status == "removed":
            raise NotPermitted("The host has removed you from this table.")
        if shared.player_moved_from(self.device_hash):
            raise NotPermitted(seating.SEAT_HAS_MOVED)
        if not player or not player.is_present:
            raise NotPermitted("You have no seat at this table.")
        return player._replace(last_seen=self.now, is_away=False, zone=self.zone)

    def check_in(self, shared: SharedTable) -> SharedTable:
        """Mark the visitor as seen just now. They get the dice if everyone else is away."""
        shared = shared.with_player(self.player_at(shared))
        return dealing.with_shooter_who_is_here(shared, self.now)


class SharedSeat(NamedTuple):
    """The `SeatState` of a visitor to a shared table, who may turn out to have no seat."""

    code: str
    shared: SharedTable
    #: The revision of the stored table that `shared` was read from.
    revision: str
    visitor: Visitor

    @property
    def player(self) -> Player | None:
        return self.shared.player_on_device(self.visitor.device_hash)

    @property
    def version(self) -> str:
        """It changes with the player's own seat and with the dice, and not with others' bets."""
        player = self.player
        if not player:
            return ""
        return f"{self.code}-{player.number}.{player.seat.change_count}.{self.shared.dice_version}"

    @property
    def last_action(self) -> LastAction:
        player = self.player
        return LastAction(player.last_action, player.version_after) if player else LastAction()

    def with_last_action(self, fingerprint: str) -> "SharedSeat":
        assert self.player
        player = self.player._replace(last_action=fingerprint, version_after=self.version)
        return self._replace(shared=self.shared.with_player(player))

    def check_version(self, version: str, action: Action) -> None:
        self.visitor.player_at(self.shared)
        # Whoever wants to leave still wants to after a roll.
        if version == self.version or action in (GameAction.CASH_OUT, GameAction.LEAVE):
            return
        if version.rpartition(".")[2] == str(self.shared.dice_version):
            raise StalePage.about(action)
        raise StalePage(_why_too_late(self.shared, action))

    def apply(self, request: ActionRequest) -> "SharedSeat":
        shared = self.visitor.check_in(self.shared)
        player = shared.player_on_device(self.visitor.device_hash)
        assert player
        return self._replace(shared=_apply(shared, player, request, self.visitor.now))


def _apply(shared: SharedTable, player: Player, request: ActionRequest, now: float) -> SharedTable:
    match action := request.action:
        case StrategyAction.REHEARSE:
            raise RuleError("A rehearsal stops the dice, so it is only for your own game.")
        case _ if isinstance(action, BettingAction):
            seat = change_bets(player.seat, action, request.amount)
            return seating.with_seat(shared, player, seat)
        case GameAction.UNDO:
            return seating.with_seat(shared, player, player.seat.undo())
        case ChooseStrategy(strategy, unit):
            active = ActiveStrategy.start(strategy, shared.house, unit)
            return seating.with_seat(shared, player, guide.set_strategy(player.seat, active))
        case GameAction.ROLL:
            return dealing.roll(shared, player, now)
        case TypedRoll(roll, is_leaving=False):
            return dealing.throw(shared, player, roll, now)
        case GameAction.TAKE_BACK:
            return dealing.take_back(shared, player, now)
        case PassDice(shooter):
            return dealing.pass_dice(shared, player, shooter, now)
        case SharedAction.READY:
            return shared.with_player(player._replace(is_ready=True))
        case SharedAction.REBUY:
            return seating.rebuy(shared, player)
        case SharedAction.BECOME_HOST:
            return seating.take_host(shared, player, now)
        case SharedAction.FINISH:
            return host_tools.confirm_result(shared, player, now)
        case GameAction.CASH_OUT:
            # The next page asks whether the player means it.
            return shared
        case GameAction.LEAVE:
            return seating.leave(shared, player, now)
    raise RuleError(NO_SUCH_ACTION)


def _why_too_late(shared: SharedTable, action: Action) -> str:
    if shared.taken_back is not None:
        return "That was not made, because a roll was taken back first."
    if isinstance(action, TypedRoll) or action in (GameAction.ROLL, GameAction.TAKE_BACK):
        roll = shared.dealer.record.history[-1].roll if shared.log else None
        came = f"{roll.first} and {roll.second}" if roll else "a roll"
        return f"That was not made, because {came} had just come."
    if isinstance(action, BettingAction) or action is GameAction.UNDO:
        return "No bet: the dice had already rolled."
    return "That was not made, because the dice rolled first. Try again."
