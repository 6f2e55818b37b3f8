"""Who is at a shared table: joining, leaving, rebuying, and the host's tools."""

import unicodedata

from ..engine.errors import RuleError
from ..engine.money import MAX_BANKROLL, dollars
from ..errors import Refusal
from ..game.seat import Seat
from . import dealing
from .shared_table import SEATS, NotYours, Player, SharedTable

MOST_NAME = 16
#: Over a table's life, as those who leave keep their place in its recap.
MOST_PLAYERS = 60
#: Letters and signs that print as nothing.
_BLANKS = "\u115f\u1160\u2800"


def clean_name(text: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(text[: 10 * MOST_NAME].split()))
    if len(name) > MOST_NAME:
        raise Refusal(f"A name has at most {MOST_NAME} characters.")
    # An emoji may hold a joiner. Other unseen characters could make one name look like another.
    if any(unicodedata.category(char)[0] == "C" for char in name.replace("\u200d", "")):
        raise Refusal("A name is ordinary text, with no control characters.")
    if not _as_seen(name):
        raise Refusal("Type the name that your friends know you by.")
    return name


def _as_seen(name: str) -> str:
    letters = unicodedata.normalize("NFKC", name).casefold()
    seen = (char for char in letters if unicodedata.category(char)[0] in "LNSP")
    return "".join(char for char in seen if char not in _BLANKS)


def why_no_seat(shared: SharedTable, holder: str) -> str | None:
    if shared.is_closed:
        return "This table has closed."
    if (was := shared.held_by(holder)) and was.status == "removed":
        return "The host has removed you from this table."
    if shared.is_locked:
        return "This table is locked. Ask its host to unlock it."
    if len(shared.seated) >= SEATS:
        return f"This table is full: it seats {SEATS}."
    if len(shared.players) >= MOST_PLAYERS and not was:
        return f"This table is full: {MOST_PLAYERS} players have sat at it. Open another."
    return None


def join(
    shared: SharedTable, name: str, holder: str, now: float, plays: bool = True, zone: str = ""
) -> SharedTable:
    """At the back of the line for the dice. A device has one seat, and comes back to its money."""
    if (was := shared.held_by(holder)) and was.is_in:
        return shared
    if reason := why_no_seat(shared, holder):
        raise RuleError(reason)
    others = [player for player in shared.players if player is not was]
    if any(_as_seen(player.name) == _as_seen(name) for player in others):
        raise RuleError(f"There is a {name} at this table already. Add an initial.")
    # Where it can be, a color that nobody else has had.
    had, taken = [p.color for p in others], [p.color for p in others if p.is_dealt]
    own = was and was.color
    color = min(range(SEATS), key=lambda color: (color in taken, color != own, color in had))
    number = was.number if was else len(shared.players) + 1
    if was and was.seat.before:
        seat, joined, point = (
            dealing.caught_up(shared, was),
            was.rolls_before_joining,
            was.first_point,
        )
    else:
        seat = shared.new_seat(shared.buy_in * plays, was.seat.turn + 1 if was else 0)
        joined, point = len(shared.log), seat.table.point
    player = Player(number, name, holder, seat, joined, point, now, color if plays else None)
    player = player._replace(zone=zone, day=was.day if was else "")
    return shared.with_player(player)._replace(
        shooter_queue=shared.shooter_queue + (number,) * plays,
        handed_at=shared.handed_at if shared.shooter_queue else now,
    )


def with_seat(shared: SharedTable, player: Player, seat: Seat) -> SharedTable:
    """Whoever changes a bet is no longer ready."""
    if not player.plays:
        raise NotYours("You deal at this table, and have no chips.")
    if seat is player.seat:
        return shared
    return shared.with_player(player._replace(seat=seat, is_ready=False, undone=()))


def may_rebuy(shared: SharedTable, player: Player) -> bool:
    seat = player.seat
    return seat.table.funds < shared.buy_in and seat.first_bankroll < 100 * MAX_BANKROLL


def rebuy(shared: SharedTable, player: Player) -> SharedTable:
    if not may_rebuy(shared, player):
        raise RuleError(f"A rebuy is for a player with less than {dollars(shared.buy_in)}.")
    return with_seat(shared, player, player.seat.topped_up(shared.buy_in))


def leave(shared: SharedTable, player: Player, now: float, is_removed: bool = False) -> SharedTable:
    """The dice and the host's role pass on, and the last to leave closes the table."""
    seat, number = player.seat.leaving().next_turn(), player.number
    if shared.shooter_queue[:1] == (number,):
        shared = dealing.passed_on(shared, now)
    gone = player._replace(seat=seat, status="removed" if is_removed else "left", handover="")
    shared = shared.with_player(gone)._replace(
        shooter_queue=tuple(n for n in shared.shooter_queue if n != number)
    )
    staying = [player for player in shared.players if player.is_in]
    if not staying:
        return dealing.close(shared, now)
    if shared.host == number:
        shared = shared._replace(host=min(staying, key=lambda player: player.is_away).number)
    return shared


def take_host(shared: SharedTable, player: Player, now: float) -> SharedTable:
    if not shared.lacks_a_host(now):
        raise NotYours("A player can become the host once the host has been away for ten minutes.")
    return shared._replace(host=player.number)


def use_tool(
    shared: SharedTable, by: Player, tool: str, number: int, code: str, now: float
) -> SharedTable:
    """One of the host's. `code` is the hash of a new handover code, should that be the tool."""
    if by.number != shared.host:
        raise NotYours(f"Only the host can do that, and {shared.player(shared.host).name} is host.")
    if tool in ("lock", "unlock"):
        return shared._replace(is_locked=tool == "lock")
    if tool == "close":
        return dealing.close(shared, now)
    other = next((p for p in shared.players if p.number == number and p.is_in), None)
    if other is None:
        raise RuleError("That player is no longer at the table.")
    if tool == "remove" and other.number != by.number:
        return leave(shared, other, now, is_removed=True)
    if tool == "move":
        return shared.with_player(other._replace(handover=code))
    if tool == "dice" and other.plays:
        return shared.with_dice_at(shared.shooter_queue.index(number), now)
    raise RuleError("The host has no such tool.")


def take_over(shared: SharedTable, code: str, holder: str, now: float) -> SharedTable:
    """`code` is the hash of what the host read out. The seat's old device loses it."""
    shared.check_open()
    was, player = (
        shared.held_by(holder),
        next((p for p in shared.players if p.handover == code), None),
    )
    if was and was.is_in:
        return shared
    if player is None:
        raise RuleError("That is not the code of a seat here. Ask the host for a new one.")
    # Or a seat that this device left would hide the one that it takes.
    players = (p._replace(holder="") if p.holder == holder else p for p in shared.players)
    moved = player._replace(holder=holder, handover="", seat=player.seat.next_turn(), last_seen=now)
    return shared._replace(players=tuple(players)).with_player(moved)
