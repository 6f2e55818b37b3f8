"""The page of one logbook entry, its downloads, and editing or deleting it."""

import re
from contextlib import suppress
from itertools import accumulate, islice
from typing import Any
from zlib import crc32

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...engine.codes import PLAIN_TEXT
from ...errors import Refusal, excerpt
from ...fairness.dice import hash_of
from ...fairness.receipt import Receipt, format_roll_list
from ...files.typography import normalize_typography
from ...game.solo import Game
from ...logbook.entry import Entry, ReceiptInputs
from ...logbook.overview import join_parts
from ...rolls.words import parse_roll
from ...store.errors import DatabaseUnavailable, NoEntry
from .. import charts
from ..database import logbooks
from ..downloads import download
from ..hosting import jobs
from ..hosting.rate_limits import spend_on_saved_game
from ..lab import compare
from ..refusals import status_of
from ..scorer import score
from ..session import saved_game
from ..session.game_cookie import game_if_readable
from ..session.logbook_key import find_logbook
from ..session.own_game import mark_game_deleted
from . import logbook
from .editing import EntryEditor

blueprint = Blueprint(
    "entry", __name__, url_prefix="/logbook/<string(length=32):id>/<int(max=2000000000):part>"
)

_HANDS_PER_PAGE = 100
_MAX_ROLLS_SHOWN_PER_HAND = 1_500
#: On a full page this leaves 200 rolls for each hand, which fair dice almost never pass.
_MAX_ROLLS_SHOWN = 20_000
#: A receipt for this many rolls or more is made in a worker process.
_LARGE_RECEIPT_ROLLS = 20_000
#: The values of the field `do` that replace the chosen roll, add one after it, and remove it.
_REPLACE_ROLL, _ADD_ROLL, _REMOVE_ROLL = "replace", "add", "remove"
#: A total or two dice, such as "7", "3-4" or "3 4".
_ONE_ROLL = re.compile(r"[0-9]{1,2}(?:\s*[-,+/ ]\s*[0-9]{1,2})?")


@blueprint.errorhandler(Refusal)
def _show_error_in_logbook(error: Refusal) -> ResponseReturnValue:
    return logbook.render_page(error)


def _find_entry(entry_id: str, part: int) -> tuple[str, Entry]:
    """Return the id of this browser's logbook, and its entry.

    Raises NoEntry if that logbook has no such entry, even if another player's logbook has.
    """
    logbook_id = find_logbook().logbook_id
    if logbook_id and entry_id.isalnum():
        entry = logbooks().entry(logbook_id, (entry_id, part))
        if entry:
            return logbook_id, entry
    raise NoEntry


@blueprint.route("", methods=["GET", "POST"])
def page(id: str, part: int) -> ResponseReturnValue:
    """Show an entry, or handle one of its buttons.

    Every button but Delete also saves the date, label and note, so that no typed text is lost.
    """
    logbook_id, entry = _find_entry(id, part)
    button = request.form.get("do")
    editor = EntryEditor(entry)
    error = None
    try:
        if button == "delete":
            return _delete(logbook_id, entry)
        if request.method == "POST":
            notice = "save" if editor.has_edits or button == "save" else None
            if editor.has_edits:
                editor.check()
                logbooks().edit(logbook_id, (id, part), editor.apply_to, spend_on_saved_game)
                _, entry = _find_entry(id, part)
                editor.mark_saved(entry)
            if _wants_correction(button):
                logbooks().edit(logbook_id, (id, part), _correct_roll)
                notice = "corrected"
            return redirect(_address_after_post(entry, notice), 303)
    except Refusal as refusal:
        error = refusal
    return _render_page(logbook_id, entry, editor, error), status_of(error)


def _delete(logbook_id: str, entry: Entry) -> ResponseReturnValue:
    logbooks().edit(logbook_id, (entry.id, entry.part), lambda _: None)
    if _game_of(entry):
        mark_game_deleted()
    return redirect(url_for("logbook.page", did="delete"), 303)


def _game_of(entry: Entry) -> Game | None:
    """Return this browser's game, if the entry is the one that its rolls are saved in."""
    game = game_if_readable()
    return game if game and (game.id, game.earlier_rolls) == (entry.id, entry.part) else None


def _address_after_post(entry: Entry, notice: str | None) -> str:
    """Return the entry's address, scrolled to the part of the page that the player was using."""
    form = request.form
    chosen_roll = form.get("pick", type=int)
    hands_skipped = form.get("show_hands", form.get("hands", type=int), type=int)
    anchor = None
    if chosen_roll:
        anchor = "correction-form"
    elif notice == "corrected" or "show_hands" in form:
        anchor = "rolls"
    query: dict[str, Any] = {"did": notice, "hands": hands_skipped or None, "roll": chosen_roll}
    return url_for(".page", id=entry.id, part=entry.part, _anchor=anchor, **query)


def _wants_correction(button: str | None) -> bool:
    if button == "save":
        # Enter in the field for a roll sends Save, because that is the form's first button.
        return bool(request.form.get("to", "").strip())
    return button in (_REPLACE_ROLL, _ADD_ROLL, _REMOVE_ROLL)


def _correct_roll(entry: Entry) -> Entry:
    """Return the entry with the correction that the form asks for, or raise Refusal."""
    form = request.form
    if form.get("seen") != _checksum(entry):
        raise Refusal("The rolls have changed since you opened that page. Here they are now.")
    number = form.get("roll", 0, type=int)
    roll_count = len(entry.rolls.split())
    if not 1 <= number <= roll_count:
        raise Refusal(f"Pick a roll from 1 to {roll_count:,}.")
    if form.get("do") == _REMOVE_ROLL:
        return entry.corrected(number - 1, number, b"")
    start = number if form.get("do") == _ADD_ROLL else number - 1
    return entry.corrected(start, number, _read_roll(form.get("to", "")))


def _read_roll(typed: str) -> bytes:
    text = normalize_typography(typed).strip()
    if not _ONE_ROLL.fullmatch(text):
        raise Refusal("Type one roll: two dice such as 3-4, or a total such as 7.")
    roll, why_not = parse_roll(text)
    if not roll:
        raise Refusal(f"“{excerpt(text)}” {why_not}")
    return roll


def _checksum(entry: Entry) -> str:
    """Return a checksum of the rolls, by which a correction from a stale page is detected."""
    return str(crc32(entry.rolls.encode()))


def _render_page(logbook_id: str, entry: Entry, editor: EntryEditor, error: Refusal | None) -> str:
    report = entry.report()
    money = entry.money
    hands_skipped = min(max(request.values.get("hands", 0, type=int), 0), len(report.rolls))
    hands = list(islice(report.hands(hands_skipped), _HANDS_PER_PAGE))
    first_roll = report.rolls_in_first_hands(hands_skipped)
    hand_starts = accumulate((hand.rolls for hand in hands), initial=first_roll)
    chart_points = money.chart if money else report.running_score()
    xs, ys = zip(*chart_points, strict=True)
    chosen_roll = request.values.get("roll", 0, type=int)
    if entry.dice != "real" or not 1 <= chosen_roll <= len(report.rolls):
        chosen_roll = 0
    game = _game_of(entry)
    parts = []
    # The page must return the player's typed text even while the database is failing.
    with suppress(DatabaseUnavailable):
        parts = logbooks().parts(logbook_id, entry.id)
    return render_template(
        "logbook/entry.html",
        entry=entry,
        form=editor.form,
        digests=editor.digests,
        game=game,
        saved=saved_game.look_up(game) if game and not game.is_over else None,
        parts=parts,
        whole_game=join_parts(parts)[0] if len(parts) > 1 else None,
        error=error,
        query=request.args,
        report=report,
        chart=charts.lines(xs, [ys], is_money=bool(money)),
        hands=list(zip(hands, hand_starts, strict=False)),
        hands_skipped=hands_skipped,
        hands_per_page=_HANDS_PER_PAGE,
        max_rolls_shown=min(_MAX_ROLLS_SHOWN_PER_HAND, _MAX_ROLLS_SHOWN // max(len(hands), 1)),
        net_by_hand={(start, rolls): net for start, rolls, net in money.hands} if money else {},
        chosen_roll=chosen_roll,
        checksum=_checksum(entry),
        roll_texts=PLAIN_TEXT,
    )


@blueprint.get("/rolls.txt")
def download_rolls(id: str, part: int) -> ResponseReturnValue:
    _, entry = _find_entry(id, part)
    fields: dict[str, object] = {}
    # If the entry has every roll of its seed, the hash lets /fairness check the file.
    if entry.seed and entry.seed.thrown == len(entry.codes):
        fields = {"hash": hash_of(entry.seed.seed), "phrase": entry.seed.phrase}
    text = format_roll_list("Craps rolls", fields, entry.roll_lines())
    return download(text, f"craps-rolls-{entry.day}.txt")


@blueprint.get("/receipt.txt")
def download_receipt(id: str, part: int) -> ResponseReturnValue:
    _, entry = _find_entry(id, part)
    if not entry.seed:
        abort(404)
    if entry.seed.thrown < _LARGE_RECEIPT_ROLLS:
        text = _receipt_text(entry.seed)
    else:
        text = jobs.run(_receipt_text, entry.seed, is_large=True)
    return download(text, f"craps-receipt-{entry.day}.txt")


def _receipt_text(seed: ReceiptInputs) -> str:
    return str(Receipt.of(seed.seed, seed.phrase, seed.thrown))


@blueprint.get("/score")
def score_entry(id: str, part: int) -> ResponseReturnValue:
    _, entry = _find_entry(id, part)
    return score.score_entry(entry)


@blueprint.get("/what-if")
def what_if(id: str, part: int) -> ResponseReturnValue:
    _, entry = _find_entry(id, part)
    return compare.replay_entry(entry)
