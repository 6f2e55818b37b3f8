"""The forms for the settings of a lab run and of a plan."""

from dataclasses import replace
from fractions import Fraction
from typing import Any, Self

from werkzeug.datastructures import MultiDict
from wtforms.validators import StopValidation

from ... import settings
from ...engine.dice import FAIR
from ...engine.house import CASINO_RULES
from ...engine.money import dollars, round_down
from ...game.table_presets import PRESETS as TABLES
from ...lab.break_even import BreakEvenRow, main_bets
from ...lab.plan import Plan
from ...scoring.sevens import Sevens
from ..fields import HouseForm, ParsedField, count_field, money_field, seed_field
from ..roll_list import RollList

#: The page's limit on sessions × rolls, over all strategies.
MAX_STEPS = 100_000_000
#: The most rolls of a pasted list that the page replays.
MAX_REPLAY = 10_000
#: The value of the table menu when the rules match none of the preset tables.
OWN_RULES = "own"

_RULES_OF_TABLE = {key: HouseForm.form_data(preset.table.house) for key, preset in TABLES.items()}


class TripForm(HouseForm):
    """The fields that the lab and the planner share."""

    bankroll = money_field("Money you bring", settings.SESSION_BANKROLL)
    hours = ParsedField(
        "Hours at the table", settings.read_hours, True, default=str(settings.HOURS)
    )
    days = count_field("Days", settings.DAYS)
    win_goal = money_field("Leave when up by", settings.WIN_GOAL, "never")
    loss_limit = money_field("Lose no more than", settings.LOSS_LIMIT, "never")
    pace = count_field("Rolls an hour", settings.ROLLS_PER_HOUR)
    rolls_per_seven = ParsedField(
        "Rolls per seven", settings.read_rolls_per_seven, True, description="6 is fair"
    )
    # A player's own count of sevens. It arrives in a link from the scorer, and stays in hidden
    # fields.
    sevens = ParsedField("Your sevens", settings.read_tally, True)
    of_rolls = ParsedField("Your rolls", settings.read_tally, True)
    seed = seed_field()

    @classmethod
    def read(cls, submitted: MultiDict[str, str]) -> Self:
        """Build the form. A count of sevens fills in `rolls_per_seven`, unless that was given."""
        form = cls(submitted)
        if "rolls_per_seven" not in submitted and (own := form.own_sevens):
            form.rolls_per_seven.data = rolls_per_seven_text(own.rolls_per_seven)
        return form

    @property
    def own_sevens(self) -> Sevens | None:
        """The player's own count of sevens, or None if it is missing or invalid."""
        is_valid = self.sevens.validate(self) and self.of_rolls.validate(self, [_check_count])
        if is_valid and self.of_rolls.value:
            return Sevens(self.sevens.value, self.of_rolls.value)
        return None

    @property
    def is_biased(self) -> bool:
        field = self.rolls_per_seven
        return field.validate(self) and field.value not in (None, FAIR)

    def validate_of_rolls(self, field: ParsedField) -> None:
        _check_count(self, field)

    def validate_hours(self, field: ParsedField) -> None:
        if not (self.pace.validate(self) and self.days.validate(self)):
            return
        limit = settings.MAX_TRIP_ROLLS // self.days.value
        if not 1 <= round((field.value or 0) * self.pace.value) <= limit:
            span = "A session" if self.days.value == 1 else f"Each of {self.days.value} days"
            hours = 100 * limit // self.pace.value / 100
            raise StopValidation(f"{span} has 1 to {limit:,} rolls, or up to {hours:,g} hours.")

    def plan(self, **overrides: Any) -> Plan:
        """Return the plan of a validated form. If no seed was given, a random one is chosen."""
        values = {name: self[name].value for name in ("bankroll", "days", "win_goal", "loss_limit")}
        values["rolls"] = round((self.hours.value or 0) * self.pace.value)
        values["seed"] = settings.fresh_seed() if self.seed.value is None else self.seed.value
        values["rolls_per_seven"] = self.rolls_per_seven.value or FAIR
        return Plan(self.house(), **values | overrides)

    @property
    def own_interval(self) -> list[Fraction]:
        """The rolls per seven at each end of the player's own interval, if there is one."""
        own = self.own_sevens
        return [Fraction(rolls_per_seven_text(end)) for end in own.interval] if own else []

    def main_bets(self) -> list[BreakEvenRow]:
        """Return the break-even table for a validated form."""
        return main_bets(self.house(), self.rolls_per_seven.value or FAIR)


class PlanForm(TripForm):
    """The planner's form. Its house rules default to those of a live casino table."""

    bankroll = money_field("Your money", settings.SESSION_BANKROLL)
    minimum = money_field(
        "Table minimum", settings.TABLE_LIMIT._replace(default=CASINO_RULES.minimum)
    )
    hours = ParsedField("Hours a day", settings.read_hours, default="4")
    win_goal = money_field("You hope to win", settings.WIN_GOAL, "any amount")
    loss_limit = money_field("Most to lose in a day", settings.LOSS_LIMIT, "never")

    def __init__(self, submitted: MultiDict[str, str]) -> None:
        super().__init__(submitted, data=self.form_data(CASINO_RULES))
        # The lab's form is on the same page, so the ids need a prefix.
        for field in self:
            field.id = f"plan-{field.name}"

    def validate_bankroll(self, field: ParsedField) -> None:
        if self.minimum.validate(self) and field.value < self.minimum.value:
            raise StopValidation(f"This must cover the minimum of {dollars(self.minimum.value)}.")

    def validate_loss_limit(self, field: ParsedField) -> None:
        if field.value:
            self.validate_bankroll(field)

    def link_settings(self) -> dict[str, str]:
        """Return the query arguments that fill in this form and the lab's form alike."""
        # The two forms have different defaults for these fields.
        always_included = ("bankroll", "hours", "minimum", "maximum", "rounding")
        query = {}
        for field in self:
            value = _as_form_value(field.data).strip()
            if value and (field.data != field.default or field.name in always_included):
                query[field.name] = value
        return query


class PocketCardForm(PlanForm):
    unit = money_field("One unit", settings.UNIT)


class RunForm(TripForm):
    """The settings of a run in the lab."""

    unit = money_field("One unit", settings.UNIT, "usually 10")
    rolls = ParsedField(
        "Rolls per session", settings.SESSION_ROLLS.from_page, True, description="from the hours"
    )
    shooters = ParsedField(
        "Or number of shooters", settings.SHOOTERS.from_page, True, description="optional"
    )
    sessions = count_field("Sessions to sample", settings.SESSIONS)
    roll_list = RollList(
        f"Your rolls, up to {MAX_REPLAY:,}, written any way the scorer accepts",
        description="2,4  1,1  3,4",
    )

    @classmethod
    def read(cls, submitted: MultiDict[str, str]) -> Self:
        """Build the form, filling in the house rules if the player chose a different table.

        A rule that the player edited in the same submission keeps the edited value.
        """
        chosen = submitted.get("table", "")
        previous = submitted.get("table_was")
        data = MultiDict(submitted)
        if chosen in _RULES_OF_TABLE and chosen != previous:
            for rule, value in _RULES_OF_TABLE[chosen].items():
                previous_value = (
                    _as_form_value(_RULES_OF_TABLE[previous][rule])
                    if previous in _RULES_OF_TABLE
                    else None
                )
                if previous == OWN_RULES or submitted.get(rule, previous_value) == previous_value:
                    data[rule] = _as_form_value(value)
        return super().read(data)

    @property
    def table(self) -> str:
        """The key of the preset table that has the form's house rules, or OWN_RULES."""
        for key, rules in _RULES_OF_TABLE.items():
            if all(self[rule].data == value for rule, value in rules.items()):
                return key
        return OWN_RULES

    def validate_hours(self, field: ParsedField) -> None:
        if not any((other.data or "").strip() for other in (self.rolls, self.shooters)):
            super().validate_hours(field)

    def validate_rolls(self, field: ParsedField) -> None:
        self._check_over_all_days(field, settings.MAX_TRIP_ROLLS)

    def validate_shooters(self, field: ParsedField) -> None:
        self._check_over_all_days(field, settings.SHOOTERS.page_maximum)

    def _check_over_all_days(self, field: ParsedField, limit: int) -> None:
        if not self.days.validate(self):
            return
        days = self.days.value
        if (field.value or 0) * days > limit:
            raise StopValidation(f"Over {days} days, the most is {limit // days:,} a day.")

    def plan(self, **overrides: Any) -> Plan:
        values = {name: self[name].value for name in ("sessions", "unit", "shooters", "rolls")}
        return super().plan(**{name: value for name, value in values.items() if value} | overrides)

    def plan_for(self, strategy_count: int) -> Plan:
        """Return the plan, with fewer sessions if the default number would be over MAX_STEPS.

        A number of sessions that the player chose is never changed.
        """
        plan = self.plan()
        affordable = MAX_STEPS // (plan.length * max(strategy_count, 1))
        if affordable < plan.sessions == settings.SESSIONS.default:
            return replace(plan, sessions=max(round_down(affordable, 100), 1))
        return plan

    def show_rolls_as_hours(self) -> None:
        """Move a typed number of rolls into the hours field, if it converts exactly.

        Rolls override hours. If they stayed in their field, changing the hours would have no
        effect on the next run.
        """
        if rolls := self.rolls.value:
            hours = round(Fraction(rolls, self.pace.value), 2)
            if round(hours * self.pace.value) == rolls:
                self.hours.data = f"{float(hours):g}"
                self.rolls.data = ""
            else:
                self.hours.data = ""

    def changed_settings(self) -> dict[str, Any]:
        """Return the query arguments for a link: every setting that is not at its default."""
        return {
            field.name: _as_form_value(field.data)
            for field in self
            if field.data and field.data != field.default
            if field.name != "roll_list"
        }


def rolls_per_seven_text(rolls_per_seven: float | None) -> str:
    """Return the nearest value that the field accepts. None means that no 7 was rolled at all."""
    lowest, highest = settings.MIN_ROLLS_PER_SEVEN, settings.MAX_ROLLS_PER_SEVEN
    figure = min(max(rolls_per_seven or highest, lowest), highest)
    # More decimals keep a figure such as 6.003 from being taken for fair dice.
    decimals = 4 if round(figure, 2) == FAIR else 2
    return f"{round(figure, decimals):g}"


def _check_count(form: TripForm, of_rolls: ParsedField) -> None:
    sevens, rolls = form.sevens.value, of_rolls.value
    if (sevens, rolls) != (None, None) and (sevens is None or not rolls or sevens > rolls):
        raise StopValidation("Give both counts, with no more sevens than rolls.")


def _as_form_value(value: Any) -> str:
    """Return a field's data as a browser would submit it."""
    if value is True:
        return "yes"
    return value or ""
