"""What only the host of a shared table can do, apart from rolling and taking a roll back."""

from typing import NamedTuple

from ..engine.errors import RuleError
from . import dealing, seating
from .shared_table import NotPermitted, Player, SharedTable

_NO_SUCH_TOOL = "The host has no such tool."
_NOT_AT_THE_TABLE = "That player is no longer at the table."


class ToolRequest(NamedTuple):
    tool: str
    #: The number of the player that the tool acts on, if it acts on a player.
    number: int = 0
    #: For "give": how many buy-ins the host's page said that the player had been given. A request
    #: that arrives twice then gives only one.
    gifts_so_far: int | None = None

    @classmethod
    def parse(cls, button: str) -> "ToolRequest":
        """Parse a button's value, such as "lock", "remove 3" or "give 3 0"."""
        tool, *words = button.split(" ")[:3]
        if not all(word.isdecimal() and len(word) < 10 for word in words):
            return cls(tool)
        return cls(tool, *map(int, words))


def check_is_host(shared: SharedTable, player: Player) -> None:
    if player.number != shared.host:
        raise NotPermitted(
            f"Only the host can do that, and {shared.player(shared.host).name} is host."
        )


def use(
    shared: SharedTable, actor: Player, request: ToolRequest, move_code_hash: str, now: float
) -> SharedTable:
    """Apply one of the host's tools. Only the tool "move" uses `move_code_hash`."""
    check_is_host(shared, actor)
    match request.tool:
        case "lock" | "unlock":
            return shared._replace(is_locked=request.tool == "lock")
        case "allow-rebuys" | "stop-rebuys":
            return shared._replace(allows_rebuys=request.tool == "allow-rebuys")
        case "close":
            return dealing.close(shared, now)
    if not 1 <= request.number <= len(shared.players):
        raise RuleError(_NOT_AT_THE_TABLE)
    player = shared.player(request.number)
    match request.tool:
        case "restore" if player.status == "removed":
            return seating.seat_again(shared, player, now)
        case "restore":
            return shared
        case "move" if player.status != "removed":
            return shared.with_player(player._replace(move_code_hash=move_code_hash))
        case _ if not player.is_present:
            raise RuleError(_NOT_AT_THE_TABLE)
        case "remove" if player.number != actor.number:
            return seating.leave(shared, player, now, is_removed=True)
        case "dice" if player.is_playing:
            return dealing.give_dice(shared, player, now)
        case "give" if player.is_playing:
            return _give_buy_in(shared, player, request.gifts_so_far)
    raise RuleError(_NO_SUCH_TOOL)


def confirm_result(shared: SharedTable, actor: Player, now: float) -> SharedTable:
    """End a tournament on real dice, whose last roll could be taken back until now."""
    check_is_host(shared, actor)
    if not shared.is_out_of_rolls:
        raise RuleError("There are rolls still to play. To stop early, use the host's tools.")
    return dealing.close(shared, now)


def _give_buy_in(shared: SharedTable, player: Player, gifts_so_far: int | None) -> SharedTable:
    if gifts_so_far not in (None, player.gifts):
        raise RuleError(f"{player.name} has just been given a buy-in, so no other was added.")
    if not seating.has_room_for_buy_in(player):
        raise RuleError(f"{player.name} has had as much money as a seat can hold.")
    player = player._replace(seat=player.seat.with_rebuy(shared.buy_in), gifts=player.gifts + 1)
    others = (number for number in shared.recent_gifts if number != player.number)
    return shared.with_player(player)._replace(recent_gifts=(*others, player.number))
