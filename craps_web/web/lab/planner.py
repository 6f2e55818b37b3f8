"""The planner's answer at /lab/plan, and a pick's pocket card."""

from typing import TYPE_CHECKING, Any

from flask import render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...engine.money import DOLLAR
from ...errors import Refusal, excerpt
from ...lab import pocket
from ...lab.candidates import ways
from ...strategy import files
from ..fields import forget_drawn, to_fresh_seed
from ..hosting import jobs
from ..refusals import status_of
from ..session.game_cookie import game_if_readable
from ..session.own_game import game_fields
from .form import CardForm, PlanForm

if TYPE_CHECKING:
    from ...lab.planner import Option


def page() -> ResponseReturnValue:
    form, error = PlanForm.read(request.args), None
    found: dict[str, Any] = {}
    try:
        if request.args:
            form.check()
            if form.seed.value is None:
                return to_fresh_seed(**form.settled())
            found = _answer(form)
            forget_drawn(form.seed)
    except Refusal as refusal:
        error = refusal
    return render_template(
        "plan.html", stamp=game_fields(game_if_readable()), plan_form=form, error=error, **found
    ), status_of(error)


def _answer(form: PlanForm) -> dict[str, Any]:
    from . import advice

    settled = form.settled()

    def in_the_lab(option: "Option") -> str:
        strategy = option.way.strategy
        named = {"preset": strategy.slug or None}
        named["strategy"] = None if strategy.slug else files.to_link(files.with_name(strategy))
        query: dict[str, Any] = named | settled
        return url_for(".page", **query, unit=option.unit // DOLLAR)

    def its_card(option: "Option") -> str:
        query: dict[str, Any] = settled
        return url_for(".card", way=option.way.key, unit=option.unit // DOLLAR, **query)

    return {
        "shown": jobs.run(advice.shown, form.plan(), is_large=True),
        "link": url_for(".plan", **dict[str, Any](settled), _external=True),
        "in_the_lab": in_the_lab,
        "its_card": its_card,
    }


def card() -> ResponseReturnValue:
    form = CardForm.read(request.args)
    try:
        form.check()
        plan, key = form.plan(), request.args.get("way", "")
        if not (way := ways(plan.house).get(key)):
            raise Refusal(f"The planner has no way to play called “{excerpt(key, 40)}” here.")
        sentences = pocket.sentences(way.strategy, plan.house, form.unit.value)
    except Refusal as error:
        return render_template("plan.html", plan_form=form, error=error), status_of(error)
    query: dict[str, Any] = form.settled()
    del query["unit"]
    return render_template(
        "lab/pocket.html",
        stamp=game_fields(game_if_readable()),
        form=form,
        plan=plan,
        way=way,
        sentences=sentences,
        back=url_for(".plan", **query),
    )
