"""A press at a shared table, from top to bottom: who is this, is their page stale, and do it."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from ...engine.errors import RuleError
from ...errors import Refusal
from ...friends import dealing, seating
from ...friends.shared_table import Player, SharedTable
from ...game import guide
from ...game.actions import (
    Action,
    BetsAction,
    GameAction,
    SpotAction,
    SpotVerb,
    StrategyAction,
    TypedRoll,
    change,
    read_action,
)
from ...game.following import Following
from ...strategy.presets import preset
from ..refusals import Stale, StaleForm
from ..session import device
from ..session.game_cookie import game_if_readable


class Call(NamedTuple):
    """A button that /table does not have."""

    word: str
    #: For "pass", the shooter's number.
    number: int = 0


def read_press(button: str, tool: SpotVerb) -> Action | Call:
    if found := re.fullmatch("ready|rebuy|take-up|take-host|pass ([0-9]{1,3})", button):
        return Call(button.partition(" ")[0], int(found[1] or 0))
    return read_action(button, tool)


def turn_of(code: str, player: Player) -> str:
    return f"{code}-{player.number}.{player.seat.turn}"


def pressed(
    code: str, action: Action | Call, amount: str, form: Mapping[str, str], shared: SharedTable
) -> SharedTable:
    """The script names each press, and sends it again until it is answered. It is made once."""
    player, press = shared.held_by(device.holder()), form.get("press", "")[:40]
    if player and press and press == player.press:
        return shared
    player = device.acting(shared)
    if form.get("dealt") != str(shared.dice_version):
        raise Stale(_too_late(shared, action))
    if form.get("turn") != turn_of(code, player):
        raise StaleForm(again=False)
    player = player._replace(press=press)
    return _do(shared.with_player(player), player, action, amount, form)


def _too_late(shared: SharedTable, action: Action | Call) -> str:
    if shared.taken_back is not None:
        return "That was not made, as a roll was taken back first."
    if isinstance(action, TypedRoll) or action in (GameAction.ROLL, GameAction.UNTHROW):
        roll = shared.dealer.record.history[-1].roll if shared.log else None
        came = f"{roll.first} and {roll.second}" if roll else "a roll"
        return f"That was not made, as {came} had just come."
    if isinstance(action, SpotAction | BetsAction | StrategyAction) or action is GameAction.UNDO:
        return "No bet: the dice had already rolled."
    return "That was not made, as the dice rolled first. Press it again."


def _do(
    shared: SharedTable, player: Player, action: Action | Call, amount: str, form: Mapping[str, str]
) -> SharedTable:
    now, seat = device.now(), player.seat
    match action:
        case StrategyAction.REHEARSE:
            raise RuleError("A rehearsal stops the dice, so it is for your own game.")
        case SpotAction() | BetsAction() | StrategyAction() | GameAction.UNDO:
            return seating.with_seat(shared, player, change(seat, action, amount))
        case GameAction.ROLL:
            return dealing.roll(shared, player, now)
        case TypedRoll(roll, False):
            return dealing.throw(shared, player, roll, now)
        case GameAction.UNTHROW:
            return dealing.take_back(shared, player, now)
        case GameAction.LEAVE:
            return seating.leave(shared, player, now)
        case Call("ready"):
            return shared.with_player(player._replace(is_ready=True))
        case Call("rebuy"):
            return seating.rebuy(shared, player)
        case Call("take-host"):
            return seating.take_host(shared, player, now)
        case Call("take-up"):
            return seating.with_seat(shared, player, guide.take_up(seat, _strategy(shared, form)))
        case Call("pass", number):
            return dealing.pass_dice(shared, player, number, now)
    raise RuleError("A shared table has no such action.")


def _strategy(shared: SharedTable, form: Mapping[str, str]) -> Following:
    """A preset, or the one that the player's own game follows."""
    if slug := form.get("preset"):
        return Following.start(preset(slug).strategy, shared.house)
    game = game_if_readable()
    if not (own := game and game.seat.following):
        raise Refusal("Your own game follows no strategy. Pick one of the others.")
    return Following.start(own.strategy, shared.house, own.unit)
