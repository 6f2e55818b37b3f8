"""The builder's questions about raising a bet after a win or a loss."""

from wtforms import BooleanField, StringField

from ....strategy.amounts import NOTHING, Amount
from ....strategy.builder.answers import Progression
from ....strategy.builder.progressions import Growth, growth_of, later_stakes
from .amounts import as_typed, read_amount, read_amounts
from .part import FormData, FormPart, menu

_OWN_LIST = "list"


class ProgressionPart(FormPart):
    after = menu(
        "After it wins or loses",
        {"": "Keep the same bet", "loss": "Raise it after a loss", "win": "Raise it after a win"},
    )
    growth = menu(
        "How",
        {
            Growth.DOUBLE: "Double it each time",
            Growth.ADD: "Add the first bet each time",
            _OWN_LIST: "Follow my list",
        },
    )
    largest = StringField("Largest bet")
    later = StringField("The 2nd bet, the 3rd and so on", description="50, 100, 200")
    steps_back = menu(
        "When the streak ends",
        {"0": "Back to the first bet", "1": "Back one step", "2": "Back two steps"},
    )
    starts_again = BooleanField("After the last bet, start again from the first")

    def answer(self, first: Amount, may_step_back: bool = False) -> Progression | None:
        """`first` is NOTHING if the first bet has an error."""
        if not self.after.data or first == NOTHING:
            return None

        def grown_to(text: str) -> tuple[Amount, ...]:
            return later_stakes(first, Growth(self.growth.data), read_amount(text))

        later: tuple[Amount, ...]
        if self.growth.data == _OWN_LIST:
            later = self.read(self.later, read_amounts, ())
        else:
            later = self.read(self.largest, grown_to, ())
        steps_back = int(self.steps_back.data) if may_step_back else 0
        starts_again = self.starts_again.data and not steps_back
        return Progression(self.after.data == "win", later, starts_again, steps_back)

    @staticmethod
    def data_for(first: Amount, progression: Progression | None) -> FormData:
        if progression is None:
            return {}
        later = progression.later_stakes
        growth = growth_of(first, later)
        return {
            "after": "win" if progression.is_after_win else "loss",
            "growth": growth or _OWN_LIST,
            "largest": as_typed(later[-1]) if growth else "",
            "later": "" if growth else as_typed(*later),
            "steps_back": str(progression.steps_back),
            "starts_again": progression.starts_again,
        }
