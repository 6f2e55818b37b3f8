"""Saving an entry's date, label and note without undoing what another device has saved.

The form carries a digest of each field as it was when the page was rendered. The digests tell which
fields the player changed, and which were changed elsewhere in the meantime.
"""

from flask import request
from msgspec.structs import replace

from ...game.seat_state import StalePage
from ...logbook.entry import Entry
from ..entry_form import NoteForm
from ..fields import text_digest
from ..formatting import day_of

_FIELDS = ("day", "label", "note")


class EntryEditor:
    """The form for an entry's date, label and note, with the edits that this request sent."""

    def __init__(self, entry: Entry) -> None:
        self._edits = {
            name: request.form[name]
            for name in _FIELDS
            if name in request.form and text_digest(request.form[name]) != _sent_digest(name)
        }
        self._fill_form(entry)
        # If the page comes back with an error, its edits still start from the same values.
        self.digests |= {name: _sent_digest(name) for name in self._edits}

    @property
    def has_edits(self) -> bool:
        return bool(self._edits)

    def check(self) -> None:
        """Raise Refusal if a field is not valid."""
        self.form.check()

    def apply_to(self, entry: Entry) -> Entry:
        """Return the entry with the checked edits.

        Raises StalePage if an edited field was also changed elsewhere. The form then shows the
        conflict, and sending it again saves it.
        """
        values = {name: self.form[name].value for name in self._edits}
        saved = _field_texts(entry)
        conflicts = [
            name
            for name, value in values.items()
            if text_digest(saved[name]) != _sent_digest(name) and saved[name] != str(value)
        ]
        if not conflicts:
            return replace(entry, **values)
        if "note" in conflicts:
            self._edits["note"] = f"{entry.note}\n{values['note']}".strip()
        self._fill_form(entry)
        for name in conflicts:
            self.form[name].errors = [_describe_conflict(name, entry)]
        causes = " ".join(self.form[name].errors[0] for name in conflicts)
        raise StalePage(
            f"This entry was changed on another page or device. {causes} "
            "Your changes are not saved yet: check them, then choose Save."
        )

    def mark_saved(self, entry: Entry) -> None:
        """Show the entry as it is stored, now that the edits are in it."""
        self._edits = {}
        self._fill_form(entry)

    def _fill_form(self, entry: Entry) -> None:
        texts = _field_texts(entry)
        self.form = NoteForm(None, data=texts | self._edits)
        self.digests = {name: text_digest(text) for name, text in texts.items()}


def _field_texts(entry: Entry) -> dict[str, str]:
    return {name: str(getattr(entry, name)) for name in _FIELDS}


def _sent_digest(name: str) -> str:
    return request.form.get(f"{name}_digest", "")


def _describe_conflict(name: str, entry: Entry) -> str:
    if name == "day":
        return f"The saved date is now {day_of(entry.day)}."
    if name == "label":
        if not entry.label:
            return "Its label was removed."
        return f"The saved label is now “{entry.label}”."
    if not entry.note:
        return "Its note was removed."
    return "The note now shows the saved text, then yours."
