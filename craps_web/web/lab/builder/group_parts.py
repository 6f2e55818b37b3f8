"""The builder's questions about one group of numbers, and about one group of other bets."""

from wtforms import FormField, SelectChoice, SelectMultipleField, StringField

from ....coach.english import join_words
from ....engine.line import CRAPLESS_POINTS
from ....engine.placing import GROUPS
from ....engine.spots import SPOTS
from ....strategy.builder.answers import OTHER_SPOTS, BetGroup
from .amounts import as_typed
from .part import FormData, FormPart, menu
from .progression_part import ProgressionPart
from .steps_part import StepsPart
from .timing_parts import TimingPart


class NumbersPart(FormPart):
    kind = menu(
        "Bet",
        {"place": "Place the numbers I pick"}
        | {group: f"{group.capitalize()}: {join_words(GROUPS[group], 'and')}" for group in GROUPS}
        | {"buy": "Buy the numbers I pick", "lay": "Lay the numbers I pick"},
    )
    numbers = SelectMultipleField(
        "Which ones", choices=[SelectChoice(str(n), str(n)) for n in sorted(CRAPLESS_POINTS)]
    )
    amount = StringField("Amount")
    steps = FormField(StepsPart)
    progression = FormField(ProgressionPart)
    timing = FormField(TimingPart)

    def answer(self) -> BetGroup | None:
        kind = self.kind.data
        group = kind if kind in GROUPS else ""
        numbers = GROUPS[group] if group else sorted(set(map(int, self.numbers.data or ())))
        if not (numbers or (self.amount.data or "").strip() or self.steps.form.used_rows):
            return None
        spots = tuple(f"{'place' if group else kind}:{number}" for number in numbers)
        if not (spots and SPOTS.keys() >= set(spots)):
            cause = "Only 4, 5, 6, 8, 9 and 10 can be laid." if spots else "Pick a number."
            self.refuse(self.numbers, cause)
            spots = ()
        amount = self.read_amount(self.amount, group)
        bets = BetGroup(spots, amount, group, self.timing.form.answer(spots, are_numbers=True))
        if kind == "lay":
            return bets._replace(progression=self.progression.form.answer(amount))
        return bets._replace(steps=self.steps.form.answer(spots, group))

    @staticmethod
    def data_for(bets: BetGroup) -> FormData:
        return _shared_data(bets) | {
            "kind": bets.group or SPOTS[bets.spots[0]].family,
            "numbers": [] if bets.group else [str(SPOTS[spot].number) for spot in bets.spots],
            "steps": StepsPart.data_for(bets.steps),
        }


class OtherBetsPart(FormPart):
    spots = SelectMultipleField(
        "Bets", choices=[SelectChoice(spot, SPOTS[spot].label) for spot in OTHER_SPOTS]
    )
    amount = StringField("Amount on each")
    progression = FormField(ProgressionPart)
    timing = FormField(TimingPart)

    def answer(self) -> BetGroup | None:
        spots = tuple(spot for spot in OTHER_SPOTS if spot in (self.spots.data or ()))
        if not (spots or (self.amount.data or "").strip()):
            return None
        if not spots:
            self.refuse(self.spots, "Pick a bet.")
        amount = self.read_amount(self.amount)
        timing, progression = self.timing.form.answer(spots), self.progression.form.answer(amount)
        return BetGroup(spots, amount, timing=timing, progression=progression)

    @staticmethod
    def data_for(bets: BetGroup) -> FormData:
        return _shared_data(bets) | {"spots": list(bets.spots)}


def _shared_data(bets: BetGroup) -> FormData:
    return {
        "amount": as_typed(bets.amount),
        "progression": ProgressionPart.data_for(bets.amount, bets.progression),
        "timing": TimingPart.data_for(bets.timing),
    }
