"""The strategy lab at /lab."""

from pathlib import PurePath
from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ... import settings
from ...errors import Refusal
from ...strategy import files
from ...strategy.model import LINE_SPOTS, StrategyError
from ..fields import chosen_reading
from ..hosting.jobs import job
from ..refusals import status_of
from ..rendering import download
from .editor import Draft, Editor
from .form import MAX_STEPS, RunForm

blueprint = Blueprint("lab", __name__)

_FIRST_PRESETS = ["iron-cross", "martingale", "pass"]
#: Gunicorn refuses a longer address.
_LONGEST_LINK = 4_000


@blueprint.get("/lab")
def page() -> ResponseReturnValue:
    form, editor = RunForm(request.args), Editor.read(request.args)
    try:
        for token in request.args.getlist("strategy"):
            editor.add(Draft.of(files.from_link(token)))
        if editor.presets or editor.drafts:
            form.check()
            return _run(form, editor)
    except Refusal as error:
        return _page(form, editor, error)
    editor.presets = _FIRST_PRESETS
    return _page(form, editor)


@blueprint.post("/lab")
def submit() -> ResponseReturnValue:
    form, editor = RunForm(), Editor.read(request.form)
    verb, _, target = request.form.get("do", "run").partition(" ")
    editing = verb not in ("run", "replay")
    try:
        if upload := request.files.get("strategy_file"):
            name = PurePath(upload.filename or "").stem
            editor.add(Draft.of(files.from_file(upload.stream, name)))
        elif verb == "load":
            raise StrategyError("Choose a TOML file first, then press Load.")
        if editing:
            # So that a list that was chosen as a file comes back in the form.
            form.roll_list.validate(form)
            return _edit(form, editor, verb, target)
        form.check()
        return _run(form, editor) if verb == "run" else _replay(form, editor)
    except Refusal as error:
        return _page(form, editor, error, editing=editing)


def _edit(form: RunForm, editor: Editor, verb: str, target: str) -> ResponseReturnValue:
    if verb not in ("save", "share"):
        editor.edit(verb, target)
        return _page(form, editor, editing=True)
    slot, _ = editor.place(target)
    strategy = editor.drafts[slot].strategy()
    if verb == "save":
        return download(files.to_toml(strategy), f"craps-{strategy.name}.toml", "application/toml")
    link = url_for(".page", strategy=files.to_link(strategy), _external=True)
    return _page(form, editor, editing=True, shared=(slot, link))


def _run(form: RunForm, editor: Editor) -> ResponseReturnValue:
    from . import results

    strategies, plan = editor.strategies(), form.plan()
    if export := results.EXPORTS.get(kind := request.args.get("format", "")):
        write, mimetype = export
        with job("lab") as work:
            found = results.summaries(strategies, plan, work)
        return download(write(found), f"craps-lab.{kind}", mimetype)

    query: dict[str, Any] = editor.query() | form.query(plan.seed)
    is_drawn = form.seed.value is None
    address = url_for(".page", **query, drawn=1 if is_drawn else None)
    # An address would lose a pasted list, and no run is sent to one that a server may refuse.
    has_address = strategies and not form.roll_list.data and len(address) <= _LONGEST_LINK
    if has_address and (is_drawn or request.method == "POST"):
        return redirect(address, 303)
    with job("lab") as work:
        run = results.simulated(strategies, plan, work)
    if "drawn" in request.args:
        # The player typed no seed, so the next press of the button is a new run too.
        form.seed.data = ""
    return _page(form, editor, run=run, query=query)


def _replay(form: RunForm, editor: Editor) -> ResponseReturnValue:
    from . import results

    strategies, plan = editor.strategies(), form.plan()
    with job("lab --dice") as work:
        text, reading = form.roll_list.data or "", chosen_reading(form.reading)
        return _page(form, editor, replay=results.replayed(strategies, plan, text, reading, work))


def _page(
    form: RunForm, editor: Editor, error: Refusal | None = None, editing: bool = False, **found: Any
) -> ResponseReturnValue:
    return render_template(
        "lab.html",
        form=form,
        editor=editor,
        error=error,
        editing=editing,
        at_fault=editor.line_at_fault(error),
        presets=files.presets(),
        line_spots=LINE_SPOTS,
        settings=settings,
        most_steps=MAX_STEPS,
        **found,
    ), status_of(error)
