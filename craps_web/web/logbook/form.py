"""What a player may say of an entry."""

import re
from contextlib import suppress
from datetime import date
from functools import partial

from ...errors import Refusal
from ...logbook.entry import MOST_LABEL, MOST_NOTE, clean_text
from ..fields import Form, Typed
from ..timezone import player_today


def _read_day(text: str) -> date:
    with suppress(ValueError):
        if re.fullmatch(r"(?:19|20)\d\d-\d\d-\d\d", text):
            return date.fromisoformat(text)
    raise Refusal("Give a day of the calendar, written as 2026-03-31.")


class LabelForm(Form):
    day = Typed("Date", _read_day, default=lambda: str(player_today()))
    label = Typed(
        "Label", partial(clean_text, "label", most=MOST_LABEL), description="such as a dice set"
    )


class NoteForm(LabelForm):
    note = Typed("Note", partial(clean_text, "note", most=MOST_NOTE, lines=True))
