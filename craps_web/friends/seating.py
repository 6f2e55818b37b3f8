"""Who is at a shared table: joining, leaving, rebuying, and moving a seat to another device."""

from collections import Counter

from ..engine.errors import RuleError
from ..engine.money import MAX_BANKROLL, dollars
from ..game.seat import Seat
from . import dealing, names
from .shared_table import AWAY_AFTER, COLORS, MAX_SEATS, NotPermitted, Player, SharedTable

#: The limit over a table's whole life, because players who leave still appear in its recap.
MAX_PLAYERS = 200
SEAT_HAS_MOVED = "Your seat has moved to another device. Play on there."
_MAX_FORMER_DEVICES = 5


def why_no_seat(shared: SharedTable, device_hash: str) -> str | None:
    """Return the reason why this device may not sit down, or None if it may."""
    if shared.is_closed:
        return "This table has closed."
    if (returning := shared.player_on_device(device_hash)) and returning.status == "removed":
        return "The host has removed you from this table."
    if shared.is_locked and shared.player_moved_from(device_hash):
        return SEAT_HAS_MOVED
    if shared.is_out_of_rolls:
        return "This tournament has had its last roll."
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
    shared = _with_name_free(shared, name, returning)
    if returning:
        return seat_again(shared, returning._replace(name=name, zone=zone, last_seen=now), now)
    seat = shared.new_seat(shared.buy_in if is_playing else 0)
    player = Player(
        number=len(shared.players) + 1,
        name=name,
        device_hash=device_hash,
        seat=seat,
        rolls_before_joining=len(shared.log),
        first_point=seat.table.point,
        last_seen=now,
        color=_choose_color(list(shared.players), None) if is_playing else None,
        zone=zone,
    )
    return _with_seated(shared, player, now)


def seat_again(shared: SharedTable, player: Player, now: float) -> SharedTable:
    """Seat a player who left or was removed, with the money that they had. No lock applies."""
    if len(shared.seated) >= MAX_SEATS:
        raise RuleError(f"This table is full: it seats {MAX_SEATS}.")
    if player.seat.has_rolled:
        player = player._replace(seat=dealing.seat_after_missed_rolls(shared, player))
    else:
        # A host who only dealt has had no money.
        bankroll = player.seat.first_bankroll or shared.buy_in
        seat = shared.new_seat(bankroll, player.seat.change_count + 1)
        player = player._replace(
            seat=seat, rolls_before_joining=len(shared.log), first_point=seat.table.point
        )
    others = [other for other in shared.players if other.number != player.number]
    player = player._replace(
        color=_choose_color(others, player),
        status="in",
        is_ready=False,
        is_away=now - player.last_seen > AWAY_AFTER,
        last_action="",
        version_after="",
        move_code_hash="",
        undone_changes=(),
    )
    return _with_seated(shared, player, now)


def _with_seated(shared: SharedTable, player: Player, now: float) -> SharedTable:
    queue = shared.shooter_queue
    shared = shared.with_player(player)._replace(
        shooter_queue=(*queue, player.number) if player.is_playing else queue,
        dice_passed_at=shared.dice_passed_at if queue else now,
    )
    return dealing.with_shooter_who_is_here(shared, now)


def _with_name_free(shared: SharedTable, name: str, returning: Player | None) -> SharedTable:
    """Make a name available, or raise RuleError if it is in use.

    A player who left gives the name up, and their seat is then listed as "Bo (1)". The seat's money
    does not go with the name, because anyone can type a name.
    """
    wanted = names.comparable(name)
    for other in shared.players:
        if other is returning or names.comparable(other.name) != wanted:
            continue
        if other.status != "left":
            raise RuleError(f"There is a {name} at this table already. Add an initial.")
        taken = (player.name for player in shared.players)
        shared = shared.with_player(other._replace(name=names.numbered(other.name, taken)))
    return shared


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
    shared.check_rolls_left()
    return shared.with_player(player._replace(seat=seat, is_ready=False, undone_changes=()))


def has_room_for_buy_in(player: Player) -> bool:
    return player.seat.first_bankroll < 100 * MAX_BANKROLL


def may_rebuy(shared: SharedTable, player: Player) -> bool:
    is_allowed = shared.allows_rebuys and not shared.is_out_of_rolls
    return is_allowed and player.seat.table.funds < shared.buy_in and has_room_for_buy_in(player)


def rebuy(shared: SharedTable, player: Player) -> SharedTable:
    shared.check_rolls_left()
    if not shared.allows_rebuys:
        raise RuleError("Rebuys are off at this table. The host can give you a buy-in.")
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


def move_seat(shared: SharedTable, code: str, device_hash: str, now: float) -> SharedTable:
    """Move a seat to this device. `code` is the hash of the code that the host read out.

    If the seat's player had left, they sit down again.
    """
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
    former_devices = (*player.former_devices, player.device_hash)
    moved = player._replace(
        device_hash=device_hash,
        former_devices=tuple(filter(None, former_devices))[-_MAX_FORMER_DEVICES:],
        move_code_hash="",
        seat=player.seat.marked_changed(),
        last_seen=now,
    )
    shared = shared._replace(players=players).with_player(moved)
    return shared if moved.is_present else seat_again(shared, moved, now)
