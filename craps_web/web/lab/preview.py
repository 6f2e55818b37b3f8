"""What the page says of each text box: its mistake, or its bets over a short hand."""

from contextlib import suppress
from typing import NamedTuple

from ...engine.dice import Roll
from ...engine.house import House
from ...engine.money import MAX_BANKROLL
from ...errors import Refusal
from ...lab.plan import Plan
from ...lab.session import Step, play_session
from ...strategy.lint import warnings
from ...strategy.model import Strategy, StrategyError
from ..hosting import jobs
from .editor import Editor
from .form import RunForm

#: Craps, a point, three hits, the point made, another point, a hit, seven-out, and a natural.
_FACES = "12 45 24 44 15 36 23 26 34 56"
_HAND = [Roll(*map(int, faces)) for faces in _FACES.split()]


class Box(NamedTuple):
    text: str
    strategy: Strategy | None = None
    mistake: Refusal | None = None
    warnings: tuple[str, ...] = ()
    hand: tuple[Step, ...] = ()
    #: Each of its mistakes, with the line at fault as it was typed.
    faults: tuple[tuple[str, str], ...] = ()

    @classmethod
    def refused(cls, text: str, mistake: Refusal) -> "Box":
        if not (isinstance(mistake, StrategyError) and mistake.strategy):
            return cls(text, mistake=mistake, faults=((str(mistake), ""),))
        lines = (mistake.strategy.sentence(one.line) for one in mistake.mistakes)
        faults = tuple(zip(str(mistake).split("\n"), lines, strict=True))
        return cls(text, mistake=mistake, faults=faults)


def boxes(editor: Editor, form: RunForm, error: Refusal | None) -> list[Box]:
    """`error` is the page's. A box that it is about holds that very error as its mistake."""
    plan = None
    fields = [form[name] for name in ("unit", *form.data_of(House()))]
    if all(not field.errors and field.validate(form) for field in fields):
        with suppress(Refusal):
            plan = Plan(form.house(), MAX_BANKROLL, len(_HAND), unit=form.unit.value)
    if not any(map(str.strip, editor.texts)):
        return [Box(text) for text in editor.texts]
    try:
        found = jobs.run(_boxes, editor, plan)
    except jobs.Stopped as stopped:
        return [
            Box.refused(text, stopped) if text.strip() and not error else Box(text)
            for text in editor.texts
        ]
    return [_told(box, error) if error else box for box in found]


def _told(box: Box, error: Refusal) -> Box:
    about = error.strategy if isinstance(error, StrategyError) else None
    if box.mistake:
        # The box's own list may be longer, as the page's was made without the table.
        own = box.mistake.strategy if isinstance(box.mistake, StrategyError) else None
        is_same = about == own if about else str(error) == str(box.mistake)
        return box._replace(mistake=error) if is_same else box
    return Box.refused(box.text, error) if about and about == box.strategy else box


def _boxes(editor: Editor, plan: Plan | None) -> list[Box]:
    return [_box(editor, number, plan) for number in range(len(editor.texts))]


def _box(editor: Editor, number: int, plan: Plan | None) -> Box:
    text = editor.texts[number]
    if not text.strip():
        return Box(text)
    try:
        if plan is None:
            strategy = editor.strategy(number)
            return Box(strategy.text, strategy)
        strategy = editor.strategy(number, plan.house, plan.unit)
        doubts = warnings(strategy, plan.house, plan.unit)
        hand = play_session(strategy, plan, _HAND).steps
        return Box(strategy.text, strategy, None, tuple(doubts), tuple(hand))
    except Refusal as mistake:
        return Box.refused(text, mistake)
