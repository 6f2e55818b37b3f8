"""Saving a list from the scorer to the logbook. See docs/saving.md."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import TYPE_CHECKING

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import SelectChoice, SelectField

from ...errors import Refusal
from ...friends import stored
from ...game.seat_state import StalePage
from ...logbook import saving
from ...logbook.changes import SaveOutcome, SaveResult
from ...logbook.conflicts import KnownEntry
from ...logbook.list_dates import ORDER, YEAR
from ...logbook.saving import ConflictAnswer, SavePreview, ScoredList, Undecided
from ...logbook.splitting import SaveDetails
from ..database import database, tables
from ..entry_form import LabelForm
from ..hosting import jobs
from ..hosting.cookies import read_cookie
from ..hosting.rate_limits import spend_on_upload
from ..roll_list import LARGE_TEXT
from ..session import device
from ..session.game_cookie import game_if_readable
from ..session.logbook_key import ensure_logbook, find_logbook
from ..session.saved_game import as_entry
from ..session.timezone import player_today

if TYPE_CHECKING:
    from ...store.saved_lists import LogbookSnapshot

#: Saving starts again if the logbook changes while the list is being compared with it.
_MAX_ATTEMPTS = 3


class SaveForm(LabelForm):
    dice = SelectField(
        "Dice",
        choices=[SelectChoice("real", "Real dice"), SelectChoice("ours", "A computer's")],
        default="real",
    )

    def details(self) -> SaveDetails:
        """Return the form's values. Raises Refusal if a field is not valid."""
        self.check()
        answers = {topic: request.form.get(f"date-{topic}", "") for topic in (ORDER, YEAR)}
        return SaveDetails(
            self.day.value, self.label.value, self.dice.data, player_today(), answers
        )


def preview(form: SaveForm, scored: ScoredList) -> SavePreview | None:
    """Return the entries that saving would make, or None for a long list.

    Finding the entries means reading the list again, so for a long list the player must ask.
    """
    if len(scored.text) > LARGE_TEXT:
        return None
    return jobs.run(saving.preview, scored, form.details())


def save(form: SaveForm, scored: ScoredList, only_asks: bool) -> ResponseReturnValue | Undecided:
    """Save the list and redirect to the logbook, or return what the player must decide first."""
    # This loads SQLAlchemy, which scoring alone does without.
    from ...store.saved_lists import LogbookSnapshot, SavedLists

    details = form.details()
    store = SavedLists(database())
    for _ in range(_MAX_ATTEMPTS):
        logbook_id = find_logbook().logbook_id
        snapshot = store.snapshot(logbook_id) if logbook_id else LogbookSnapshot()
        plan = jobs.run(
            saving.plan,
            scored,
            details,
            _answers(),
            snapshot.entries,
            list(_games(snapshot)),
            only_asks,
            is_large=len(scored.text) > LARGE_TEXT,
        )
        if isinstance(plan, Undecided):
            return plan
        if plan.entries:
            spend_on_upload(sum(entry.summary.size for entry in plan.entries))
            logbook_id = logbook_id or ensure_logbook()
            if not store.write(logbook_id, snapshot.version, plan.entries):
                continue
        # `outcomes` reads these back. An example is "added.1.40.2026-03-14".
        saved = [".".join(map(str, outcome)) for outcome in plan.outcomes]
        return redirect(url_for("logbook.page", saved=saved), 303)
    raise StalePage(
        "Your logbook kept changing while this list was being saved. Please save it again."
    )


def outcomes() -> list[SaveOutcome]:
    """Return what `save` did, from the address of the logbook's page."""
    found = []
    for text in request.args.getlist("saved")[: len(SaveResult)]:
        with suppress(ValueError):
            result, entries, rolls, day = text.split(".")
            found.append(
                SaveOutcome(SaveResult(result), int(entries), int(rolls), date.fromisoformat(day))
            )
    return found


def _answers() -> dict[str, ConflictAnswer]:
    sent = request.form
    keys = [name.removeprefix("choice-") for name in sent if name.startswith("choice-")]
    return {key: ConflictAnswer(sent[f"choice-{key}"], sent.get(f"seen-{key}", "")) for key in keys}


def _games(snapshot: "LogbookSnapshot") -> Iterator[KnownEntry]:
    """Yield this browser's games whose downloads may have more rolls than their entries."""
    found = list(_shared_tables())
    game = game_if_readable()
    if game and not game.logbook.is_deleted and not (game.is_over and game.logbook.is_saved):
        found.append(KnownEntry.of(as_entry(game), is_in_play=True))
    return (known for known in found if known.key not in snapshot.deleted)


def _shared_tables() -> Iterator[KnownEntry]:
    """Yield this browser's seats at shared tables, each with all of its table's rolls.

    A table's download also has the rolls from before the player sat down.
    """
    if not read_cookie("seat"):
        return
    device_hash = device.token_hash()
    for code in tables().codes_for_device(device_hash):
        with suppress(Refusal):
            shared = tables().find(code, device.now()).shared
            if player := shared.player_on_device(device_hash):
                is_in_play = player.is_present and not shared.is_closed
                yield KnownEntry(stored.entry_of(shared, player), shared.log, is_in_play)
