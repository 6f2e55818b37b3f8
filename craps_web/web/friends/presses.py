"""A press at a shared table, from top to bottom: who is this, is their page stale, and do it."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from ...engine.errors import RuleError
from ...errors import Refusal
from ...friends import dealing, seating
from ...friends.shared import Player, Shared
from ...game import guide
from ...game.actions import Action, Lead, Move, OnSpot, Throw, Turn, Verb, change, read_action
from ...game.following import Following
from ...strategy.presets import preset
from ..play.cookie import glance_at_game
from ..refusals import Stale, StaleForm
from . import visitor


class Call(NamedTuple):
    """A button that /table does not have."""

    word: str
    #: For "pass", the shooter's number.
    number: int = 0


def read_press(button: str, tool: Verb) -> Action | Call:
    if found := re.fullmatch("ready|rebuy|take-up|take-host|pass ([0-9]{1,3})", button):
        return Call(button.partition(" ")[0], int(found[1] or 0))
    return read_action(button, tool)


def turn_of(code: str, player: Player) -> str:
    return f"{code}-{player.number}.{player.seat.turn}"


def pressed(
    code: str, action: Action | Call, amount: str, form: Mapping[str, str], shared: Shared
) -> Shared:
    """The script names each press, and sends it again until it is answered. It is made once."""
    player, press = shared.held_by(visitor.holder()), form.get("press", "")[:40]
    if player and press and press == player.press:
        return shared
    player = visitor.acting(shared)
    if form.get("dealt") != str(shared.dealt):
        raise Stale(_too_late(shared, action))
    if form.get("turn") != turn_of(code, player):
        raise StaleForm(again=False)
    player = player._replace(press=press)
    return _do(shared.with_player(player), player, action, amount, form)


def _too_late(shared: Shared, action: Action | Call) -> str:
    if shared.taken_back is not None:
        return "That was not made, as a roll was taken back first."
    if isinstance(action, Throw) or action in (Turn.ROLL, Turn.UNTHROW):
        roll = shared.dealer.record.history[-1].roll if shared.log else None
        came = f"{roll.first} and {roll.second}" if roll else "a roll"
        return f"That was not made, as {came} had just come."
    if isinstance(action, OnSpot | Move | Lead) or action is Turn.UNDO:
        return "No bet: the dice had already rolled."
    return "That was not made, as the dice rolled first. Press it again."


def _do(
    shared: Shared, player: Player, action: Action | Call, amount: str, form: Mapping[str, str]
) -> Shared:
    now, seat = visitor.now(), player.seat
    match action:
        case Lead.REHEARSE:
            raise RuleError("A rehearsal stops the dice, so it is for your own game.")
        case OnSpot() | Move() | Lead() | Turn.UNDO:
            return seating.with_seat(shared, player, change(seat, action, amount))
        case Turn.ROLL:
            return dealing.roll(shared, player, now)
        case Throw(roll, False):
            return dealing.throw(shared, player, roll, now)
        case Turn.UNTHROW:
            return dealing.take_back(shared, player, now)
        case Turn.LEAVE:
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


def _strategy(shared: Shared, form: Mapping[str, str]) -> Following:
    """A preset, or the one that the player's own game follows."""
    if slug := form.get("preset"):
        return Following.start(preset(slug).strategy, shared.house)
    game = glance_at_game()
    if not (own := game and game.seat.following):
        raise Refusal("Your own game follows no strategy. Pick one of the others.")
    return Following.start(own.strategy, shared.house, own.unit)
