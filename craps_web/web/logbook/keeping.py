"""Keeping a list from the scorer."""

from collections.abc import Callable
from datetime import date
from typing import Literal

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import SelectChoice, SelectField

from ...files.text import pieces
from ...logbook.dated import DatedReader
from ...logbook.entry import Entry
from ...logbook.exchange import Packed
from ...rolls.errors import Answers
from ...scoring.report import Report
from ..database import logbooks
from ..hosting import jobs
from ..roll_list import LARGE_TEXT, RollList
from .form import LabelForm
from .key import own_book


class KeepForm(LabelForm):
    dice = SelectField(
        "Dice",
        choices=[SelectChoice("real", "Real dice"), SelectChoice("ours", "A computer's")],
        default="real",
    )


def keep(form: KeepForm, rolls: RollList, report: Callable[[], Report]) -> ResponseReturnValue:
    form.check()
    text, dates = rolls.found.text, request.form.get("dates", "")
    given = report, text, dict(rolls.answers), dates, form.day.value, form.label.value
    entries = jobs.run(_entries, *given, form.dice.data, is_large=len(text) > LARGE_TEXT)
    added = logbooks().keep(own_book(), entries)
    return redirect(url_for("logbook.page", did="add", added=added, had=len(entries) - added), 303)


def _entries(
    make: Callable[[], Report],
    text: str,
    answers: Answers,
    dates: str,
    day: date,
    label: str,
    dice: Literal["real", "ours"],
) -> list[Packed]:
    whole, reader, entries = make(), DatedReader(pieces(text), answers), []
    rolls = b"".join(reader)
    assert rolls == whole.rolls
    for when, spans in reader.spans(day, dates).items():
        some, names = bytearray(), dict[int, str]()
        for span in spans:
            for at, name in whole.shooters.items():
                if span.start <= at < span.stop:
                    names[len(some) + at - span.start] = name
            some += rolls[span]
        first_point = None if spans[0].start else whole.first_point
        report = Report(bytes(some), whole.score.crapless, names, first_point)
        entries.append(Packed.of(Entry.of_list(report, when, label, dice)))
    return entries
