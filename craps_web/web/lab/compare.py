"""The page /lab/compare, where a player compares strategies or replays a list of rolls."""

from itertools import islice
from typing import Any

from flask import (
    current_app,
    redirect,
    render_template,
    request,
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
from ..downloads import download
from ..fields import clear_generated_seed
from ..hosting import jobs
from ..refusals import status_of
from ..session.game_cookie import game_if_readable, load_game
from ..session.own_game import game_fields
from ..session.saved_game import as_entry
from .builder import page as builder
from .editor import StrategyEditor
from .form import MAX_REPLAY, MAX_STEPS, OWN_RULES, RunForm
from .preview import strategy_boxes
from .sharing import as_file, link_to

#: These are the page's example, and the rivals in a replay.
_DEFAULT_PRESETS = ["iron-cross", "martingale", "pass"]
#: The actions that start a run. Every other action edits the form.
_RUN_VERBS = ("run", "replay", "simulate")
_MAX_SEARCH_LENGTH = 100


def page() -> ResponseReturnValue:
    """Show the form, and run the strategies in the query if there are any.

    A strategy that is given as `edit` is only put in a text box.
    """
    form = RunForm.read(request.args)
    editor = StrategyEditor.read(request.args)
    try:
        for token in request.args.getlist("strategy"):
            editor.add(files.from_link(token))
        if token_to_edit := request.args.get("edit"):
            editor.add(files.from_link(token_to_edit))
            return _page(form, editor, editing=True)
        editor.current_box = None
        if editor.presets or any(editor.texts):
            form.check()
            return _run(form, editor, request.args)
        if form.sevens.data or form.of_rolls.data:
            form.check()
    except Refusal as error:
        return _page(form, editor, error)
    return _page(form, editor)


def submit() -> ResponseReturnValue:
    """Handle the lab's form. Its button sends `do`, which is a verb and maybe a target."""
    form = RunForm.read(request.form)
    editor = StrategyEditor.read(request.form)
    verb, _, target = request.form.get("do", "run").partition(" ")
    try:
        if verb not in _RUN_VERBS:
            # Validating copies an uploaded list of rolls into its field, so that it is not lost.
            form.roll_list.validate(form)
        if upload := request.files.get("strategy_file"):
            editor.load(upload)
        elif verb == "load":
            raise StrategyError("Choose a strategy file first, then select Load.")
        if verb not in _RUN_VERBS:
            return _edit(form, editor, verb, target)
        editor.current_box = None
        form.check()
        if verb == "replay" or (verb == "run" and _should_replay_list(form)):
            return _replay(form, editor)
        return _run(form, editor, request.form)
    except Refusal as error:
        return _page(form, editor, error, editing=verb not in _RUN_VERBS)


def _should_replay_list(form: RunForm) -> bool:
    """Return whether Run should play the form's list of rolls rather than random dice.

    A run on random dice sets the list aside, by putting the list's digest in the form. The list
    stays aside until it is changed, or is played again with its own button.
    """
    set_aside_digest = request.form.get("aside_digest")
    return bool((form.roll_list.data or "").strip()) and set_aside_digest != form.roll_list.digest


def own_game() -> ResponseReturnValue:
    """Replay the rolls of the player's current game with other strategies."""
    return replay_entry(as_entry(load_game()))


def replay_entry(entry: Entry) -> ResponseReturnValue:
    """Show how other strategies would have done at this entry's table and on its rolls."""
    followed = entry.strategy
    money = entry.money
    form = RunForm(
        data=RunForm.form_data(entry.house),
        unit=str(followed.unit // DOLLAR) if followed and followed.unit else None,
        roll_list="\n".join(islice(entry.roll_lines(), MAX_REPLAY + 2)),
    )
    if money:
        form.bankroll.data = str(max(money.bankroll, entry.house.minimum) // DOLLAR)
    others = [slug for slug in _DEFAULT_PRESETS if _is_alternative(preset(slug).strategy, entry)]
    # The player's own result is comparable only if it was won on exactly these rolls.
    is_comparable = money and not entry.part and entry.original_rolls is None
    editor = StrategyEditor(
        others, [jobs.run(files.for_editing, followed.text) if followed else ""]
    )
    return _validate_and_replay(
        form, editor, own_result=money.net if money and is_comparable else None
    )


def _is_alternative(strategy: Strategy, entry: Entry) -> bool:
    """Return whether the strategy fits the game's table and is not the one that was followed."""
    try:
        player_for(strategy, entry.house, entry.strategy.unit if entry.strategy else None)
    except StrategyError:
        return False
    return not entry.strategy or entry.strategy.name != strategy.name


def scored_list() -> ResponseReturnValue:
    """Replay the list of rolls that the scorer's form sends, with the default strategies."""
    submitted = {
        "roll_list": request.form.get("rolls", ""),
        "crapless": request.form.get("crapless", ""),
    }
    return _validate_and_replay(
        RunForm(MultiDict(submitted)), StrategyEditor(list(_DEFAULT_PRESETS), [""])
    )


def _validate_and_replay(
    form: RunForm, editor: StrategyEditor, **context: Any
) -> ResponseReturnValue:
    try:
        form.check()
        return _replay(form, editor, **context)
    except Refusal as error:
        return _page(form, editor, error)


def _edit(form: RunForm, editor: StrategyEditor, verb: str, target: str) -> ResponseReturnValue:
    """Handle an action that does not start a run."""
    if verb == "build":
        return builder.opened(editor.texts[editor.select_box(target)])
    if verb == "build-from":
        return redirect(url_for(".build", preset=target, **form.changed_settings()), 303)
    if verb not in ("save", "share"):
        editor.edit(verb, target)
        return _page(form, editor, editing=True)
    strategy = editor.strategy(editor.select_box(target))
    if verb == "save":
        return as_file(strategy)
    link = link_to(strategy=files.to_link(files.to_text(strategy)))
    return _page(form, editor, editing=True, shared=link)


def _run(
    form: RunForm, editor: StrategyEditor, submitted: MultiDict[str, str]
) -> ResponseReturnValue:
    """Run the strategies on random dice. Return a download, a redirect or the results page."""
    from . import results

    strategies = editor.strategies()
    plan = form.plan_for(len(strategies))
    job_arguments = strategies, plan, form.pace.value, current_app.config["JOB_SECONDS"]
    kind = submitted.get("format", "")
    if kind in results.EXPORTS:
        _, media_type = results.EXPORTS[kind]
        text = jobs.run(results.exported, *job_arguments, kind, is_large=True)
        return download(text, f"craps-lab.{kind}", media_type)

    link_settings = form.changed_settings() | {"seed": str(plan.seed)}
    query: dict[str, Any] = editor.query() | link_settings
    link = link_to(**query)
    is_new_seed = form.seed.value is None
    # Redirect to a URL that repeats the run, unless the URL would be too long or would lose a
    # pasted list of rolls.
    fits_in_url = strategies and link and not form.roll_list.data
    if fits_in_url and (is_new_seed or request.method == "POST"):
        return redirect(url_for(".compare", **query, drawn=1 if is_new_seed else None), 303)
    run = jobs.run(results.simulated, *job_arguments, is_large=True)
    clear_generated_seed(form.seed)
    form.show_rolls_as_hours()
    return _page(form, editor, run=run, link=link, link_settings=link_settings)


def _replay(form: RunForm, editor: StrategyEditor, **context: Any) -> ResponseReturnValue:
    from . import results

    strategies = editor.strategies()
    plan = form.plan()
    dice = form.roll_list.read(MAX_REPLAY, "The command craps-web lab --dice can take more.")
    replay = jobs.run(results.replayed, strategies, plan, dice.rolls, dice.ledger.first_point)
    return _page(form, editor, replay=replay, **context)


def _page(
    form: RunForm,
    editor: StrategyEditor,
    error: Refusal | None = None,
    editing: bool = False,
    **context: Any,
) -> ResponseReturnValue:
    """Render the lab. An error about one text box is shown at that box, and not at the top."""
    text_boxes = strategy_boxes(editor, form, error)
    list_is_in_use = "replay" in context or _should_replay_list(form)
    return render_template(
        "lab/compare.html",
        hidden_fields=game_fields(game_if_readable()),
        form=form,
        editor=editor,
        boxes=text_boxes,
        error=None if any(box.mistake is error for box in text_boxes) else error,
        refusal=error,
        editing=editing,
        list_is_set_aside="run" in context or not list_is_in_use,
        search=request.form.get("find", "")[:_MAX_SEARCH_LENGTH],
        presets=presets(),
        example_presets=_DEFAULT_PRESETS,
        tables=TABLES,
        own_rules=OWN_RULES,
        language=model,
        settings=settings,
        max_steps=MAX_STEPS,
        **context,
    ), status_of(error)
