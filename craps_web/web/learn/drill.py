"""Payout drills at /learn/drill. The address holds a round's settings and its progress."""

import re
from time import time
from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import SelectChoice, SelectField

from ...engine.house import House
from ...errors import Refusal
from ...learn.drills import FAMILIES, LEVELS, MAX_ROUND_LENGTH, Drill
from ...learn.payouts import read_winnings
from ..fields import BaseForm, ParsedField, redirect_with_new_seed, seed_field
from ..refusals import status_of

blueprint = Blueprint("drill", __name__)


def _choices(labels: dict[str, str]) -> dict[str, Any]:
    """Return a SelectField's arguments, given each value's label. The first is the default."""
    choices = [SelectChoice(value, label) for value, label in labels.items()]
    return {"choices": choices, "default": next(iter(labels))}


def _read_marks(text: str) -> list[bool]:
    """Parse a string such as "1101", which has a 1 for each right answer and a 0 for each miss."""
    if not re.fullmatch(f"[01]{{0,{MAX_ROUND_LENGTH}}}", text):
        raise Refusal("This address was changed or cut short. Start a new round.")
    return [mark == "1" for mark in text]


def _read_seconds(text: str) -> int:
    return int(text) if re.fullmatch("[0-9]{1,11}", text) else 0


class DrillForm(BaseForm):
    family = SelectField(
        "Bets", **_choices({key: family.title for key, family in FAMILIES.items()})
    )
    level = SelectField(
        "Amounts",
        **_choices({"": "Easy to awkward"} | {name: name.capitalize() for name in LEVELS}),
    )
    rounding = SelectField(
        "The table pays", **_choices({"cent": "To the cent", "dollar": "Whole dollars"})
    )
    seed = seed_field()
    # The other fields record progress: which answers were right, the last answer, the Unix time at
    # which the round began, and the seconds that it took once it is over. Their names are part of
    # released addresses.
    marks = ParsedField("Answers", _read_marks)
    said = ParsedField("Last answer", read_winnings, optional=True)
    began = ParsedField("Start", _read_seconds)
    took = ParsedField("Time", _read_seconds)

    @property
    def round_settings(self) -> dict[str, Any]:
        """The query arguments that start this same round again. Defaults are left out."""
        names = ("family", "level", "rounding", "seed")
        values = {name: (self[name].data or "").strip() for name in names}
        return {name: text for name, text in values.items() if text not in ("", "cent")}


def _progress(drill: Drill, marks: list[bool], answer: str, began: int, now: int) -> dict[str, Any]:
    """Return the query arguments that record the round's progress just after `answer`."""
    progress = {"marks": "".join("1" if is_right else "0" for is_right in marks), "said": answer}
    if len(marks) < len(drill.questions(marks)):
        return {**progress, "began": began}
    return {**progress, "took": max(1, now - began)}


@blueprint.route("/learn/drill", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    """Show the menu of drills, the next question, or the score at the end of a round."""
    form = DrillForm(request.values)
    error = None
    try:
        form.check()
    except Refusal as refusal:
        error = refusal
    if error or "family" not in request.values:
        return render_template(
            "learn/drills.html", form=form, error=error, families=FAMILIES
        ), status_of(error)
    if form.seed.value is None:
        return redirect_with_new_seed(**form.round_settings)

    drill = Drill(
        form.family.data, form.seed.value, form.level.data, House(rounding=form.rounding.data)
    )
    questions = drill.questions(form.marks.value)
    marks = form.marks.value[: len(questions)]
    question = questions[len(marks)] if len(marks) < len(questions) else None
    now = int(time())
    began = form.began.value or now
    if question and "answer" in request.values:
        answer = request.values["answer"]
        try:
            is_right = read_winnings(answer) == question.result.net
        except Refusal as refusal:
            error = refusal
        else:
            progress = _progress(drill, [*marks, is_right], answer, began, now)
            return redirect(url_for(".page", **form.round_settings, **progress), 303)
    return render_template(
        "learn/drill.html",
        form=form,
        error=error,
        family=FAMILIES[drill.family],
        marks=marks,
        length=len(questions),
        began=began,
        previous=questions[len(marks) - 1] if marks else None,
        question=question,
        weak_spots=[] if question else drill.weak_spots(marks),
    ), status_of(error)
