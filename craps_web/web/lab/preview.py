"""What the page says of each text box: its mistake, or its bets over a short hand."""

from contextlib import suppress
from typing import NamedTuple

from ...engine.dice import Roll
from ...engine.house import House
from ...engine.money import MAX_BANKROLL
from ...errors import Refusal
from ...lab.plan import Plan
from ...lab.session import Step, play_session
from ...strategy.doubts import warnings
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

    @property
    def line_at_fault(self) -> str:
        line = self.mistake.line if isinstance(self.mistake, StrategyError) else None
        return "".join(self.text.splitlines()[line - 1 : line]).strip() if line else ""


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
            Box(text, mistake=stopped if text.strip() and not error else None)
            for text in editor.texts
        ]
    return [Box(box.text, mistake=error) if _is_about(error, box) else box for box in found]


def _is_about(error: Refusal | None, box: Box) -> bool:
    if box.mistake:
        return str(error) == str(box.mistake)
    return (
        bool(box.strategy) and isinstance(error, StrategyError) and error.strategy == box.strategy
    )


def _boxes(editor: Editor, plan: Plan | None) -> list[Box]:
    return [_box(editor, number, plan) for number in range(len(editor.texts))]


def _box(editor: Editor, number: int, plan: Plan | None) -> Box:
    text = editor.texts[number]
    if not text.strip():
        return Box(text)
    try:
        strategy = editor.strategy(number)
        if plan is None:
            return Box(strategy.text, strategy)
        doubts = warnings(strategy, plan.house, plan.unit)
        hand = play_session(strategy, plan, _HAND).steps
        return Box(strategy.text, strategy, None, tuple(doubts), tuple(hand))
    except Refusal as mistake:
        return Box(text, mistake=mistake)
