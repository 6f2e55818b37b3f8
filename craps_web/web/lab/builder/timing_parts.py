"""The builder's questions about when a group of bets is on the table."""

from collections.abc import Sequence

from wtforms import BooleanField, FormField, StringField

from ....engine.spots import SPOTS
from ....strategy.builder.answers import Moment, ShooterCount, Timing
from ....strategy.builder.records import PointTest
from .part import FormData, FormPart, menu

_COUNTED: dict[str, str] = {
    ShooterCount.HITS: "hits",
    ShooterCount.ROLLS: "rolls",
    ShooterCount.POINTS: "points made",
}


class StartPart(FormPart):
    measure = menu(
        "For each shooter, start",
        {"": "At once"} | {measure: f"After some {words}" for measure, words in _COUNTED.items()},
    )
    count = StringField("How many")

    def answer(self) -> Moment | None:
        if not self.measure.data:
            return None
        return Moment(self.read_count(self.count), ShooterCount(self.measure.data))

    @staticmethod
    def data_for(start: Moment | None) -> FormData:
        return {"measure": start.measure, "count": str(start.after)} if start else {}


class TimingPart(FormPart):
    point = menu(
        "Have them up",
        {
            "": "All the time",
            PointTest.ON: "Only while a point is on",
            PointTest.OFF: "Only on the come-out",
        },
    )
    skips_the_point = BooleanField("Leave out the number that is the point")
    works_on_come_out = BooleanField("Working on the come-out")
    start = FormField(StartPart)
    ending = menu(
        "For each shooter, stop",
        {
            "": "Never: leave them up",
            "down": "Take them down after…",
            "off": "Turn them off after…",
        },
    )
    end_count = StringField("How many")
    end_measure = menu("Counting", _COUNTED)

    def answer(self, spots: Sequence[str], are_numbers: bool = False) -> Timing:
        end = None
        if self.ending.data:
            end = Moment(self.read_count(self.end_count), ShooterCount(self.end_measure.data))
        timing = Timing(
            point=PointTest(self.point.data) if self.point.data else None,
            skips_the_point=are_numbers and self.skips_the_point.data,
            works_on_come_out=self.works_on_come_out.data,
            start=self.start.form.answer(),
            end=end,
            goes_off=self.ending.data == "off",
        )
        self._check(timing, spots)
        return timing

    def _check(self, timing: Timing, spots: Sequence[str]) -> None:
        always_working = [SPOTS[spot].label for spot in spots if not SPOTS[spot].can_be_called]
        if always_working and timing.goes_off:
            self.refuse(self.ending, f"{always_working[0]} cannot be off. Take it down instead.")
        if always_working and timing.works_on_come_out:
            self.refuse(
                self.works_on_come_out,
                f"{always_working[0]} always works. Clear this box, or give it a group of its own.",
            )
        elif timing.works_on_come_out and timing.point is PointTest.ON:
            self.refuse(
                self.works_on_come_out,
                "Bets that are up only while a point is on cannot work on the come-out.",
            )
        start, end = timing.start, timing.end
        if start and end and start.measure is end.measure and end.after <= start.after:
            self.refuse(self.end_count, f"The bets start after {start.after}, so choose more.")

    @staticmethod
    def data_for(timing: Timing) -> FormData:
        data: FormData = {
            "point": timing.point or "",
            "skips_the_point": timing.skips_the_point,
            "works_on_come_out": timing.works_on_come_out,
            "start": StartPart.data_for(timing.start),
        }
        if timing.end:
            data["ending"] = "off" if timing.goes_off else "down"
            data |= {"end_count": str(timing.end.after), "end_measure": timing.end.measure}
        return data
