"""The builder's questions about the line bet, the come bets and their odds."""

from wtforms import BooleanField, FormField, StringField

from ....strategy.amounts import MAX_ODDS, Amount
from ....strategy.builder.answers import MAX_COME_BETS, ODDS_MULTIPLES, ComeAnswer, LineAnswer
from ....strategy.builder.records import amount_text
from .amounts import as_typed
from .part import FormData, FormPart, menu
from .progression_part import ProgressionPart
from .timing_parts import StartPart

_MULTIPLES = {amount_text(multiple): multiple for multiple in ODDS_MULTIPLES}
_ODDS_LABELS = {text: f"{text} the bet" for text in _MULTIPLES} | {
    amount_text(MAX_ODDS): "Full odds"
}


class OddsPart(FormPart):
    size = menu("Odds", {"": "No odds", **_ODDS_LABELS, "fixed": "A fixed amount"})
    amount = StringField("Amount of odds")

    def answer(self) -> Amount | None:
        if self.size.data == "fixed":
            return self.read_amount(self.amount)
        return _MULTIPLES.get(self.size.data)

    @staticmethod
    def data_for(odds: Amount | None) -> FormData:
        if odds is None:
            return {}
        if odds.multiple:
            return {"size": amount_text(odds)}
        return {"size": "fixed", "amount": as_typed(odds)}


class LinePart(FormPart):
    spot = menu("Line bet", {"": "None", "pass": "Pass", "dont_pass": "Don't pass"})
    amount = StringField("Amount")
    odds = FormField(OddsPart)
    progression = FormField(ProgressionPart)

    def answer(self) -> LineAnswer | None:
        if not self.spot.data:
            return None
        amount = self.read_amount(self.amount)
        progression = self.progression.form.answer(amount, may_step_back=True)
        return LineAnswer(self.spot.data, amount, self.odds.form.answer(), progression)

    @staticmethod
    def data_for(line: LineAnswer) -> FormData:
        return {
            "spot": line.spot,
            "amount": as_typed(line.amount),
            "odds": OddsPart.data_for(line.odds),
            "progression": ProgressionPart.data_for(line.amount, line.progression),
        }


class ComePart(FormPart):
    spot = menu("Come bets", {"": "None", "come": "Come", "dont_come": "Don't come"})
    amount = StringField("Amount of each")
    count = menu(
        "How many at once",
        {str(count): f"Up to {count}" for count in range(1, MAX_COME_BETS)}
        | {str(MAX_COME_BETS): "One on every roll"},
        default="2",
    )
    odds = FormField(OddsPart)
    odds_work = BooleanField("The odds work on the come-out")
    start = FormField(StartPart)

    def answer(self) -> ComeAnswer | None:
        if not self.spot.data:
            return None
        odds = self.odds.form.answer()
        return ComeAnswer(
            self.spot.data,
            self.read_amount(self.amount),
            int(self.count.data),
            odds,
            odds_work_on_come_out=bool(odds and self.odds_work.data),
            start=self.start.form.answer(),
        )

    @staticmethod
    def data_for(come: ComeAnswer) -> FormData:
        return {
            "spot": come.spot,
            "amount": as_typed(come.amount),
            "count": str(come.at_once),
            "odds": OddsPart.data_for(come.odds),
            "odds_work": come.odds_work_on_come_out,
            "start": StartPart.data_for(come.start),
        }
