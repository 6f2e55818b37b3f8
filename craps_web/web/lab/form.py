"""The settings of a run, and the link that repeats it."""

from fractions import Fraction
from typing import Any

from werkzeug.datastructures import MultiDict
from wtforms.validators import StopValidation

from ... import settings
from ...lab.plan import Plan
from ..fields import HouseForm, Typed, count_field, money_field, seed_field
from ..play.new_game import PRESETS as TABLES
from ..roll_list import RollList

MAX_STEPS = 100_000_000
MAX_REPLAY = settings.SESSION_ROLLS.most_on_page
OWN_RULES = "own"

_RULES = {key: HouseForm.data_of(preset.table.house) for key, preset in TABLES.items()}


class RunForm(HouseForm):
    bankroll = money_field("Money you bring", settings.SESSION_BANKROLL)
    hours = Typed("Hours at the table", settings.read_hours, True, default=str(settings.HOURS))
    unit = money_field("One unit", settings.UNIT, "10, or the minimum")
    win_goal = money_field("Leave when up by", settings.WIN_GOAL, "never")
    loss_limit = money_field("Leave when down by", settings.LOSS_LIMIT, "never")
    pace = count_field("Rolls an hour", settings.ROLLS_AN_HOUR)
    rolls = Typed(
        "Rolls a session", settings.SESSION_ROLLS.from_page, True, description="from the hours"
    )
    sessions = count_field("Sessions to sample", settings.SESSIONS)
    seed = seed_field()
    roll_list = RollList(
        f"Your rolls, up to {MAX_REPLAY:,}, in any form that the scorer reads",
        description="2,4  1,1  3,4",
    )

    @classmethod
    def read(cls, given: MultiDict[str, str]) -> "RunForm":
        """A newly chosen table fills in the house rules, apart from those changed along with it."""
        chosen, was = given.get("table", ""), given.get("table_was")
        data = MultiDict(given)
        if chosen in _RULES and chosen != was:
            for rule, value in _RULES[chosen].items():
                shown = _as_sent(_RULES[was][rule]) if was in _RULES else None
                if was == OWN_RULES or given.get(rule, shown) == shown:
                    data[rule] = _as_sent(value)
        return cls(data)

    @property
    def table(self) -> str:
        """The table of /new that has these house rules, if there is one."""
        for key, rules in _RULES.items():
            if all(self[rule].data == value for rule, value in rules.items()):
                return key
        return OWN_RULES

    def validate_hours(self, field: Typed) -> None:
        if (self.rolls.data or "").strip() or not self.pace.validate(self):
            return
        most = settings.SESSION_ROLLS.most_on_page
        if not 1 <= round((field.value or 0) * self.pace.value) <= most:
            hours = most / self.pace.value
            raise StopValidation(f"A session has 1 to {most:,} rolls, or up to {hours:,g} hours.")

    def plan(self) -> Plan:
        """Without a seed, one is drawn."""
        seed = settings.fresh_seed() if self.seed.value is None else self.seed.value
        rolls = self.rolls.value or round(self.hours.value * self.pace.value)
        names = ("bankroll", "sessions", "win_goal", "loss_limit", "unit")
        values = {name: self[name].value for name in names}
        return Plan(self.house(), rolls=rolls, seed=seed, **values)

    def show_rolls_as_hours(self) -> None:
        """Typed rolls overrule the hours, and left in their field would overrule the next too."""
        if rolls := self.rolls.value:
            hours = round(Fraction(rolls, self.pace.value), 2)
            is_same = round(hours * self.pace.value) == rolls
            self.hours.data = f"{float(hours):g}" if is_same else ""
            self.rolls.data = "" if is_same else self.rolls.data

    def query(self, seed: int) -> dict[str, str]:
        """The settings that are not the defaults."""
        return {
            field.name: _as_sent(field.data)
            for field in self
            if field.data and field.data != field.default
            if field.name != "roll_list"
        } | {"seed": str(seed)}


def _as_sent(value: Any) -> str:
    return "yes" if value is True else value or ""
