"""Who is at a shared table: joining, leaving, rebuying, and the host's tools."""

import unicodedata

from ..engine.errors import RuleError
from ..engine.money import MAX_BANKROLL, dollars
from ..errors import Refusal
from ..game.seat import Seat
from . import dealing
from .shared_table import MAX_SEATS, NotPermitted, Player, SharedTable

MAX_NAME_LENGTH = 16
#: Over a table's life, as those who leave keep their place in its recap.
MAX_PLAYERS = 60
#: Letters and signs that print as nothing.
_BLANKS = "\u115f\u1160\u2800"


def clean_name(text: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(text[: 10 * MAX_NAME_LENGTH].split()))
    if len(name) > MAX_NAME_LENGTH:
        raise Refusal(f"A name has at most {MAX_NAME_LENGTH} characters.")
    # An emoji may hold a joiner. Other unseen characters could make one name look like another.
    if any(unicodedata.category(char)[0] == "C" for char in name.replace("\u200d", "")):
        raise Refusal("A name is ordinary text, with no control characters.")
    if not _comparable(name):
        raise Refusal("Type the name that your friends know you by.")
    return name


def _comparable(name: str) -> str:
    letters = unicodedata.normalize("NFKC", name).casefold()
    seen = (char for char in letters if unicodedata.category(char)[0] in "LNSP")
    return "".join(char for char in seen if char not in _BLANKS)


def why_no_seat(shared: SharedTable, device_hash: str) -> str | None:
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
    """At the back of the line for the dice. A device has one seat, and comes back to its money."""
    if (returning := shared.player_on_device(device_hash)) and returning.is_present:
        return shared
    if reason := why_no_seat(shared, device_hash):
        raise RuleError(reason)
    others = [player for player in shared.players if player is not returning]
    if any(_comparable(player.name) == _comparable(name) for player in others):
        raise RuleError(f"There is a {name} at this table already. Add an initial.")
    # Where it can be, a color that nobody else has had.
    had, taken = [p.color for p in others], [p.color for p in others if p.receives_rolls]
    own = returning and returning.color
    color = min(range(MAX_SEATS), key=lambda color: (color in taken, color != own, color in had))
    number = returning.number if returning else len(shared.players) + 1
    if returning and returning.seat.table_before_roll:
        seat, joined, point = (
            dealing.seat_after_missed_rolls(shared, returning),
            returning.rolls_before_joining,
            returning.first_point,
        )
    else:
        seat = shared.new_seat(
            shared.buy_in * is_playing, returning.seat.change_count + 1 if returning else 0
        )
        joined, point = len(shared.log), seat.table.point
    player = Player(
        number, name, device_hash, seat, joined, point, now, color if is_playing else None
    )
    player = player._replace(zone=zone, day=returning.day if returning else "")
    return shared.with_player(player)._replace(
        shooter_queue=shared.shooter_queue + (number,) * is_playing,
        dice_passed_at=shared.dice_passed_at if shared.shooter_queue else now,
    )


def with_seat(shared: SharedTable, player: Player, seat: Seat) -> SharedTable:
    """Whoever changes a bet is no longer ready."""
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
    """The dice and the host's role pass on, and the last to leave closes the table."""
    seat, number = player.seat.with_removable_bets_down().marked_changed(), player.number
    if shared.shooter_queue[:1] == (number,):
        shared = dealing.pass_to_next_shooter(shared, now)
    departed = player._replace(
        seat=seat, status="removed" if is_removed else "left", move_code_hash=""
    )
    shared = shared.with_player(departed)._replace(
        shooter_queue=tuple(n for n in shared.shooter_queue if n != number)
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
    """One of the host's. `code` is the hash of a new handover code, should that be the tool."""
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
    """`code` is the hash of what the host read out. The seat's old device loses it."""
    shared.check_open()
    returning, player = (
        shared.player_on_device(device_hash),
        next((p for p in shared.players if p.move_code_hash == code), None),
    )
    if returning and returning.is_present:
        return shared
    if player is None:
        raise RuleError("That is not the code of a seat here. Ask the host for a new one.")
    # Or a seat that this device left would hide the one that it takes.
    players = (
        p._replace(device_hash="") if p.device_hash == device_hash else p for p in shared.players
    )
    moved = player._replace(
        device_hash=device_hash, move_code_hash="", seat=player.seat.marked_changed(), last_seen=now
    )
    return shared._replace(players=tuple(players)).with_player(moved)
