"""The builder's page, and where its buttons lead."""

from typing import Any

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from .... import settings
from ....errors import Refusal
from ....lab.plan import Plan
from ....strategy import files
from ....strategy.builder.answers import MAX_GROUPS
from ....strategy.builder.opening import fits_the_builder, open_text
from ....strategy.presets import preset, presets
from ...hosting import jobs
from ...refusals import status_of
from ..form import RunForm
from ..sharing import as_file, link_to
from .form import BuilderForm, Built
from .steps_part import ORDINALS

#: The actions that need a finished strategy. Every other action only shows the form again.
_FINISHING_ACTIONS = ("run", "table", "share", "save", "edit")
_UNPROCESSABLE = 422


def page() -> ResponseReturnValue:
    """Show an empty form, or one filled in from the preset or the strategy in the query."""
    try:
        if slug := request.args.get("preset"):
            return _opened_preset(slug)
        if token := request.args.get("strategy"):
            return opened(jobs.run(files.for_editing, files.from_link(token)))
    except Refusal as error:
        return _render(BuilderForm(), error=error), status_of(error)
    return _render(BuilderForm())


def opened(text: str) -> ResponseReturnValue:
    """Show the form filled in from a text, with any of its lines that the form cannot say."""
    answers, left_out = jobs.run(open_text, text)
    form = BuilderForm.showing(answers)
    if left_out:
        form.text.data, form.left_out.data = text, "\n".join(left_out)
    for field in (form.win_goal, form.loss_limit):
        field.data = request.values.get(field.name, "")
    return _render(form)


def _opened_preset(slug: str) -> ResponseReturnValue:
    """A preset opens whole or not at all, because a part of it would run under its name."""
    chosen = preset(slug)
    text = files.text_with_name(chosen.strategy)
    if fits_the_builder(slug):
        return opened(text)
    return _render(BuilderForm(), unfit_preset=chosen, unfit_token=files.to_link(text))


def submit() -> ResponseReturnValue:
    action, _, target = request.form.get("do", "update").partition(" ")
    # A group is removed by dropping its fields, whose names start with the group's name.
    fields = [
        (name, value)
        for name, value in request.form.items(multi=True)
        if not (action == "remove" and name.startswith(f"{target}-"))
    ]
    form = BuilderForm(MultiDict(fields))
    built = form.build()
    if action not in _FINISHING_ACTIONS:
        return _render(form, built, added=_add_group(form, target) if action == "add" else None)
    if built.strategy is None:
        return _render(form, built, is_refused=True), _UNPROCESSABLE
    if action == "save":
        return as_file(built.strategy)
    token = files.to_link(files.text_with_name(built.strategy))
    if action == "share":
        return _render(form, built, link=link_to(strategy=token, **_run_settings()))
    if action == "edit":
        return redirect(url_for("lab.compare", edit=token, **_run_settings(), _anchor="own"), 303)
    if action == "table":
        return redirect(url_for("strategy.page", strategy=token), 303)
    return redirect(url_for("lab.compare", strategy=token, **_run_settings()), 303)


def _run_settings() -> dict[str, Any]:
    """Return the goal and the limit, and any other settings that came along from a comparison."""
    return RunForm.read(request.values).changed_settings()


def _plan_if_valid(run_settings: dict[str, Any]) -> Plan | None:
    run_form = RunForm.read(MultiDict(run_settings))
    return run_form.plan() if run_form.validate() else None


def _add_group(form: BuilderForm, kind: str) -> str | None:
    """Add a blank group of "numbers", "others" or "later numbers", and return its name."""
    groups = form.others if kind == "others" else form.numbers
    if len(groups) == MAX_GROUPS:
        return None
    after_a_hit = {"timing": {"start": {"measure": "hits", "count": "1"}}}
    return str(groups.append_entry(after_a_hit if kind == "later numbers" else {}).name)


def _render(form: BuilderForm, built: Built | None = None, **context: Any) -> str:
    run_settings = _run_settings()
    kept_settings = {name: value for name, value in run_settings.items() if name not in form}
    return render_template(
        "lab/build.html",
        form=form,
        built=built or form.build(),
        run_settings=run_settings,
        kept_settings=kept_settings,
        plan=_plan_if_valid(run_settings) if kept_settings else None,
        default_unit=settings.DEFAULT_UNIT,
        ordinals=ORDINALS,
        presets=presets(),
        max_groups=MAX_GROUPS,
        **context,
    )
