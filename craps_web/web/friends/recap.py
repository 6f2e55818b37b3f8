"""The recap that a shared table shows once it has closed."""

from contextlib import suppress
from typing import Any

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...engine.money import dollars
from ...errors import Refusal
from ...friends import advice, results, standing, stored
from ...friends.shared_seat import SharedSeat
from ...friends.shared_table import Player, SharedTable
from ...scoring.report import Report
from ..database import logbooks, tables
from ..podium import PodiumRow
from ..session.logbook_key import find_logbook
from . import news
from .invitation import invitation
from .race import race_chart

#: A television without the script reloads the recap for this many seconds after the last roll.
_WAIT_FOR_NEXT_TABLE = 60 * 60
_SCREEN_RELOAD_SECONDS = 5
#: The big screen has room for the chart if it lists no more players than this.
_MAX_PLAYERS_BESIDE_CHART = 6


def render(seat: SharedSeat, error: Refusal | None) -> str:
    shared, me = seat.shared, seat.player
    return render_template(
        "friends/recap.html",
        me=me,
        error=error,
        place=me and standing.place_of(shared.ranked, me),
        race=race_chart(shared, me),
        entry_url=me and saved_entry_url(shared, me),
        report=Report(shared.log, shared.house.crapless) if shared.log else None,
        invitation=invitation(seat.code),
        **_result(seat, me),
    )


def on_big_screen(seat: SharedSeat) -> ResponseReturnValue:
    """Show the recap on a television, which moves on when the host opens the next table."""
    shared, now = seat.shared, seat.visitor.now
    # A television that cannot run the script has asked for reloads with this argument.
    again = request.args.get("again")
    with suppress(Refusal):
        if shared.next_code and not tables().find(shared.next_code, now).shared.is_closed:
            return redirect(url_for("table_pages.big_screen", code=shared.next_code, again=again))
    has_room_for_chart = len(shared.standings) <= _MAX_PLAYERS_BESIDE_CHART
    page = render_template(
        "friends/screen_recap.html",
        race=race_chart(shared, None) if has_room_for_chart else None,
        **_result(seat, None),
    )
    is_waiting = not shared.next_code and now < shared.rolled_at + _WAIT_FOR_NEXT_TABLE
    return page, {"Refresh": str(_SCREEN_RELOAD_SECONDS)} if again and is_waiting else {}


def _result(seat: SharedSeat, viewer: Player | None) -> dict[str, Any]:
    """Return the template variables that a phone's recap and the big screen's both use."""
    shared = seat.shared
    ranked = shared.ranked
    winners = [player for rank, player in ranked if rank == 1]
    earlier_leaders = results.leaders_before_extra_rolls(shared)
    return {
        "code": seat.code,
        "shared": shared,
        "news": news.news_for(seat.code, shared, seat.revision, seat.visitor.now),
        "occasion": "tournament" if shared.tournament_rolls else "night",
        "rows": [_row(shared, player, rank, player is viewer) for rank, player in ranked],
        "winners": winners,
        "earlier_leaders": earlier_leaders if earlier_leaders != winners else [],
        "names_of": advice.names_of,
        "longest": results.longest_turn(shared),
        "extra_rolls": results.extra_rolls(shared),
    }


def _row(shared: SharedTable, player: Player, rank: int, is_viewer: bool) -> PodiumRow:
    total = player.seat.accounts.total
    note = f"{dollars(total.wagered)} bet"
    if total.luck:
        note += f", luck {'gave' if total.luck > 0 else 'took'} {dollars(abs(total.luck))}"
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
