"""A table's other pages: its invitation, its big screen, the host's tools and its files."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...engine.dice import ROLLS
from ...errors import Refusal
from ...fairness.dice import hash_of
from ...fairness.receipt import Receipt, format_roll_list, parse_hex_field
from ...friends import advice, host_tools, results, stored
from ...friends.shared_table import NotPermitted, SharedTable
from ...logbook.exchange import EncodedEntry
from ...store.errors import DatabaseUnavailable, NoTable
from ..database import logbooks, tables
from ..downloads import download
from ..hosting import costly_pages
from ..play import taken_back
from ..refusals import status_of
from ..session import device
from ..session.logbook_key import ensure_logbook
from . import news, play_again, screen, seat
from .invitation import invitation

blueprint = Blueprint("table_pages", __name__, url_prefix="/t/<code>")
blueprint.register_error_handler(NoTable, seat.no_table)
blueprint.register_error_handler(DatabaseUnavailable, seat.no_table)


@blueprint.errorhandler(Refusal)
def _refused(error: Refusal) -> ResponseReturnValue:
    return seat.refused((request.view_args or {})["code"], error)


def _shared(code: str) -> SharedTable:
    return tables().find(code, device.now()).shared


@blueprint.get("/invite")
def invite(code: str) -> ResponseReturnValue:
    shared = _shared(code)
    shared.check_open()
    return render_template(
        "friends/invite.html", code=code, shared=shared, invitation=invitation(code)
    )


@blueprint.get("/screen")
def big_screen(code: str) -> ResponseReturnValue:
    now = device.now()
    table = tables().find(code, now)
    if table.shared.is_closed:
        return redirect(
            url_for("seat.page", code=code, on="screen", again=request.args.get("again"))
        )
    page = render_template(
        "friends/screen.html",
        code=code,
        shared=table.shared,
        news=news.news_for(code, table.shared, table.revision, now),
        screen=screen.view(table.shared),
        gift_notice=advice.gift_notice(table.shared),
        taken_back=taken_back.sentence(table.shared.taken_back, ()),
        invitation=invitation(code),
    )
    # A television that cannot run the script reloads the page every two seconds instead.
    return page, {"Refresh": "2"} if "again" in request.args else {}


@blueprint.route("/host", methods=["GET", "POST"])
def host(code: str) -> ResponseReturnValue:
    from ...store.tables import new_code

    shared = _shared(code)
    wanted = host_tools.ToolRequest.parse(request.form.get("do", ""))
    move_code = new_code()

    def use(shared: SharedTable) -> SharedTable:
        me = device.visitor().player_at(shared)
        shared = shared.with_player(me)
        return host_tools.use(shared, me, wanted, device.hashed(move_code), device.now())

    if request.method == "POST":
        shared = tables().change(code, device.now(), use).shared
        if wanted.tool != "move":
            return redirect(url_for("seat.page" if shared.is_closed else ".host", code=code), 303)
    elif device.visitor().player_at(shared).number != shared.host:
        raise NotPermitted("Only the host has these tools.")
    removable = {str(other.number): other for other in shared.seated if other.number != shared.host}
    return render_template(
        "friends/host.html",
        code=code,
        shared=shared,
        moving=shared.player(wanted.number) if wanted.tool == "move" else None,
        move_code=f"{move_code[:4]} {move_code[4:]}",
        removing=removable.get(request.args.get("remove", "")),
        gift_notice=advice.gift_notice(shared),
    )


@blueprint.post("/again")
def again(code: str) -> ResponseReturnValue:
    return play_again.take_next_seat(code, _shared(code))


@blueprint.post("/keep")
def keep(code: str) -> ResponseReturnValue:
    """Save the player's entry, in case it could not be saved when they left or the table closed."""
    shared = _shared(code)
    player = shared.player_on_device(device.token_hash())
    if not (player and player.seat.has_rolled):
        raise NotPermitted("You did not play any rolls at this table.")
    logbooks().add(ensure_logbook(), [EncodedEntry.of(stored.entry_of(shared, player))])
    return redirect(url_for("seat.page", code=code), 303)


@blueprint.get("/rolls.txt")
def rolls(code: str) -> ResponseReturnValue:
    shared = _shared(code)
    fields: dict[str, object] = {"hash": hash_of(shared.seed), "phrase": ""} if shared.seed else {}
    text = format_roll_list("Craps rolls so far", fields, (ROLLS[roll] for roll in shared.log))
    return download(text, f"craps-rolls-{code}.txt")


@blueprint.get("/standings.csv")
def standings(code: str) -> ResponseReturnValue:
    return download(results.standings_csv(_shared(code)), f"craps-standings-{code}.csv", "text/csv")


@blueprint.get("/receipt.txt")
def receipt(code: str) -> ResponseReturnValue:
    return download(str(_receipt(code)), f"craps-receipt-{code}.txt")


@blueprint.get("/check")
def check(code: str) -> ResponseReturnValue:
    """Check this table's receipt, against the hash that the visitor saved if they give one."""
    costly_pages.take_turn()
    table_receipt = _receipt(code)
    typed_hash = request.args.get("saved_hash", "").strip()
    checks, error = [], None
    try:
        saved_hash = parse_hex_field("saved hash", typed_hash) if typed_hash else None
        checks = table_receipt.check(saved_hash, None)
    except Refusal as refusal:
        error = refusal
    page = render_template(
        "friends/check.html",
        code=code,
        receipt=table_receipt,
        checks=checks,
        typed_hash=typed_hash,
        error=error,
    )
    return page, status_of(error)


def _receipt(code: str) -> Receipt:
    shared = _shared(code)
    if not (shared.seed and shared.is_closed):
        raise Refusal("A table on the site's dice gives its receipt when it closes.")
    return Receipt.of(shared.seed, "", len(shared.log))
