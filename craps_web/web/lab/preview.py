"""Checks each text box of the lab, and finds its mistakes or its bets over a few sample rolls."""

from contextlib import suppress
from typing import NamedTuple

from ...engine.dice import Roll
from ...engine.house import House
from ...engine.money import MAX_BANKROLL
from ...errors import Refusal
from ...lab.plan import Plan
from ...lab.session import SessionStep, play_session
from ...strategy.lint import warnings
from ...strategy.model import Strategy, StrategyError
from ..hosting import jobs
from ..hosting.waiting import JobStopped
from .editor import StrategyEditor
from .form import RunForm

#: The sample rolls: craps, a point, three hits, the point made, another point, a hit, a seven-out
#: and a natural.
_FACES = "12 45 24 44 15 36 23 26 34 56"
_SAMPLE_ROLLS = [Roll(*map(int, faces)) for faces in _FACES.split()]


class StrategyBox(NamedTuple):
    """What the page shows for one text box."""

    text: str
    strategy: Strategy | None = None
    mistake: Refusal | None = None
    warnings: tuple[str, ...] = ()
    sample_steps: tuple[SessionStep, ...] = ()
    #: The message of each mistake, with the line that it is about, as typed.
    error_lines: tuple[tuple[str, str], ...] = ()

    @classmethod
    def refused(cls, text: str, mistake: Refusal) -> "StrategyBox":
        if not (isinstance(mistake, StrategyError) and mistake.strategy):
            return cls(text, mistake=mistake, error_lines=((str(mistake), ""),))
        lines = (mistake.strategy.sentence(problem.line) for problem in mistake.mistakes)
        error_lines = tuple(zip(str(mistake).split("\n"), lines, strict=True))
        return cls(text, mistake=mistake, error_lines=error_lines)


def strategy_boxes(
    editor: StrategyEditor, form: RunForm, error: Refusal | None
) -> list[StrategyBox]:
    """Return what to show for each text box.

    `error` is the error of the whole request, if any. If it is about one of the boxes, that box's
    `mistake` is the same object, so that the page can show it there and only there.
    """
    # The strategies are checked against the table only if the unit and house rules are valid.
    plan = None
    fields = [form[name] for name in ("unit", *form.form_data(House()))]
    if all(not field.errors and field.validate(form) for field in fields):
        with suppress(Refusal):
            plan = Plan(form.house(), MAX_BANKROLL, len(_SAMPLE_ROLLS), unit=form.unit.value)
    if not any(map(str.strip, editor.texts)):
        return [StrategyBox(text) for text in editor.texts]
    try:
        boxes = jobs.run(_check_boxes, editor, plan)
    except JobStopped as stopped:
        return [
            StrategyBox.refused(text, stopped) if text.strip() and not error else StrategyBox(text)
            for text in editor.texts
        ]
    return [_with_page_error(box, error) if error else box for box in boxes]


def _with_page_error(box: StrategyBox, error: Refusal) -> StrategyBox:
    """Return the box with the request's error as its mistake, if the error is about this box."""
    blamed = error.strategy if isinstance(error, StrategyError) else None
    if not box.mistake:
        is_about_box = blamed is not None and blamed == box.strategy
        return StrategyBox.refused(box.text, error) if is_about_box else box
    if blamed:
        is_about_box = isinstance(box.mistake, StrategyError) and blamed == box.mistake.strategy
    else:
        is_about_box = error.args == box.mistake.args
    # The box keeps its own `error_lines`. They may be more, as they were checked against the table.
    return box._replace(mistake=error) if is_about_box else box


def _check_boxes(editor: StrategyEditor, plan: Plan | None) -> list[StrategyBox]:
    return [_check_box(editor, number, plan) for number in range(len(editor.texts))]


def _check_box(editor: StrategyEditor, number: int, plan: Plan | None) -> StrategyBox:
    text = editor.texts[number]
    if not text.strip():
        return StrategyBox(text)
    try:
        if plan is None:
            strategy = editor.strategy(number)
            return StrategyBox(strategy.text, strategy)
        strategy = editor.strategy(number, plan.house, plan.unit)
        notes = warnings(strategy, plan.house, plan.unit)
        sample_steps = play_session(strategy, plan, _SAMPLE_ROLLS).steps
        return StrategyBox(strategy.text, strategy, None, tuple(notes), tuple(sample_steps))
    except Refusal as mistake:
        return StrategyBox.refused(text, mistake)
