"""One entry of the logbook: its page, its files, and the changes that its owner may make."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import accumulate, islice
from typing import Any
from zlib import crc32

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import astuple

from ...engine.codes import WRITTEN
from ...errors import Refusal, excerpt
from ...fairness.dice import hash_of
from ...fairness.receipt import Receipt, roll_list
from ...files.typography import in_plain_type
from ...game.solo import Game
from ...logbook.entry import Entry, Seed
from ...logbook.overview import join_parts
from ...rolls.words import read_one
from ...store.errors import NoEntry, Unavailable
from .. import charts
from ..database import logbooks
from ..hosting import jobs
from ..lab import views as lab
from ..refusals import status_of
from ..rendering import download
from ..scorer import score
from ..session import saved_game
from ..session.game_cookie import game_if_readable
from ..session.logbook_key import own
from ..session.own_game import mark_game_deleted
from . import logbook
from .editing import EntryEditor

blueprint = Blueprint(
    "entry", __name__, url_prefix="/logbook/<string(length=32):id>/<int(max=2000000000):part>"
)

_HANDS_A_PAGE, _ROLLS_A_HAND, _QUICK_ROLLS = 100, 1_500, 20_000
_CORRECTIONS = ("mend", "add", "remove")
_ONE_ROLL = re.compile(r"[0-9]{1,2}(?:\s*[-,+/ ]\s*[0-9]{1,2})?")


@blueprint.errorhandler(Refusal)
def _refused(error: Refusal) -> ResponseReturnValue:
    return logbook.draw(error)


def _find(id: str, part: int) -> tuple[str, Entry]:
    """Another's entry is no different from none."""
    logbook_id = own().book
    entry = logbooks().entry(logbook_id, (id, part)) if logbook_id and id.isalnum() else None
    if not (logbook_id and entry):
        raise NoEntry
    return logbook_id, entry


@blueprint.route("", methods=["GET", "POST"])
def page(id: str, part: int) -> ResponseReturnValue:
    """Every button but Delete also saves the date, label and note, so none loses typed text."""
    (logbook_id, entry), error, button = _find(id, part), None, request.form.get("do")
    editor, edit = EntryEditor(entry), partial(logbooks().edit, logbook_id, (id, part))
    try:
        if button == "delete":
            return _delete(logbook_id, entry)
        if request.method == "POST":
            did = "save" if editor.has_edits or button == "save" else None
            if editor.has_edits:
                editor.check()
                edit(editor.apply_to)
                entry = _find(id, part)[1]
                editor.mark_saved(entry)
            # Enter in the field for a roll presses Save, which is the first button of its form.
            if button in _CORRECTIONS or (button == "save" and request.form.get("to", "").strip()):
                edit(_mending(button))
                did = "mend"
            return redirect(_next_address(entry, did), 303)
    except Refusal as refusal:
        error = refusal
    return _draw(logbook_id, entry, editor, error), status_of(error)


def _delete(logbook_id: str, entry: Entry) -> ResponseReturnValue:
    logbooks().edit(logbook_id, (entry.id, entry.part), lambda _: None)
    if game := _game_of(entry):
        mark_game_deleted(game)
    return redirect(url_for("logbook.page", did="delete"), 303)


def _game_of(entry: Entry) -> Game | None:
    """Return this browser's game, if the entry is the one that its rolls are saved in."""
    game = game_if_readable()
    return game if game and (game.id, game.lost_rolls) == (entry.id, entry.part) else None


def _next_address(entry: Entry, did: str | None) -> str:
    """Lead to the roll that was tapped, to the shooters that were asked for, or to the top."""
    form = request.form
    picked = form.get("pick", type=int)
    skipped = form.get("show_hands", form.get("hands", type=int), type=int)
    anchor = None
    if picked:
        anchor = "mend-form"
    elif did == "mend" or "show_hands" in form:
        anchor = "rolls"
    query: dict[str, Any] = {"did": did, "hands": skipped or None, "roll": picked}
    return url_for(".page", id=entry.id, part=entry.part, _anchor=anchor, **query)


def _mending(button: str | None) -> Callable[[Entry], Entry]:
    number, typed = request.form.get("roll", 0, type=int), request.form.get("to", "")

    def mend(entry: Entry) -> Entry:
        if request.form.get("seen") != _checksum(entry):
            raise Refusal("The rolls have changed since that page was drawn. Here they are now.")
        if not 1 <= number <= len(entry.codes):
            raise Refusal(f"Pick a roll from 1 to {len(entry.codes):,}.")
        start = number if button == "add" else number - 1
        return entry.corrected(start, number, b"" if button == "remove" else _read_roll(typed))

    return mend


def _read_roll(typed: str) -> bytes:
    if not _ONE_ROLL.fullmatch(text := in_plain_type(typed).strip()):
        raise Refusal("Type one roll: two dice such as 3-4, or a total such as 7.")
    roll, why_not = read_one(text)
    if not roll:
        raise Refusal(f"“{excerpt(text)}” {why_not}")
    return roll


def _checksum(entry: Entry) -> str:
    return str(crc32(entry.rolls.encode()))


def _draw(logbook_id: str, entry: Entry, editor: EntryEditor, error: Refusal | None) -> str:
    report, money = entry.report(), entry.money
    skipped = min(max(request.values.get("hands", 0, type=int), 0), len(report.rolls))
    hands = list(islice(report.hands(), skipped + _HANDS_A_PAGE))
    starts = accumulate((hand.rolls for hand in hands), initial=0)
    marks = money.chart if money else report.running_score()
    xs, ys = zip(*marks, strict=True)
    picked = request.values.get("roll", 0, type=int)
    game, parts = _game_of(entry), []
    # Typed text must come back even while the database is failing.
    with suppress(Unavailable):
        parts = logbooks().parts(logbook_id, entry.id)
    return render_template(
        "logbook/entry.html",
        entry=entry,
        form=editor.form,
        digests=editor.digests,
        game=game,
        saved=saved_game.look_up(game) if game and not game.over else None,
        parts=parts,
        whole_game=join_parts(parts)[0] if len(parts) > 1 else None,
        error=error,
        query=request.args,
        report=report,
        chart=charts.lines(xs, [ys], is_money=bool(money)),
        hands=list(zip(hands, starts, strict=False))[skipped:],
        skipped=skipped,
        hands_a_page=_HANDS_A_PAGE,
        rolls_a_hand=_ROLLS_A_HAND,
        nets={(start, rolls): net for start, rolls, net in money.hands} if money else {},
        picked=picked if entry.dice == "real" and 1 <= picked <= len(report.rolls) else 0,
        checksum=_checksum(entry),
        WRITTEN=WRITTEN,
    )


@blueprint.get("/rolls.txt")
def rolls(id: str, part: int) -> ResponseReturnValue:
    _, entry = _find(id, part)
    # The hash lets /fairness set the file against a receipt.
    is_whole = entry.seed and entry.seed.thrown == len(entry.codes)
    fields: dict[str, object] = {}
    if entry.seed and is_whole:
        fields = {"hash": hash_of(entry.seed.seed), "phrase": entry.seed.phrase}
    text = roll_list("Craps rolls", fields, entry.roll_lines())
    return download(text, f"craps-rolls-{entry.day}.txt")


@blueprint.get("/receipt.txt")
def receipt(id: str, part: int) -> ResponseReturnValue:
    _, entry = _find(id, part)
    seed = entry.seed or abort(404)
    text = _receipt(seed) if seed.thrown < _QUICK_ROLLS else jobs.run(_receipt, seed, is_large=True)
    return download(text, f"craps-receipt-{entry.day}.txt")


def _receipt(seed: Seed) -> str:
    return str(Receipt.of(*astuple(seed)))


@blueprint.get("/score")
def scored(id: str, part: int) -> ResponseReturnValue:
    return score.of_entry(_find(id, part)[1])


@blueprint.get("/what-if")
def what_if(id: str, part: int) -> ResponseReturnValue:
    return lab.what_if(_find(id, part)[1])
