"""The builder's questions about what to do on each hit of a place or buy bet."""

from wtforms import FieldList, FormField, StringField

from ....coach.english import ordinal
from ....strategy.amounts import NOTHING
from ....strategy.builder.answers import MAX_HIT_STEPS
from ....strategy.ladder import COLLECT, Step, StepKind
from ....strategy.steps import HitSteps
from .amounts import as_typed
from .part import FormData, FormPart, menu

ORDINALS = [ordinal(number) for number in range(1, MAX_HIT_STEPS + 1)]
_REPEAT_LAST = "last"


class StepPart(FormPart):
    kind = menu(
        "What to do",
        {
            "": "—",
            StepKind.COLLECT: "Collect",
            StepKind.PRESS: "Press by…",
            StepKind.HALF_PRESS: "Half press",
            StepKind.FULL_PRESS: "Full press",
            StepKind.POWER_PRESS: "Power press",
            StepKind.GO_TO: "Go up or down to…",
            StepKind.DOWN: "Take it down",
        },
    )
    amount = StringField("Amount")

    def answer(self, group: str) -> Step:
        kind = StepKind(self.kind.data or COLLECT.kind)
        has_amount = kind in (StepKind.PRESS, StepKind.GO_TO)
        return Step(kind, self.read_amount(self.amount, group) if has_amount else NOTHING)


class StepsPart(FormPart):
    rows = FieldList(FormField(StepPart), min_entries=MAX_HIT_STEPS, max_entries=MAX_HIT_STEPS)
    afterward = menu(
        "On later hits",
        {"": "Just collect", _REPEAT_LAST: "Keep doing the last step"}
        | {str(index): f"Repeat from the {nth} hit" for index, nth in enumerate(ORDINALS)},
    )
    counting = menu(
        "Count the hits", {"each": "For each number separately", "any": "For all of them together"}
    )

    @property
    def used_rows(self) -> int:
        """The number of rows up to the last one that has a step. A blank row before it collects."""
        return max((count for count, row in enumerate(self.rows, 1) if row.kind.data), default=0)

    def answer(self, spots: tuple[str, ...], group: str) -> HitSteps | None:
        rows = self.rows.entries[: self.used_rows]
        if not rows:
            return None
        steps = tuple(row.form.answer(group) for row in rows)
        for row, step in zip(rows[1:], steps, strict=False):
            if step.kind is StepKind.DOWN:
                self.refuse(row.kind, "The bet is down by now, so it has no more hits.")
        afterward = self.afterward.data
        repeat_from = len(steps) - 1 if afterward == _REPEAT_LAST else int(afterward or len(steps))
        if afterward and repeat_from >= len(steps):
            self.refuse(self.afterward, f"The {ORDINALS[repeat_from]} hit has no step to repeat.")
        is_shared = self.counting.data == "any"
        return HitSteps(is_shared, spots, group, steps[:repeat_from], steps[repeat_from:])

    @staticmethod
    def data_for(steps: HitSteps | None) -> FormData:
        if steps is None:
            return {}
        rows = [
            {"kind": step.kind, "amount": "" if step.amount == NOTHING else as_typed(step.amount)}
            for step in steps.first + steps.repeated
        ]
        afterward = {0: "", 1: _REPEAT_LAST}.get(len(steps.repeated), str(len(steps.first)))
        counting = "any" if steps.is_shared else "each"
        return {"rows": rows, "afterward": afterward, "counting": counting}
