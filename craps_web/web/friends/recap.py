"""The recap that a shared table shows once it has closed."""

from contextlib import suppress

from flask import redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from ...engine.money import dollars, signed_dollars
from ...errors import Refusal
from ...friends import advice, results, stored
from ...friends.shared_table import COLORS, Player, SharedTable
from ...scoring.report import Report
from .. import charts
from ..database import logbooks, tables
from ..hosting import costly_pages
from ..podium import PodiumRow
from ..session import device
from ..session.logbook_key import find_logbook
from .invitation import invitation
from .screen import chip_labels

#: A recap is costly if its rolls, counted once for each player in its chart, are more than this.
_LONG_NIGHT_ROLLS = 5_000
#: For this many seconds after the last roll, the big screen reloads to look for the next table.
_WAIT_FOR_NEXT_TABLE = 60 * 60
_SCREEN_RELOAD_SECONDS = 5


def render(
    code: str,
    shared: SharedTable,
    me: Player | None,
    error: Refusal | None,
    is_on_screen: bool = False,
) -> str:
    ranked = shared.ranked
    # The chart has no more lines than there are colors, and the viewer's line.
    charted = [row.player for at, row in enumerate(ranked) if at < COLORS or row.player is me]
    if len(shared.log) * len(charted) > _LONG_NIGHT_ROLLS:
        costly_pages.take_turn()
    curves = [
        [(player.rolls_before_joining + roll, net) for roll, net in money.chart]
        for player in charted
        if (money := stored.entry_of(shared, player).money)
    ]
    winners = [player for rank, player in ranked if rank == 1]
    earlier_leaders = results.leaders_before_extra_rolls(shared)
    return render_template(
        "friends/recap.html",
        code=code,
        shared=shared,
        me=me,
        error=error,
        is_on_screen=is_on_screen,
        rows=[_row(shared, player, rank, player is me) for rank, player in ranked],
        winners=winners,
        earlier_leaders=earlier_leaders if earlier_leaders != winners else [],
        names_of=advice.names_of,
        longest=results.longest_turn(shared),
        extra_rolls=results.extra_rolls(shared),
        charted=charted,
        short_names=chip_labels([player.name for player in charted]),
        entry_url=me and saved_entry_url(shared, me),
        report=Report(shared.log, shared.house.crapless) if shared.log else None,
        chart=charts.races(len(shared.log), curves) if shared.log and curves else None,
        invitation=invitation(code),
    )


def on_big_screen(code: str, shared: SharedTable) -> ResponseReturnValue:
    """Show the recap on a television, which moves on when the host opens the next table."""
    now = device.now()
    with suppress(Refusal):
        if shared.next_code and not tables().find(shared.next_code, now).shared.is_closed:
            return redirect(url_for("table_pages.big_screen", code=shared.next_code))
    is_waiting = not shared.next_code and now < shared.rolled_at + _WAIT_FOR_NEXT_TABLE
    headers = {"Refresh": str(_SCREEN_RELOAD_SECONDS)} if is_waiting else {}
    return render(code, shared, None, None, is_on_screen=True), headers


def _row(shared: SharedTable, player: Player, rank: int, is_viewer: bool) -> PodiumRow:
    total = player.seat.accounts.total
    note = f"{dollars(total.wagered)} staked, luck {signed_dollars(total.luck)}"
    if (buy_ins := results.buy_ins(shared, player)) > 1:
        note += f", {buy_ins} buy-ins"
    if player.gifts:
        note += f" ({player.gifts} from the host)"
    funds = player.seat.table.funds
    return PodiumRow(player.name, rank, funds, player.net, note, f"p{player.color}", is_viewer)


def saved_entry_url(shared: SharedTable, player: Player) -> str | None:
    """Return the address of the player's entry, if this browser's logbook has it."""
    with suppress(Refusal):
        logbook_id = find_logbook().logbook_id
        entry_id = stored.entry_id(shared, player)
        if logbook_id and logbooks().entry(logbook_id, (entry_id, 0)):
            return url_for("entry.page", id=entry_id, part=0)
    return None
