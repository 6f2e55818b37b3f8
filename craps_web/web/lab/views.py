"""The strategy lab at /lab."""

import re
from pathlib import PurePath
from urllib.parse import urlencode

from flask import Blueprint, Response, request

from ...strategy import files
from ...strategy.model import LINE_SPOTS, StrategyError
from .. import fields as forms
from ..hosting.limits import large_job
from ..rendering import download, render
from .form import MAX_ROLLS, MAX_SESSIONS, MAX_STEPS, Draft, LabForm, preset

blueprint = Blueprint("lab", __name__)

_FIRST_PRESETS = ["iron-cross", "martingale", "pass"]


@blueprint.get("/lab")
def show() -> Response:
    form = LabForm.read(request.args)
    try:
        for token in request.args.getlist("strategy"):
            form.add(Draft.of(files.from_link(token)))
        if form.presets or form.drafts:
            return _run(form, request.args.get("format", ""))
    except ValueError as error:
        return _page(form, error)
    form.presets = _FIRST_PRESETS
    return _page(form)


@blueprint.post("/lab")
def submit() -> Response:
    form, action = LabForm.read(request.form), request.form.get("do", "run")
    try:
        form.roll_list = forms.pasted_or_uploaded("roll_list")
        if upload := request.files.get("strategy_file"):
            form.add(Draft.of(files.from_file(upload.stream, PurePath(upload.filename or "").stem)))
        elif action == "load":
            raise StrategyError("Choose a TOML file first, then press Load.")
        if action == "run":
            return _run(form)
        if action == "replay":
            return _replay(form)
        return _edit(form, action)
    except ValueError as error:
        return _page(form, error, editing=action not in ("run", "replay"))


def _edit(form: LabForm, action: str) -> Response:
    verb, _, target = action.partition(" ")
    if verb == "new":
        form.add(Draft(f"My strategy {len(form.drafts) + 1}"))
    elif verb == "copy":
        form.add(Draft.of(preset(target)))
        form.presets = [name for name in form.presets if name != target]
    elif verb != "load":
        places = re.fullmatch(r"([0-9])(?: ([0-9]{1,2}))?", target)
        if not places or int(places[1]) >= len(form.drafts):
            raise StrategyError("That strategy is no longer in the form.")
        draft = form.drafts[int(places[1])]
        if verb == "save":
            strategy = draft.strategy()
            return download(
                files.to_toml(strategy), f"craps-{strategy.name}.toml", "application/toml"
            )
        if verb == "share":
            link = urlencode({"strategy": files.to_link(draft.strategy())})
            return _page(form, editing=True, shared=(int(places[1]), f"{request.base_url}?{link}"))
        if verb == "add-line":
            draft.add_line()
        elif places[2]:
            del draft.lines[int(places[2]) : int(places[2]) + 1]
        elif verb == "remove":
            del form.drafts[int(places[1])]
    return _page(form, editing=True)


def _run(form: LabForm, export: str = "") -> Response:
    from . import results as lab_results

    strategies, plan = form.strategies(), form.plan()
    with large_job():
        if export in lab_results.EXPORTS:
            write, mimetype = lab_results.EXPORTS[export]
            return download(
                write(lab_results.summaries(strategies, plan)), f"craps-lab.{export}", mimetype
            )
        link = f"{request.base_url}?{form.query(plan.seed)}"
        return _page(form, run=lab_results.simulated(strategies, plan), link=link)


def _replay(form: LabForm) -> Response:
    from . import results as lab_results

    forms.check_size(form.roll_list)
    strategies, plan = form.strategies(), form.plan()
    with large_job():
        reading = forms.reading()
        return _page(form, replay=lab_results.replayed(strategies, plan, form.roll_list, reading))


def _page(
    form: LabForm, error: ValueError | None = None, editing: bool = False, **found: object
) -> Response:
    return render(
        "lab.html",
        error,
        form=form,
        editing=editing,
        at_fault=form.line_at_fault(error),
        reading=forms.reading(),
        presets=files.presets(),
        line_spots=LINE_SPOTS,
        most_sessions=MAX_SESSIONS,
        most_rolls=MAX_ROLLS,
        most_steps=MAX_STEPS,
        **found,
    )
