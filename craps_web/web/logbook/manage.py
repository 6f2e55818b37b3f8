"""Exporting, importing and deleting a logbook, and opening it on another device."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...errors import Refusal
from ...logbook import exchange
from ..database import logbooks
from ..downloads import download
from ..formatting import qr_code
from ..hosting import jobs
from ..hosting.network import full_url, shareable_url
from ..hosting.rate_limits import spend_on_upload
from ..hosting.waiting import JobStopped
from ..refusals import status_of
from ..session.game_cookie import game_if_readable
from ..session.logbook_key import KEY, ensure_logbook, find_logbook, new_key, store_key
from ..session.own_game import mark_game_deleted
from . import logbook

blueprint = Blueprint("manage", __name__, url_prefix="/logbook")

#: An import of more bytes than this counts as a large job for the worker processes.
_LARGE_FILE_BYTES = 1 << 20


@blueprint.errorhandler(Refusal)
def _show_error_in_logbook(error: Refusal) -> ResponseReturnValue:
    return logbook.render_page(error)


def _redirect_to_logbook(notice: str, **query: int) -> ResponseReturnValue:
    """Redirect to the logbook, which shows the named notice. See logbook/notices.html."""
    return redirect(url_for("logbook.page", did=notice, **query), 303)  # type: ignore[arg-type]


def _all_json() -> list[str]:
    logbook_id = find_logbook().logbook_id
    return logbooks().all_json(logbook_id) if logbook_id else []


@blueprint.get("/export.json")
def export() -> ResponseReturnValue:
    return download(exchange.export(_all_json()), "craps-logbook.json", "application/json")


@blueprint.get("/list.csv")
def download_csv() -> ResponseReturnValue:
    text = jobs.run(exchange.entries_as_csv, _all_json())
    return download(text, "craps-logbook.csv", "text/csv")


@blueprint.post("/import")
def import_logbook() -> ResponseReturnValue:
    """Import an export, adding all of its entries or none."""
    file = request.files.get("file")
    if not file:
        raise Refusal("Choose the file to import: an export named craps-logbook.json.")
    data = file.read()
    try:
        entries = jobs.run(exchange.read_export, data, is_large=len(data) > _LARGE_FILE_BYTES)
    except JobStopped:
        raise
    except Refusal as refusal:
        raise Refusal(f"Nothing was imported. {refusal}") from None
    spend_on_upload(sum(entry.summary.size for entry in entries))
    added = logbooks().add(ensure_logbook(), entries)
    return _redirect_to_logbook("add", added=added, had=len(entries) - added)


@blueprint.post("/here")
def start_here() -> ResponseReturnValue:
    """Start a logbook in this database, although the browser has one in another."""
    ensure_logbook(ignore_other_databases=True)
    return _redirect_to_logbook("start")


@blueprint.get("/link")
def link() -> ResponseReturnValue:
    """Show the logbook's private link, or offer to start a logbook if there is none.

    The key comes after the link's #. Browsers never send that part, so no server can log it.
    """
    access = find_logbook()
    if not access.logbook_id:
        return render_template("logbook/no_link.html")
    path = url_for(".open_link", _anchor=access.key)
    address = full_url(path)
    # A QR code is of no use if other devices cannot reach the server.
    qr = qr_code(address) if shareable_url(path) else None
    return render_template("logbook/link.html", address=address, qr=qr, query=request.args)


@blueprint.post("/link/start")
def start_link() -> ResponseReturnValue:
    ensure_logbook()
    return redirect(url_for(".link"), 303)


@blueprint.post("/link")
def replace_link() -> ResponseReturnValue:
    key = new_key()
    logbook_id = ensure_logbook()
    database_id = find_logbook().database_id
    logbooks().replace_key(logbook_id, key)
    store_key(database_id, key)
    return redirect(url_for(".link", did="replace"), 303)


@blueprint.route("/open", methods=["GET", "POST"])
def open_link() -> ResponseReturnValue:
    """Ask whether to open a private link, or on a POST switch this browser to its logbook."""
    error = None
    typed = request.form.get("link", "")
    try:
        if request.method == "POST":
            key = typed.strip().rpartition("#")[2].lower()
            if not KEY.fullmatch(key):
                raise Refusal(
                    "That is not a complete private link. Copy all of it, including the long code "
                    "after the #."
                )
            database_id, ids_by_key = logbooks().find([key])
            if not ids_by_key:
                raise Refusal(
                    "That link opens no logbook here. The link may have been replaced, the logbook "
                    "may have been deleted, or it may belong to another site."
                )
            previous_id = find_logbook(ignore_other_databases=True).logbook_id
            added = logbooks().open_on_device(ids_by_key[key], previous_id, spend_on_upload)
            store_key(database_id, key)
            return _redirect_to_logbook("open", added=added)
    except Refusal as refusal:
        error = refusal
    return render_template("logbook/open.html", error=error, typed=typed), status_of(error)


@blueprint.route("/delete", methods=["GET", "POST"])
def delete() -> ResponseReturnValue:
    database_id, _, logbook_id, _ = find_logbook()
    game = game_if_readable()
    if request.method != "POST":
        entry_count = logbooks().overview(logbook_id).entries if logbook_id else 0
        return render_template("logbook/delete.html", entry_count=entry_count, game=game)
    if logbook_id:
        logbooks().delete(logbook_id)
    store_key(database_id, None)
    if game and game.may_have_entry:
        mark_game_deleted()
    return _redirect_to_logbook("delete-all")
