"""The planner's form at /lab, its answer at /lab/plan, and the pocket card for one of its picks."""

from typing import TYPE_CHECKING, Any

from flask import render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...engine.money import DOLLAR
from ...errors import Refusal, excerpt
from ...lab.candidates import candidates_for
from ...lab.pocket_card import pocket_card
from ...strategy import files
from ..fields import clear_generated_seed, redirect_with_new_seed
from ..hosting import jobs
from ..hosting.network import full_url
from ..refusals import status_of
from ..session.game_cookie import game_if_readable
from ..session.own_game import game_fields
from .form import PlanForm, PocketCardForm

if TYPE_CHECKING:
    from ...lab.options import Option


def questions() -> ResponseReturnValue:
    """Show the planner's form, filled in from the query."""
    form = PlanForm.read(request.args)
    error = None
    try:
        if request.args:
            form.check()
    except Refusal as refusal:
        error = refusal
    return render_template("lab/plan.html", plan_form=form, error=error), status_of(error)


def page() -> ResponseReturnValue:
    form = PlanForm.read(request.args)
    error = None
    context: dict[str, Any] = {}
    try:
        if request.args:
            form.check()
            if form.seed.value is None:
                return redirect_with_new_seed(**form.link_settings())
            context = _advice_context(form)
            clear_generated_seed(form.seed)
    except Refusal as refusal:
        error = refusal
    return render_template(
        "lab/plan.html",
        hidden_fields=game_fields(game_if_readable()),
        plan_form=form,
        error=error,
        **context,
    ), status_of(error)


def _advice_context(form: PlanForm) -> dict[str, Any]:
    """Run the planner, and return the template variables that show its advice."""
    from . import advice

    link_settings = form.link_settings()

    def lab_url(option: "Option") -> str:
        strategy = option.candidate.strategy
        if strategy.slug:
            strategy_query = {"preset": strategy.slug}
        else:
            strategy_query = {"strategy": files.to_link(files.text_with_name(strategy))}
        query: dict[str, Any] = strategy_query | link_settings
        return url_for(".compare", **query, unit=option.unit // DOLLAR)

    def card_url(option: "Option") -> str:
        query: dict[str, Any] = link_settings
        return url_for(".card", way=option.candidate.key, unit=option.unit // DOLLAR, **query)

    return {
        "view": jobs.run(
            advice.advice_view, form.plan(), form.pace.value, form.own_interval, is_large=True
        ),
        "link": full_url(url_for(".plan", **dict[str, Any](link_settings))),
        "lab_url": lab_url,
        "card_url": card_url,
    }


def card() -> ResponseReturnValue:
    form = PocketCardForm.read(request.args)
    try:
        form.check()
        plan = form.plan()
        key = request.args.get("way", "")
        candidate = candidates_for(plan.house).get(key)
        if candidate is None:
            raise Refusal(f"The planner has no way to play called “{excerpt(key, 40)}” here.")
        candidate = candidate.at_unit(plan.house, form.unit.value)
    except Refusal as error:
        return render_template("lab/plan.html", plan_form=form, error=error), status_of(error)
    query: dict[str, Any] = form.link_settings()
    del query["unit"]
    return render_template(
        "lab/pocket.html",
        hidden_fields=game_fields(game_if_readable()),
        form=form,
        plan=plan,
        candidate=candidate,
        card=pocket_card(candidate, plan.house, form.unit.value),
        back=url_for(".plan", **query),
    )
