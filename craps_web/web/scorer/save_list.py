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
from ...logbook.changes import Outcome, Result
from ...logbook.conflicts import Known
from ...logbook.dated import Details
from ...logbook.list_dates import ORDER, YEAR
from ...logbook.saving import Answer, Preview, ScoredList, Undecided
from ..database import database, tables
from ..entry_form import LabelForm
from ..hosting import jobs
from ..hosting.cookies import read_cookie
from ..roll_list import LARGE_TEXT
from ..session import device
from ..session.game_cookie import game_if_readable
from ..session.logbook_key import own, own_book
from ..session.saved_game import as_entry
from ..session.timezone import player_today

if TYPE_CHECKING:
    from ...store.saved_lists import Snapshot

_ATTEMPTS = 3


class SaveForm(LabelForm):
    dice = SelectField(
        "Dice",
        choices=[SelectChoice("real", "Real dice"), SelectChoice("ours", "A computer's")],
        default="real",
    )

    def details(self) -> Details:
        """Raises Refusal if a field is at fault."""
        self.check()
        answers = {topic: request.form.get(f"date-{topic}", "") for topic in (ORDER, YEAR)}
        return Details(self.day.value, self.label.value, self.dice.data, player_today(), answers)


def preview(form: SaveForm, scored: ScoredList) -> Preview | None:
    """Return None for a long text, which is read again only if the player asks for its entries."""
    if len(scored.text) > LARGE_TEXT:
        return None
    return jobs.run(saving.preview, scored, form.details())


def save(form: SaveForm, scored: ScoredList, only_asks: bool) -> ResponseReturnValue | Undecided:
    """Save the list and redirect to the logbook, or return what the player must decide first."""
    # This loads SQLAlchemy, which scoring alone does without.
    from ...store.saved_lists import SavedLists, Snapshot

    details, store = form.details(), SavedLists(database())
    for _ in range(_ATTEMPTS):
        book = own().book
        snapshot = store.snapshot(book) if book else Snapshot()
        given = scored, details, _answers(), snapshot.entries, list(_games(snapshot)), only_asks
        plan = jobs.run(saving.plan, *given, is_large=len(scored.text) > LARGE_TEXT)
        if isinstance(plan, Undecided):
            return plan
        if not plan.entries or store.write(book or own_book(), snapshot.version, plan.entries):
            saved = [".".join(map(str, outcome)) for outcome in plan.outcomes]
            return redirect(url_for("logbook.page", saved=saved), 303)
    raise StalePage(
        "Your logbook kept changing while this list was being saved. Please save it again."
    )


def outcomes() -> list[Outcome]:
    """Return what `save` did, from the address of the logbook's page."""
    found = []
    for text in request.args.getlist("saved")[: len(Result)]:
        with suppress(ValueError):
            result, entries, rolls, day = text.split(".")
            found.append(Outcome(Result(result), int(entries), int(rolls), date.fromisoformat(day)))
    return found


def _answers() -> dict[str, Answer]:
    sent = request.form
    keys = [name.removeprefix("choice-") for name in sent if name.startswith("choice-")]
    return {key: Answer(sent[f"choice-{key}"], sent.get(f"seen-{key}", "")) for key in keys}


def _games(snapshot: "Snapshot") -> Iterator[Known]:
    """Yield this browser's games whose downloads may have more rolls than their entries."""
    found = list(_shared_tables())
    game = game_if_readable()
    if game and not game.logbook.is_deleted and not (game.over and game.logbook.is_done):
        found.append(Known.of(as_entry(game), is_in_play=True))
    return (known for known in found if known.name not in snapshot.deleted)


def _shared_tables() -> Iterator[Known]:
    """A table's download has all of its rolls, even those from before the player sat down."""
    if not read_cookie("seat"):
        return
    holder = device.holder()
    for code in tables().of_holder(holder):
        with suppress(Refusal):
            shared = tables().find(code, device.now()).shared
            if player := shared.held_by(holder):
                is_in_play = player.is_in and not shared.is_closed
                yield Known(stored.entry_of(shared, player), shared.log, is_in_play)
