"""Payout drills at /learn/drill. The address holds the round and how far it has come."""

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
from ..fields import Form, Typed, seed_field, to_fresh_seed
from ..refusals import status_of

blueprint = Blueprint("drill", __name__)


def _choices(names: dict[str, str]) -> dict[str, Any]:
    return {"choices": list(map(SelectChoice, names, names.values())), "default": next(iter(names))}


def _read_marks(text: str) -> list[bool]:
    if not re.fullmatch(f"[01]{{0,{MAX_ROUND_LENGTH}}}", text):
        raise Refusal("This address was changed or cut short. Start a new round.")
    return [mark == "1" for mark in text]


def _read_seconds(text: str) -> int:
    return int(text) if re.fullmatch("[0-9]{1,11}", text) else 0


class DrillForm(Form):
    family = SelectField("Bets", **_choices({key: each.title for key, each in FAMILIES.items()}))
    level = SelectField(
        "Amounts", **_choices({"": "Easy to awkward"} | {one: one.capitalize() for one in LEVELS})
    )
    rounding = SelectField(
        "The table pays", **_choices({"cent": "To the cent", "dollar": "Whole dollars"})
    )
    seed = seed_field()
    #: How far the round has come: 1 or 0 for each answer, the last answer, and the clock.
    marks = Typed("Answers", _read_marks)
    said = Typed("Last answer", read_winnings, optional=True)
    began = Typed("Start", _read_seconds)
    took = Typed("Time", _read_seconds)

    @property
    def address(self) -> dict[str, Any]:
        """What repeats the round."""
        names = ("family", "level", "rounding", "seed")
        given = {name: (self[name].data or "").strip() for name in names}
        return {name: text for name, text in given.items() if text not in ("", "cent")}


@blueprint.route("/learn/drill", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    form, error = DrillForm(request.values), None
    try:
        form.check()
    except Refusal as refusal:
        error = refusal
    if error or "family" not in request.values:
        return render_template(
            "learn/drills.html", form=form, error=error, families=FAMILIES
        ), status_of(error)
    if form.seed.value is None:
        return to_fresh_seed(**form.address)
    drill = Drill(
        form.family.data, form.seed.value, form.level.data, House(rounding=form.rounding.data)
    )
    questions, now = drill.questions(form.marks.value), int(time())
    marks, began = form.marks.value[: len(questions)], form.began.value or now
    question = questions[len(marks)] if len(marks) < len(questions) else None
    try:
        if "answer" in request.values and question:
            is_right = read_winnings(request.values["answer"]) == question.result.net
            goes_on = len(marks) + 1 < len(drill.questions([*marks, is_right]))
            clock: dict[str, Any] = {"began": began} if goes_on else {"took": max(1, now - began)}
            so_far: dict[str, Any] = {
                "marks": f"{form.marks.data or ''}{is_right:d}",
                "said": request.values["answer"],
            }
            return redirect(url_for(".page", **form.address, **so_far, **clock), 303)
    except Refusal as refusal:
        error = refusal
    return render_template(
        "learn/drill.html",
        form=form,
        error=error,
        family=FAMILIES[drill.family],
        marks=marks,
        length=len(questions),
        began=began,
        last=questions[len(marks) - 1] if marks else None,
        question=question,
        weak_spots=[] if question else drill.weak_spots(marks),
    ), status_of(error)
