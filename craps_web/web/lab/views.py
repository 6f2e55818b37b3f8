"""The strategy lab at /lab."""

import io
import unicodedata
from itertools import islice
from typing import Any

from flask import (
    Blueprint,
    Response,
    current_app,
    redirect,
    render_template,
    request,
    send_file,
    url_for,
)
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from ... import settings
from ...engine.money import DOLLAR
from ...errors import Refusal
from ...game.table_presets import PRESETS as TABLES
from ...logbook.entry import Entry
from ...strategy import files, model
from ...strategy.model import Strategy, StrategyError
from ...strategy.player import player_for
from ...strategy.presets import preset, presets
from ..fields import forget_drawn
from ..hosting import jobs
from ..refusals import status_of
from ..rendering import download
from ..session.game_cookie import game_if_readable, load_game
from ..session.own_game import game_fields
from ..session.saved_game import as_entry
from . import filters, planner
from .editor import Editor
from .form import MAX_REPLAY, MAX_STEPS, OWN_RULES, PlanForm, RunForm
from .menus import MENUS
from .preview import boxes

blueprint = Blueprint("lab", __name__)
blueprint.add_url_rule("/lab/plan", "plan", planner.page)
blueprint.add_url_rule("/lab/plan/card", "card", planner.card)
filters.add_to(blueprint)

_FIRST_PRESETS = ["iron-cross", "martingale", "pass"]
_RUNS = ("run", "replay", "simulate")
#: Gunicorn refuses a longer address.
_LONGEST_LINK = 4_000
_LONGEST_SEARCH = 100


@blueprint.get("/lab")
def page() -> ResponseReturnValue:
    form, editor = RunForm.read(request.args), Editor.read(request.args)
    try:
        for token in request.args.getlist("strategy"):
            editor.add(files.from_link(token))
        editor.current = None
        if editor.presets or any(editor.texts):
            form.check()
            return _run(form, editor, request.args)
        if form.sevens.data or form.of_rolls.data:
            form.check()
    except Refusal as error:
        return _page(form, editor, error)
    editor.presets = _FIRST_PRESETS
    return _page(form, editor, plan_form=PlanForm.read(request.args))


@blueprint.post("/lab")
def submit() -> ResponseReturnValue:
    form, editor = RunForm.read(request.form), Editor.read(request.form)
    verb, _, target = request.form.get("do", "run").partition(" ")
    try:
        if verb not in _RUNS:
            # So that a list that was chosen as a file comes back in the form.
            form.roll_list.validate(form)
        if upload := request.files.get("strategy_file"):
            editor.load(upload)
        elif verb == "load":
            raise StrategyError("Choose a strategy's file first, then press Load.")
        if verb not in _RUNS:
            return _edit(form, editor, verb, target)
        editor.current = None
        form.check()
        if verb == "replay" or (verb == "run" and _list_is_in_play(form)):
            return _replay(form, editor)
        return _run(form, editor, request.form)
    except Refusal as error:
        return _page(form, editor, error, editing=verb not in _RUNS)


def _list_is_in_play(form: RunForm) -> bool:
    """A run on any dice sets the list aside, until it is changed or played again."""
    aside = request.form.get("aside_digest")
    return bool((form.roll_list.data or "").strip()) and aside != form.roll_list.digest


@blueprint.get("/lab/game")
def own_game() -> ResponseReturnValue:
    return what_if(as_entry(load_game()))


def what_if(entry: Entry) -> ResponseReturnValue:
    """What if the player had played something else, at this table and on these rolls?"""
    plan, money = entry.strategy, entry.money
    form = RunForm(
        data=RunForm.data_of(entry.house),
        unit=plan and plan.unit and str(plan.unit // DOLLAR),
        roll_list="\n".join(islice(entry.roll_lines(), MAX_REPLAY + 2)),
    )
    if money:
        form.bankroll.data = str(max(money.bankroll, entry.house.minimum) // DOLLAR)
    others = [slug for slug in _FIRST_PRESETS if _is_another(preset(slug).strategy, entry)]
    # Money that was won on earlier rolls, or on others than these, is no measure.
    is_fair = money and not entry.part and entry.filed_rolls is None
    editor = Editor(others, [plan.text if plan else ""])
    return _replay_at_once(form, editor, own_result=money.net if money and is_fair else None)


def _is_another(strategy: Strategy, entry: Entry) -> bool:
    """Whether the game could have followed it, and did not."""
    try:
        player_for(strategy, entry.house, entry.strategy.unit if entry.strategy else None)
    except StrategyError:
        return False
    return not entry.strategy or entry.strategy.name != strategy.name


@blueprint.post("/lab/list")
def scored_list() -> ResponseReturnValue:
    """The scorer's form, whose list and answers come along."""
    given = {
        "roll_list": request.form.get("rolls", ""),
        "crapless": request.form.get("crapless", ""),
    }
    return _replay_at_once(RunForm(MultiDict(given)), Editor(list(_FIRST_PRESETS), [""]))


def _replay_at_once(form: RunForm, editor: Editor, **found: Any) -> ResponseReturnValue:
    try:
        form.check()
        return _replay(form, editor, **found)
    except Refusal as error:
        return _page(form, editor, error)


def _edit(form: RunForm, editor: Editor, verb: str, target: str) -> ResponseReturnValue:
    if verb not in ("save", "share"):
        editor.edit(verb, target, request.form)
        return _page(form, editor, editing=True)
    strategy = editor.strategy(editor.choose(target))
    if verb == "save":
        return _as_file(strategy)
    link = _link(strategy=files.to_link(files.to_text(strategy)))
    return _page(form, editor, editing=True, shared=link)


def _as_file(strategy: Strategy) -> Response:
    # Letters, their marks and digits, of any script.
    kept = "".join(
        char if unicodedata.category(char)[0] in "LMN" else " " for char in strategy.name
    )
    name = "-".join(["craps", *(kept.split() or ["strategy"])])
    file = io.BytesIO(files.to_text(strategy).encode())
    return send_file(file, "text/plain", as_attachment=True, download_name=f"{name}.txt")


def _link(**query: Any) -> str | None:
    link = url_for(".page", **query, _external=True)
    return link if len(f"{link}&format=json") < _LONGEST_LINK else None


def _run(form: RunForm, editor: Editor, given: MultiDict[str, str]) -> ResponseReturnValue:
    from . import results

    strategies, plan = editor.strategies(), form.plan()
    asked = strategies, plan, form.pace.value, current_app.config["JOB_SECONDS"]
    if (kind := given.get("format", "")) in results.EXPORTS:
        text = jobs.run(results.exported, *asked, kind, is_large=True)
        return download(text, f"craps-lab.{kind}", results.EXPORTS[kind][1])

    settled = form.query(plan.seed)
    query: dict[str, Any] = editor.query() | settled
    link, is_drawn = _link(**query), form.seed.value is None
    # An address would lose a pasted list, and no run is sent to one that a server may refuse.
    if strategies and link and not form.roll_list.data and (is_drawn or request.method == "POST"):
        return redirect(url_for(".page", **query, drawn=1 if is_drawn else None), 303)
    run = jobs.run(results.simulated, *asked, is_large=True)
    forget_drawn(form.seed)
    form.show_rolls_as_hours()
    return _page(form, editor, run=run, link=link, settled=settled)


def _replay(form: RunForm, editor: Editor, **found: Any) -> ResponseReturnValue:
    from . import results

    strategies, plan = editor.strategies(), form.plan()
    dice = form.roll_list.read(MAX_REPLAY, "craps-web lab --dice takes more.")
    replay = jobs.run(results.replayed, strategies, plan, dice.rolls, dice.ledger.first_point)
    return _page(form, editor, replay=replay, **found)


def _page(
    form: RunForm, editor: Editor, error: Refusal | None = None, editing: bool = False, **found: Any
) -> ResponseReturnValue:
    shown = boxes(editor, form, error)
    return render_template(
        "lab.html",
        stamp=game_fields(game_if_readable()),
        form=form,
        editor=editor,
        boxes=shown,
        error=None if any(box.mistake is error for box in shown) else error,
        refusal=error,
        editing=editing,
        is_aside="run" in found or not ("replay" in found or _list_is_in_play(form)),
        sought=request.form.get("find", "")[:_LONGEST_SEARCH],
        presets=presets(),
        tables=TABLES,
        own_rules=OWN_RULES,
        menus=MENUS,
        language=model,
        settings=settings,
        most_steps=MAX_STEPS,
        **found,
    ), status_of(error)
