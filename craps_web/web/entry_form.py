"""The forms for an entry's date, label and note."""

import re
from contextlib import suppress
from datetime import date
from functools import partial

from ..errors import Refusal
from ..logbook.entry import MAX_LABEL_LENGTH, MAX_NOTE_LENGTH, clean_text
from ..logbook.labels import normalize_label
from .fields import BaseForm, ParsedField
from .session.timezone import player_today


def _read_day(text: str) -> date:
    with suppress(ValueError):
        if re.fullmatch(r"(?:19|20)\d\d-\d\d-\d\d", text):
            return date.fromisoformat(text)
    raise Refusal("Enter a real date, such as 2026-03-31 for March 31, 2026.")


def _read_label(text: str) -> str:
    return normalize_label(clean_text("label", " ".join(text.split()), MAX_LABEL_LENGTH))


class LabelForm(BaseForm):
    day = ParsedField("Date", _read_day, default=lambda: str(player_today()))
    label = ParsedField("Label", _read_label, description="such as a dice set")


class NoteForm(LabelForm):
    note = ParsedField(
        "Note", partial(clean_text, "note", max_length=MAX_NOTE_LENGTH, multiline=True)
    )
