"""Who is at a shared table: joining, leaving, rebuying, and the host's tools."""

import unicodedata
from collections import Counter

from ..engine.errors import RuleError
from ..engine.money import MAX_BANKROLL, dollars
from ..errors import Refusal
from ..game.seat import Seat
from . import dealing
from .shared_table import COLORS, MAX_SEATS, NotPermitted, Player, SharedTable

MAX_NAME_LENGTH = 16
#: The limit over a table's whole life, because players who leave still appear in its recap.
MAX_PLAYERS = 200
#: Characters that Unicode counts as letters or symbols, but that are invisible.
_BLANKS = "\u115f\u1160\u2800"


def clean_name(text: str) -> str:
    """Return a player's name with its spaces tidied. Raises Refusal if it cannot be used."""
    name = unicodedata.normalize("NFC", " ".join(text[: 10 * MAX_NAME_LENGTH].split()))
    if len(name) > MAX_NAME_LENGTH:
        raise Refusal(f"A name has at most {MAX_NAME_LENGTH} characters.")
    # Invisible characters could make one name look like another. The zero-width joiner is allowed,
    # because some emoji contain it.
    if any(unicodedata.category(char)[0] == "C" for char in name.replace("\u200d", "")):
        raise Refusal("A name is ordinary text, with no control characters.")
    if not _comparable(name):
        raise Refusal("Type the name that your friends know you by.")
    return name


def _comparable(name: str) -> str:
    """Return a name's visible characters in lower case, to detect names that look alike."""
    letters = unicodedata.normalize("NFKC", name).casefold()
    seen = (char for char in letters if unicodedata.category(char)[0] in "LNSP")
    return "".join(char for char in seen if char not in _BLANKS)


def why_no_seat(shared: SharedTable, device_hash: str) -> str | None:
    """Return the reason why this device may not sit down, or None if it may."""
    if shared.is_closed:
        return "This table has closed."
    if (returning := shared.player_on_device(device_hash)) and returning.status == "removed":
        return "The host has removed you from this table."
    if shared.is_locked:
        return "This table is locked. Ask its host to unlock it."
    if len(shared.seated) >= MAX_SEATS:
        return f"This table is full: it seats {MAX_SEATS}."
    if len(shared.players) >= MAX_PLAYERS and not returning:
        return f"This table is full: {MAX_PLAYERS} players have sat at it. Open another."
    return None


def join(
    shared: SharedTable,
    name: str,
    device_hash: str,
    now: float,
    is_playing: bool = True,
    zone: str = "",
) -> SharedTable:
    """Seat a player, last in the queue for the dice. A host who only deals is not `is_playing`.

    A device has one seat at a table, so a player who left and returns gets their money back.
    """
    returning = shared.player_on_device(device_hash)
    if returning and returning.is_present:
        return shared
    if reason := why_no_seat(shared, device_hash):
        raise RuleError(reason)
    others = [player for player in shared.players if player is not returning]
    if any(_comparable(player.name) == _comparable(name) for player in others):
        raise RuleError(f"There is a {name} at this table already. Add an initial.")

    if returning and returning.seat.has_rolled:
        seat = dealing.seat_after_missed_rolls(shared, returning)
        rolls_before_joining = returning.rolls_before_joining
        first_point = returning.first_point
    else:
        bankroll = shared.buy_in if is_playing else 0
        seat = shared.new_seat(bankroll, returning.seat.change_count + 1 if returning else 0)
        rolls_before_joining = len(shared.log)
        first_point = seat.table.point
    player = Player(
        number=returning.number if returning else len(shared.players) + 1,
        name=name,
        device_hash=device_hash,
        seat=seat,
        rolls_before_joining=rolls_before_joining,
        first_point=first_point,
        last_seen=now,
        color=_choose_color(others, returning) if is_playing else None,
        zone=zone,
        day=returning.day if returning else "",
    )
    queue = shared.shooter_queue
    return shared.with_player(player)._replace(
        shooter_queue=(*queue, player.number) if is_playing else queue,
        dice_passed_at=shared.dice_passed_at if queue else now,
    )


def _choose_color(others: list[Player], returning: Player | None) -> int:
    """Return a least used color. Prefer the player's earlier one, then one that nobody has had."""
    users = Counter(player.color for player in others if player.receives_rolls)
    ever_used = {player.color for player in others}
    earlier = returning.color if returning else None
    return min(
        range(COLORS), key=lambda color: (users[color], color != earlier, color in ever_used)
    )


def with_seat(shared: SharedTable, player: Player, seat: Seat) -> SharedTable:
    """Give the player a changed seat. A player whose seat changes is no longer ready."""
    if not player.is_playing:
        raise NotPermitted("You deal at this table, and have no chips.")
    if seat is player.seat:
        return shared
    return shared.with_player(player._replace(seat=seat, is_ready=False, undone_changes=()))


def may_rebuy(shared: SharedTable, player: Player) -> bool:
    seat = player.seat
    return seat.table.funds < shared.buy_in and seat.first_bankroll < 100 * MAX_BANKROLL


def rebuy(shared: SharedTable, player: Player) -> SharedTable:
    if not may_rebuy(shared, player):
        raise RuleError(f"A rebuy is for a player with less than {dollars(shared.buy_in)}.")
    return with_seat(shared, player, player.seat.with_rebuy(shared.buy_in))


def leave(shared: SharedTable, player: Player, now: float, is_removed: bool = False) -> SharedTable:
    """Take a player from the table, and pass on the dice and the host's role if they had them.

    The table closes when its last player leaves.
    """
    number = player.number
    seat = player.seat.with_removable_bets_down().marked_changed()
    if shared.is_shooter(number):
        shared = dealing.pass_to_next_shooter(shared, now)
    departed = player._replace(
        seat=seat, status="removed" if is_removed else "left", move_code_hash=""
    )
    shared = shared.with_player(departed)._replace(
        shooter_queue=tuple(other for other in shared.shooter_queue if other != number)
    )
    staying = [player for player in shared.players if player.is_present]
    if not staying:
        return dealing.close(shared, now)
    if shared.host == number:
        shared = shared._replace(host=min(staying, key=lambda player: player.is_away).number)
    return shared


def take_host(shared: SharedTable, player: Player, now: float) -> SharedTable:
    if not shared.host_is_absent(now):
        raise NotPermitted(
            "A player can become the host once the host has been away for ten minutes."
        )
    return shared._replace(host=player.number)


def use_host_tool(
    shared: SharedTable, actor: Player, tool: str, number: int, code: str, now: float
) -> SharedTable:
    """Apply one of the host's tools: lock, unlock, close, remove, move or dice.

    The last three act on the player with this `number`. For "move", `code` is the hash of the new
    code that moves the seat to another device.
    """
    if actor.number != shared.host:
        raise NotPermitted(
            f"Only the host can do that, and {shared.player(shared.host).name} is host."
        )
    if tool in ("lock", "unlock"):
        return shared._replace(is_locked=tool == "lock")
    if tool == "close":
        return dealing.close(shared, now)
    other = next((p for p in shared.players if p.number == number and p.is_present), None)
    if other is None:
        raise RuleError("That player is no longer at the table.")
    if tool == "remove" and other.number != actor.number:
        return leave(shared, other, now, is_removed=True)
    if tool == "move":
        return shared.with_player(other._replace(move_code_hash=code))
    if tool == "dice" and other.is_playing:
        return shared.with_shooter_at(shared.shooter_queue.index(number), now)
    raise RuleError("The host has no such tool.")


def move_seat(shared: SharedTable, code: str, device_hash: str, now: float) -> SharedTable:
    """Move a seat to this device. `code` is the hash of the code that the host read out."""
    shared.check_open()
    current = shared.player_on_device(device_hash)
    if current and current.is_present:
        return shared
    player = next((player for player in shared.players if player.move_code_hash == code), None)
    if player is None:
        raise RuleError("That is not the code of a seat here. Ask the host for a new one.")
    # Unlink any seat that this device has left, or `player_on_device` might find that one first.
    players = tuple(
        other._replace(device_hash="") if other.device_hash == device_hash else other
        for other in shared.players
    )
    moved = player._replace(
        device_hash=device_hash, move_code_hash="", seat=player.seat.marked_changed(), last_seen=now
    )
    return shared._replace(players=players).with_player(moved)
