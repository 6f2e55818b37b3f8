"""A shared table as JSON for the database, and its seats as entries for their logbooks."""

from datetime import date
from hashlib import sha256
from typing import Any

from msgspec import json

from ..game import storage
from ..logbook.entry import Entry, Seed, written
from ..logbook.games import played
from .shared import Player, Shared


def encode_table(shared: Shared) -> str:
    """Without its players, who each have a row."""
    fields = shared._asdict() | {"log": shared.log.hex(), "players": ()}
    return json.encode(fields | {"dealer": storage.encode_seat(shared.dealer)}).decode()


def decode_table(text: str, players: tuple[Player, ...]) -> Shared:
    fields: dict[str, Any] = json.decode(text)
    return Shared(**fields)._replace(
        dealer=storage.decode_seat(fields["dealer"]),
        log=bytes.fromhex(fields["log"]),
        players=players,
        line=tuple(fields["line"]),
        shooters=tuple(map(tuple, fields["shooters"])),
    )


def encode_player(player: Player) -> str:
    return json.encode(player._asdict() | {"seat": storage.encode_seat(player.seat)}).decode()


def decode_player(text: str) -> Player:
    fields: dict[str, Any] = json.decode(text)
    seat, undone = storage.decode_seat(fields["seat"]), tuple(map(tuple, fields["undone"]))
    return Player(**fields)._replace(seat=seat, undone=undone)


def entry_id(shared: Shared, player: Player) -> str:
    return sha256(f"{shared.id}.{player.number}".encode()).hexdigest()[:32]


def shooter_names(shared: Shared, start: int = 0) -> dict[int, str]:
    """By the number of rolls from `start` to their first."""
    return {max(at - start, 0): shared.player(n).name for at, n in shared.shooters if n}


def entry_of(shared: Shared, player: Player) -> Entry:
    """The seed comes with it only once the table has closed."""
    rolls = shared.log[player.joined :][: player.seat.record.rolls]
    names = shooter_names(shared, player.joined)
    return Entry(
        id=entry_id(shared, player),
        part=0,
        kind="table",
        day=date.fromisoformat(player.day or shared.day),
        dice="real" if shared.has_real_dice else "ours",
        rolls=written(rolls),
        first_point=player.first_point,
        is_open=player.is_dealt and not shared.is_closed,
        seed=Seed(shared.seed, "", len(shared.log)) if shared.seed and shared.is_closed else None,
        shooters=tuple((at, name) for at, name in names.items() if at < len(rolls)),
        **played(player.seat),
    )


def due(was: Shared, now: Shared) -> list[Player]:
    """Those whose entries this change has brought about, or made out of date."""
    return [
        player
        for before, player in zip(was.players, now.players, strict=False)
        if player.seat is not before.seat and (now.is_closed or not player.is_in)
        if player.seat.before or before.seat.before
    ]
