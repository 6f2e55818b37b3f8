"""Play again: the host opens the next table from a recap, and each player takes a seat there."""

from functools import partial
from secrets import token_hex

from flask import redirect, url_for
from flask.typing import ResponseReturnValue

from ...engine.table import Table
from ...errors import Refusal
from ...friends import dealing, seating
from ...friends.shared_table import NotPermitted, Player, SharedTable
from ..database import tables
from ..session import device
from . import lobby, seat


def take_next_seat(code: str, shared: SharedTable) -> ResponseReturnValue:
    """Seat the visitor at the table that follows `shared`. The host's request opens that table."""
    device_hash, now, zone = device.visitor()
    player = shared.player_on_device(device_hash)
    if not shared.is_closed:
        raise Refusal("This table is still open. You can play again once it has closed.")
    if not player or player.status == "removed":
        raise NotPermitted("Play again is for this table's players. Ask the host for a new code.")
    if not shared.next_code and player.number != shared.host:
        raise Refusal(
            f"{shared.player(shared.host).name} has not opened the next table yet. "
            "When they have, tap Play again."
        )
    next_code = shared.next_code or _open_next_table(code, shared, player)
    sit = partial(
        seating.join,
        name=player.name,
        device_hash=device_hash,
        now=now,
        is_playing=player.color is not None,
        zone=zone,
    )
    try:
        tables().change(next_code, now, sit, device.logbook())
    except Refusal as refusal:
        return seat.refused(next_code, refusal)
    return redirect(url_for("seat.page", code=next_code), 303)


def _open_next_table(code: str, shared: SharedTable, host: Player) -> str:
    """Open a table with the same settings and new dice, link the old table to it, and return it."""
    now = device.now()
    seed = None if shared.has_real_dice else token_hex(32)
    empty = lobby.empty_table(Table(shared.buy_in, shared.house), shared.pace, seed)._replace(
        tournament_rolls=shared.tournament_rolls, allows_rebuys=shared.allows_rebuys
    )
    opened = lobby.open_with_host(empty, host.name, is_playing=host.color is not None)
    linked = tables().change(code, now, lambda old: old._replace(next_code=old.next_code or opened))
    if linked.shared.next_code != opened:
        # The host tapped twice, and the other request's table is the one that everyone will join.
        tables().change(opened, now, partial(dealing.close, now=now))
    return linked.shared.next_code
