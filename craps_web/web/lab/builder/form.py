"""The builder's whole form, and the strategy that it describes."""

from contextlib import suppress
from typing import Any, NamedTuple, Self

from wtforms import Field, FieldList, FormField, HiddenField, StringField

from .... import settings
from ....engine.house import House
from ....engine.placing import PLACED_SPOTS
from ....engine.spots import SPOTS
from ....errors import Refusal
from ....strategy.builder.answers import MAX_GROUPS, Answers, BetGroup, LineAnswer
from ....strategy.builder.describing import BetInWords, describe
from ....strategy.builder.worked import WorkedLadder, streak_stakes, worked_ladders
from ....strategy.builder.writing import text_of
from ....strategy.lint import warnings
from ....strategy.model import MAX_ABOUT, MAX_NAME, Strategy
from ....strategy.reading import parse
from ...fields import money_field
from .group_parts import NumbersPart, OtherBetsPart
from .line_parts import ComePart, LinePart
from .part import FormPart
from .steps_part import ORDINALS


class Built(NamedTuple):
    """What the form says so far."""

    #: The worked examples of each part that is complete, by the part's name, such as "numbers-0".
    ladders: dict[str, list[WorkedLadder]]
    streaks: dict[str, list[int]]
    #: This is None if the form has no bet or has a wrong field, or if there is a `mistake`.
    strategy: Strategy | None = None
    description: tuple[BetInWords, ...] = ()
    warnings: tuple[str, ...] = ()
    #: A fault of the strategy as a whole.
    mistake: Refusal | None = None


class BuilderForm(FormPart):
    line = FormField(LinePart, "Line bet")
    come = FormField(ComePart, "Come bets")
    numbers = FieldList(FormField(NumbersPart), "Numbers", min_entries=1, max_entries=MAX_GROUPS)
    others = FieldList(
        FormField(OtherBetsPart), "Other bets", min_entries=1, max_entries=MAX_GROUPS
    )
    title = StringField("Name", description="My strategy")
    about = StringField("A note about it", description="optional")
    # These two are settings of a run, and no part of the strategy.
    win_goal = money_field("Leave when up by", settings.WIN_GOAL, "never")
    loss_limit = money_field("Lose no more than", settings.LOSS_LIMIT, "never")
    # If the form was opened from a text that it cannot say in full, these keep that text and its
    # lines that were left out. The comparison's page reads a field named "text" as a text box.
    text = HiddenField()
    left_out = HiddenField()

    @classmethod
    def showing(cls, answers: Answers) -> Self:
        data = {
            "title": answers.name,
            "about": answers.about,
            "line": LinePart.data_for(answers.line) if answers.line else {},
            "come": ComePart.data_for(answers.come) if answers.come else {},
            "numbers": [*map(NumbersPart.data_for, answers.numbers)],
            "others": [*map(OtherBetsPart.data_for, answers.others)],
        }
        return cls(data=data)

    def build(self) -> Built:
        """Read the form, and record an error at each wrong field."""
        built = Built({}, {})
        if not self.validate():
            return built
        answers = self._answers(built)
        if self.wrong_fields or not any([answers.line, answers.come, *answers.groups]):
            return built
        try:
            strategy = parse(text_of(answers))
            notes = warnings(strategy, _house_for(answers.groups))
        except Refusal as mistake:
            return built._replace(mistake=mistake)
        return built._replace(
            strategy=strategy, description=tuple(describe(answers)), warnings=tuple(notes)
        )

    def place_of(self, field: Field) -> str:
        """Return where a field is, such as "Numbers, group 2, 1st hit: Amount"."""
        part, *rest = field.name.split("-")
        if not rest:
            return str(field.label.text)
        names = [entry.name for entry in getattr(self[part], "entries", ())]
        group = f", group {names.index(f'{part}-{rest[0]}') + 1}" if len(names) > 1 else ""
        hit = f", {ORDINALS[int(rest[-2])]} hit" if "rows" in rest else ""
        return f"{self[part].label.text}{group}{hit}: {field.label.text}"

    def _answers(self, built: Built) -> Answers:
        """Return the answers, and add the worked examples to `built`."""
        line = self.line.form.answer()
        if line and not self.line.form.wrong_fields:
            _add_streak(built, self.line.name, line.spot, line)
        return Answers(
            name=self._read_heading(self.title, MAX_NAME),
            about=self._read_heading(self.about, MAX_ABOUT),
            line=line,
            come=self.come.form.answer(),
            numbers=self._groups(self.numbers, built),
            others=self._groups(self.others, built),
        )

    def _groups(self, entries: "FieldList[Any]", built: Built) -> tuple[BetGroup, ...]:
        groups: list[BetGroup] = []
        for entry in entries:
            if not (group := entry.form.answer()):
                continue
            # Steps apply to every earlier line for their spots that has none of its own.
            earlier = {spot for other in groups if not other.steps for spot in other.spots}
            if group.steps and (shared := [spot for spot in group.spots if spot in earlier]):
                self.refuse(
                    entry.form.kind,
                    f"{SPOTS[shared[0]].label} is in an earlier group too, which would also follow "
                    "these steps. Give that group steps of its own, even if they only collect.",
                )
            groups.append(group)
            if not entry.form.wrong_fields:
                _add_streak(built, entry.name, group.spots[0], group)
                _add_ladders(built, entry.name, group)
        return tuple(groups)

    def _read_heading(self, field: StringField, max_length: int) -> str:
        text = " ".join((field.data or "").split())
        if len(text) > max_length:
            self.refuse(field, f"This can have at most {max_length} characters.")
        return text


def _add_streak(built: Built, name: str, spot: str, bet: LineAnswer | BetGroup) -> None:
    if bet.progression:
        built.streaks[name] = streak_stakes(spot, bet.amount, bet.progression, House())


def _add_ladders(built: Built, name: str, group: BetGroup) -> None:
    if group.spots[0] in PLACED_SPOTS:
        # The whole strategy's mistake is reported later.
        with suppress(Refusal):
            built.ladders[name] = worked_ladders(group, _house_for((group,)))


def _house_for(groups: tuple[BetGroup, ...]) -> House:
    """Return the usual table, or a crapless one if the groups bet on its extra numbers."""
    usual = House()
    offers_all = all(SPOTS[spot].offered_by(usual) for group in groups for spot in group.spots)
    return usual if offers_all else House(crapless=True)
