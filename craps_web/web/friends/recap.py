"""The recap that a shared table shows once it has closed."""

from contextlib import suppress

from flask import render_template, url_for

from ...errors import Refusal
from ...friends import stored
from ...friends.shared_table import Player, SharedTable
from ...scoring.report import Report
from .. import charts
from ..database import logbooks
from ..hosting import costly_pages
from ..session.logbook_key import find_logbook
from .invitation import invitation

#: A recap is costly if its rolls, counted once for each player, are more than this.
_LONG_NIGHT_ROLLS = 5_000


def render(code: str, shared: SharedTable, me: Player | None, error: Refusal | None) -> str:
    if len(shared.log) * len(shared.players) > _LONG_NIGHT_ROLLS:
        costly_pages.take_turn()
    names = stored.shooter_names(shared)
    players = shared.standings
    curves = [
        [(player.rolls_before_joining + roll, net) for roll, net in money.chart]
        for player in players
        if (money := stored.entry_of(shared, player).money)
    ]
    return render_template(
        "friends/recap.html",
        code=code,
        shared=shared,
        me=me,
        error=error,
        players=players,
        entry_url=me and saved_entry_url(shared, me),
        report=Report(shared.log, shared.house.crapless, names) if shared.log else None,
        chart=charts.races(len(shared.log), curves) if shared.log and curves else None,
        invitation=invitation(code),
    )


def saved_entry_url(shared: SharedTable, player: Player) -> str | None:
    """Return the address of the player's entry, if this browser's logbook has it."""
    with suppress(Refusal):
        logbook_id = find_logbook().logbook_id
        entry_id = stored.entry_id(shared, player)
        if logbook_id and logbooks().entry(logbook_id, (entry_id, 0)):
            return url_for("entry.page", id=entry_id, part=0)
    return None
