"""The logbook is the player's: to export, import, open on another device and delete."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...errors import Refusal
from ...logbook import exchange
from ..database import logbooks
from ..hosting import jobs
from ..hosting.network import reachable
from ..refusals import status_of
from ..rendering import download, qr_code
from ..session.game_cookie import game_if_readable
from ..session.logbook_key import KEY, hold, new_key, own, own_book
from ..session.own_game import mark_game_deleted
from . import logbook

blueprint = Blueprint("manage", __name__, url_prefix="/logbook")

_LARGE_FILE = 1 << 20


@blueprint.errorhandler(Refusal)
def _refused(error: Refusal) -> ResponseReturnValue:
    return logbook.draw(error)


def _back(did: str, **query: int) -> ResponseReturnValue:
    return redirect(url_for("logbook.page", did=did, **query), 303)  # type: ignore[arg-type]


def _all_json() -> list[str]:
    logbook_id = own().book
    return logbooks().all_json(logbook_id) if logbook_id else []


@blueprint.get("/export.json")
def export() -> ResponseReturnValue:
    return download(exchange.export(_all_json()), "craps-logbook.json", "application/json")


@blueprint.get("/list.csv")
def entries_as_csv() -> ResponseReturnValue:
    text = exchange.entries_as_csv(map(exchange.decode_entry, _all_json()))
    return download(text, "craps-logbook.csv", "text/csv")


@blueprint.post("/import")
def take_in() -> ResponseReturnValue:
    if not (file := request.files.get("file")):
        raise Refusal("Choose the file to import: an export named craps-logbook.json.")
    data = file.read()
    try:
        entries = jobs.run(exchange.read_export, data, is_large=len(data) > _LARGE_FILE)
    except jobs.Stopped:
        raise
    except Refusal as refusal:
        raise Refusal(f"Nothing was imported. {refusal}") from None
    added = logbooks().add(own_book(), entries)
    return _back("add", added=added, had=len(entries) - added)


@blueprint.post("/here")
def start_here() -> ResponseReturnValue:
    own_book(anyway=True)
    return _back("start")


@blueprint.route("/link", methods=["GET", "POST"])
def link() -> ResponseReturnValue:
    """The key follows a #, which a browser sends to no server, so no log can hold it."""
    logbook_id = own_book()
    site, key, *_ = own()
    if request.method != "POST":
        shared = reachable(path := url_for(".open_link", _anchor=key))
        address = shared or request.host_url.rstrip("/") + path
        qr = shared and qr_code(shared)
        return render_template("logbook/link.html", address=address, qr=qr, query=request.args)
    logbooks().replace_key(logbook_id, key := new_key())
    hold(site, key)
    return redirect(url_for(".link", did="replace"), 303)


@blueprint.route("/open", methods=["GET", "POST"])
def open_link() -> ResponseReturnValue:
    error, typed = None, request.form.get("link", "")
    try:
        if request.method == "POST":
            key = typed.strip().rpartition("#")[2].lower()
            if not KEY.fullmatch(key):
                raise Refusal("That is no whole private link, which ends in # and a long key.")
            site, books = logbooks().find([key])
            if not books:
                raise Refusal(
                    "That link opens no logbook here. It was replaced or its logbook deleted, or "
                    "it belongs to a server with another database."
                )
            brought = logbooks().open_on_device(books[key], own(anyway=True).book)
            hold(site, key)
            return _back("open", added=brought)
    except Refusal as refusal:
        error = refusal
    return render_template("logbook/open.html", error=error, typed=typed), status_of(error)


@blueprint.route("/delete", methods=["GET", "POST"])
def delete() -> ResponseReturnValue:
    site, _, logbook_id, _ = own()
    game = game_if_readable()
    if request.method != "POST":
        entries = logbooks().overview(logbook_id).entries if logbook_id else 0
        return render_template("logbook/delete.html", entries=entries, game=game)
    if logbook_id:
        logbooks().delete(logbook_id)
    hold(site, None)
    if game and game.may_have_entry:
        mark_game_deleted(game)
    return _back("delete-all")
