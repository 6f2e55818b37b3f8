"""The settings of a run, and the link that repeats it."""

from ... import settings
from ...lab.session import Plan
from ..fields import HouseForm, LongText, count_field, money_field, reading_field, seed_field

MAX_STEPS = 100_000_000
MAX_REPLAY = settings.SESSION_ROLLS.most_on_page


class RunForm(HouseForm):
    bankroll = money_field("Bankroll", settings.SESSION_BANKROLL)
    rolls = count_field("Rolls a session", settings.SESSION_ROLLS)
    sessions = count_field("Sessions", settings.SESSIONS)
    win_goal = money_field("Win goal", settings.WIN_GOAL, "none")
    loss_limit = money_field("Loss limit", settings.LOSS_LIMIT, "none")
    seed = seed_field()
    roll_list = LongText(
        f"Your rolls, up to {MAX_REPLAY:,}, in any form that the scorer reads",
        description="2,4  1,1  3,4",
    )
    reading = reading_field()

    def plan(self) -> Plan:
        """Without a seed, one is drawn."""
        seed = settings.fresh_seed() if self.seed.value is None else self.seed.value
        names = ("bankroll", "rolls", "sessions", "win_goal", "loss_limit")
        return Plan(self.house(), seed=seed, **{name: self[name].value for name in names})

    def query(self, seed: int) -> dict[str, str]:
        """The settings that are not the defaults."""
        return {
            field.name: "yes" if field.data is True else field.data
            for field in self
            if field.data and field.data != field.default
            if field.name not in ("roll_list", "reading")
        } | {"seed": str(seed)}
