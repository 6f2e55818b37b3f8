"""A shared table as JSON for the database, and its seats as entries for their logbooks."""

from datetime import date
from hashlib import sha256
from typing import Any, Literal

from msgspec import Struct, field, json
from msgspec.structs import asdict

from ..game import storage
from ..logbook.entry import Entry, ReceiptInputs, format_rolls
from ..logbook.games import play_fields
from .shared_table import Player, SharedTable

#: This text is in a table's JSON exactly if the table has had no roll.
EMPTY_LOG_JSON = '"log":""'


class _TableRecord(Struct, kw_only=True):
    """A table's stored JSON. Each `name` is part of the format, and unknown keys are ignored."""

    id: str = field(name="id")
    day: str = field(name="day")
    buy_in: int = field(name="buy_in")
    pace: int = field(name="pace")
    seed: str | None = field(name="seed")
    dealer: dict[str, Any] = field(name="dealer")
    rolled_at: float = field(name="rolled_at")
    dice_passed_at: float = field(name="handed_at")
    may_roll_at: float = field(name="free_at")
    #: The bytes of the log, in hexadecimal.
    log: str = field(name="log")
    dice_version: int = field(name="dealt")
    host: int = field(name="host")
    shooter_queue: tuple[int, ...] = field(name="line")
    shooters: tuple[tuple[int, int], ...] = field(name="shooters")
    taken_back: int | None = field(name="taken_back")
    is_locked: bool = field(name="is_locked")
    is_closed: bool = field(name="is_closed")
    tournament_rolls: int | None = field(name="rolls", default=None)
    allows_rebuys: bool = field(name="rebuys", default=True)
    recent_gifts: tuple[int, ...] = field(name="recent_gifts", default=())
    extra_roll_changes: tuple[tuple[tuple[int, int], ...], ...] = field(name="extra", default=())
    next_code: str = field(name="next", default="")


class _PlayerRecord(Struct, kw_only=True):
    """A player's stored JSON. A key that an earlier release did not write needs a default."""

    number: int = field(name="number")
    name: str = field(name="name")
    device_hash: str = field(name="holder")
    seat: dict[str, Any] = field(name="seat")
    rolls_before_joining: int = field(name="joined")
    first_point: int | None = field(name="first_point")
    last_seen: float = field(name="seen")
    color: int | None = field(name="colour")
    status: Literal["in", "left", "removed"] = field(name="standing")
    is_ready: bool = field(name="is_ready")
    is_away: bool = field(name="is_away")
    last_action: str = field(name="press")
    version_after: str = field(name="version_after", default="")
    move_code_hash: str = field(name="handover")
    undone_changes: tuple[tuple[str, int], ...] = field(name="undone")
    zone: str = field(name="zone", default="")
    day: str = field(name="day", default="")
    gifts: int = field(name="gifts", default=0)
    former_devices: tuple[str, ...] = field(name="former_holders", default=())


def encode_table(shared: SharedTable) -> str:
    """Return the table's JSON, without its players, who each have a row of their own."""
    fields: dict[str, Any] = shared._asdict() | {
        "log": shared.log.hex(),
        "dealer": storage.encode_seat(shared.dealer),
    }
    del fields["players"]
    return json.encode(_TableRecord(**fields)).decode()


def decode_table(text: str, players: tuple[Player, ...]) -> SharedTable:
    record = json.decode(text, type=_TableRecord)
    log, dealer = bytes.fromhex(record.log), storage.decode_seat(record.dealer)
    return SharedTable(**asdict(record), players=players)._replace(log=log, dealer=dealer)


def encode_player(player: Player) -> str:
    fields: dict[str, Any] = player._asdict() | {"seat": storage.encode_seat(player.seat)}
    return json.encode(_PlayerRecord(**fields)).decode()


def decode_player(text: str) -> Player:
    record = json.decode(text, type=_PlayerRecord)
    return Player(**asdict(record))._replace(seat=storage.decode_seat(record.seat))


def entry_id(shared: SharedTable, player: Player) -> str:
    return sha256(f"{shared.id}.{player.number}".encode()).hexdigest()[:32]


def shooter_names(shared: SharedTable, start: int = 0) -> dict[int, str]:
    """Return the shooters' names by the index of their first roll, counted from roll `start`."""
    return {
        max(first_roll - start, 0): shared.player(number).name
        for first_roll, number in shared.shooters
        if number
    }


def entry_of(shared: SharedTable, player: Player) -> Entry:
    """Return a player's logbook entry. It includes the seed only once the table has closed."""
    rolls = shared.log[player.rolls_before_joining :][: player.seat.record.rolls]
    names = shooter_names(shared, player.rolls_before_joining)
    return Entry(
        id=entry_id(shared, player),
        part=0,
        kind="table",
        day=date.fromisoformat(player.day or shared.day),
        dice="real" if shared.has_real_dice else "ours",
        rolls=format_rolls(rolls),
        first_point=player.first_point,
        is_open=player.receives_rolls and not shared.is_closed,
        seed=ReceiptInputs(shared.seed, "", len(shared.log))
        if shared.seed and shared.is_closed
        else None,
        shooters=tuple((start, name) for start, name in names.items() if start < len(rolls)),
        **play_fields(player.seat),
    )


def players_to_save(before: SharedTable, after: SharedTable) -> list[Player]:
    """Return the players whose logbook entries must be written after this change to the table."""
    return [
        new
        for old, new in zip(before.players, after.players, strict=False)
        if new.seat is not old.seat and (after.is_closed or not new.is_present)
        if new.seat.has_rolled or old.seat.has_rolled
    ]
