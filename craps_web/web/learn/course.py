"""The pages at /learn, the steps of the course, and the pocket card.

All of a page's state is in its address, so these pages never touch the player's game.
"""

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...engine import placing
from ...engine.house import House
from ...engine.money import DOLLAR
from ...engine.spots import SPOTS
from ...errors import Refusal
from ...learn import card
from ...learn.course import START, Task, chapters
from ...settings import MoneySetting
from ..fields import BaseForm, money_field
from ..play import felt
from ..refusals import status_of

blueprint = Blueprint("learn", __name__)

#: The pocket card warns against these bets.
_BETS_TO_AVOID = ("field", "big:6", "hard:8", "any_craps", "horn", "any_seven")

#: An invalid answer is shown in its field again, cut to this many characters.
_MAX_ANSWER_SHOWN = 20


class CardTableForm(BaseForm):
    minimum = money_field("Table minimum", MoneySetting(START.house.minimum, maximum=500 * DOLLAR))


@blueprint.get("/learn")
def page() -> str:
    return render_template("learn/index.html", chapters=chapters())


@blueprint.get("/learn/course/<name>", defaults={"number": 1})
@blueprint.get("/learn/course/<name>/<int:number>")
def step(name: str, number: int) -> ResponseReturnValue:
    """Show one step of a chapter. If the address has an answer, also say whether it is right."""
    chapter = chapters().get(name)
    if not chapter or not 1 <= number <= len(chapter.steps):
        abort(404)
    current = chapter.steps[number - 1]
    answer = request.args.get("answer", request.args.get("do"))
    why_wrong = error = None
    if answer is not None:
        if current.task is not Task.PAYOUT:
            # A spot on the table sends "spot NAME", and only the name is the answer.
            answer = answer.rpartition(" ")[2]
        try:
            why_wrong = current.why_wrong(answer)
        except Refusal as refusal:
            error = refusal
    is_done = answer is not None and not (why_wrong or error)
    hint = current.spots[0] if why_wrong and current.task in (Task.BET, Task.TAKE_DOWN) else ""
    if is_done:
        drawn = felt.draw(current.after, current.outcome)
    else:
        drawn = felt.draw(current.before, selected=hint)
    return render_template(
        "learn/step.html",
        chapter=chapter,
        chapter_number=list(chapters()).index(name) + 1,
        chapter_count=len(chapters()),
        number=number,
        step=current,
        drawn=drawn,
        why_wrong=why_wrong,
        error=error,
        is_done=is_done,
        next_url=_next_url(name, number),
        typed=request.args.get("answer", "")[:_MAX_ANSWER_SHOWN],
    ), status_of(error)


def _next_url(name: str, number: int) -> str:
    """Return the address of the next step, the next chapter or, at the end, the pocket card."""
    if number < len(chapters()[name].steps):
        return url_for(".step", name=name, number=number + 1)
    names = list(chapters())
    if name != names[-1]:
        return url_for(".step", name=names[names.index(name) + 1])
    return url_for(".pocket_card", finished=1)


@blueprint.get("/learn/card")
def pocket_card() -> ResponseReturnValue:
    form = CardTableForm(request.args)
    house = START.house
    error = None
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
        to_avoid=[SPOTS[name] for name in _BETS_TO_AVOID],
    ), status_of(error)
