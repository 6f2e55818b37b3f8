"""The front of /learn, the course and its card. The address is the whole state."""

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...engine import placing
from ...engine.house import House
from ...engine.money import DOLLAR
from ...engine.spots import SPOTS
from ...errors import Refusal
from ...learn import card
from ...learn.course import START, Task, chapters
from ...settings import Money
from ..fields import Form, money_field
from ..play import felt
from ..refusals import status_of

blueprint = Blueprint("learn", __name__)

_TO_AVOID = ("field", "big:6", "hard:8", "any_craps", "horn", "any_seven")


class PocketCardForm(Form):
    minimum = money_field("Table minimum", Money(START.house.minimum, most=500 * DOLLAR))


@blueprint.get("/learn")
def page() -> str:
    return render_template("learn/index.html", chapters=chapters())


@blueprint.get("/learn/course/<name>", defaults={"number": 1})
@blueprint.get("/learn/course/<name>/<int:number>")
def step(name: str, number: int) -> ResponseReturnValue:
    chapter = chapters().get(name)
    if not chapter or not 1 <= number <= len(chapter.steps):
        abort(404)
    now, wrong, error = chapter.steps[number - 1], None, None
    given = request.args.get("answer", request.args.get("do"))
    try:
        if given is not None:
            # A spot sends "spot NAME".
            wrong = now.why_wrong(given if now.task is Task.PAYOUT else given.rpartition(" ")[2])
    except Refusal as refusal:
        error = refusal
    is_done = given is not None and not (wrong or error)
    hint = now.spots[0] if wrong and now.task in (Task.BET, Task.TAKE_DOWN) else ""
    return render_template(
        "learn/step.html",
        chapter=chapter,
        chapter_number=list(chapters()).index(name) + 1,
        chapter_count=len(chapters()),
        number=number,
        step=now,
        drawn=felt.draw(now.after, now.outcome) if is_done else felt.draw(now.before, at=hint),
        wrong=wrong,
        error=error,
        is_done=is_done,
        onward=_after(name, number),
        typed=request.args.get("answer", "")[:20],
    ), status_of(error)


def _after(name: str, number: int) -> str:
    if number < len(chapters()[name].steps):
        return url_for(".step", name=name, number=number + 1)
    later = list(chapters())[list(chapters()).index(name) + 1 :]
    return url_for(".step", name=later[0]) if later else url_for(".pocket_card", finished=1)


@blueprint.get("/learn/card")
def pocket_card() -> ResponseReturnValue:
    form, house, error = PocketCardForm(request.args), START.house, None
    try:
        form.check()
        house = House(rounding=house.rounding, minimum=form.minimum.value)
    except Refusal as refusal:
        error = refusal
    return render_template(
        "learn/card.html",
        form=form,
        error=error,
        house=house,
        place=card.rows("place:{}", house),
        odds=card.rows("pass_odds", house),
        lay_odds=card.rows("dont_pass_odds", house),
        inside=placing.usual_totals(placing.INSIDE, house)[0],
        across=placing.usual_totals(house.points, house)[0],
        to_avoid=[SPOTS[name] for name in _TO_AVOID],
    ), status_of(error)
