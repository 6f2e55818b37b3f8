"""The lab's form: what was typed, kept as text, and the run that it describes."""

import re
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

from werkzeug.datastructures import MultiDict

from ...engine.house import House
from ...lab.session import Plan
from ...strategy import files
from ...strategy.model import (
    LINE_SPOTS,
    MAX_LINES,
    MAX_STRATEGIES,
    Strategy,
    StrategyError,
    strategy_from,
)
from .. import fields as forms

MAX_SESSIONS = 200_000
MAX_ROLLS = 10_000
MAX_STEPS = 100_000_000

DEFAULTS = forms.house_fields(House()) | {
    "bankroll": "1000",
    "rolls": "200",
    "sessions": "10000",
    "win_goal": "",
    "loss_limit": "",
    "seed": "",
}
NEW_LINE = {
    "bet": "pass",
    "amount": "10",
    "when": "always",
    "odds": "",
    "keep": "",
    "skip_point": "",
    "step_on": "on_loss",
    "steps": "",
    "at_end": "hold",
}


@dataclass
class Draft:
    """A strategy in the editor, which may still hold mistakes."""

    name: str
    about: str = ""
    lines: list[dict[str, str]] = field(default_factory=lambda: [dict(NEW_LINE)])

    @classmethod
    def of(cls, strategy: Strategy) -> "Draft":
        lines = []
        for line in strategy.lines:
            data = line.to_data()
            step_on = "on_win" if line.steps_on_win else "on_loss"
            steps = ", ".join(map(str, data.pop(step_on, [])))
            typed = {key: str(value) for key, value in data.items()}
            lines.append(NEW_LINE | typed | {"step_on": step_on, "steps": steps})
        return cls(strategy.name, strategy.about, lines)

    def add_line(self) -> None:
        if len(self.lines) >= MAX_LINES:
            raise StrategyError(f"A strategy has at most {MAX_LINES} lines.")
        taken = {line["bet"] for line in self.lines}
        likely = ("pass", "come", "place:6", "place:8", "field", *(s.name for s in LINE_SPOTS))
        self.lines.append(NEW_LINE | {"bet": next(bet for bet in likely if bet not in taken)})

    def strategy(self) -> Strategy:
        lines = [_line_data(line) for line in self.lines]
        return strategy_from({"name": self.name, "about": self.about, "line": lines})


def _line_data(typed: dict[str, str]) -> dict[str, Any]:
    data: dict[str, Any] = {key: typed[key] for key in ("bet", "amount", "when", "at_end")}
    data |= {key: value for key in ("odds", "keep") if (value := typed[key].strip().lower())}
    data["skip_point"] = bool(typed["skip_point"])
    if steps := typed["steps"].strip(" ,"):
        # Where spaces part the amounts, a comma inside one marks its thousands.
        data[typed["step_on"]] = re.split(r",?\s++" if " " in steps else ",", steps, maxsplit=99)
    return data


@dataclass
class LabForm:
    fields: dict[str, str]
    presets: list[str]
    drafts: list[Draft]
    roll_list: str = ""

    @classmethod
    def read(cls, given: MultiDict[str, str]) -> "LabForm":
        """From a sent form or a link's query. A link's own strategies are added afterwards."""
        drafts = []
        for slot in (f"s{number}" for number in range(MAX_STRATEGIES)):
            if f"{slot}-name" in given:
                rows = [f"{slot}-{n}" for n in range(MAX_LINES) if f"{slot}-{n}-bet" in given]
                lines = [{key: given.get(f"{row}-{key}", "") for key in NEW_LINE} for row in rows]
                drafts.append(Draft(given[f"{slot}-name"], given.get(f"{slot}-about", ""), lines))
        fields = {name: given.get(name, default) for name, default in DEFAULTS.items()}
        presets = list(dict.fromkeys(given.getlist("preset")))
        return cls(fields, presets, drafts, given.get("roll_list", ""))

    @property
    def changes_house(self) -> bool:
        return any(
            self.fields[rule] != usual for rule, usual in forms.house_fields(House()).items()
        )

    def line_at_fault(self, error: ValueError | None) -> str | None:
        """The prefix of the fields that the error is about, if they are in the editor."""
        if isinstance(error, StrategyError) and error.place:
            name, number = error.place
            for slot, draft in enumerate(self.drafts):
                if draft.name == name and number <= len(draft.lines):
                    return f"s{slot}-{number - 1}"
        return None

    def add(self, draft: Draft) -> None:
        if len(self.drafts) >= MAX_STRATEGIES:
            raise StrategyError(f"The form holds {MAX_STRATEGIES} strategies. Remove one first.")
        self.drafts.append(draft)

    def strategies(self) -> list[Strategy]:
        return [*map(preset, self.presets), *(draft.strategy() for draft in self.drafts)]

    def plan(self) -> Plan:
        fields = self.fields
        seed = forms.seed(fields["seed"])
        goal, limit = (
            forms.money(fields[name], label) if fields[name].strip() else None
            for name, label in (("win_goal", "Win goal"), ("loss_limit", "Loss limit"))
        )
        return Plan(
            house=forms.house_from(fields),
            bankroll=forms.money(fields["bankroll"], "Bankroll"),
            rolls=forms.whole_number(fields["rolls"], "Rolls a session", MAX_ROLLS),
            sessions=forms.whole_number(fields["sessions"], "Sessions", MAX_SESSIONS),
            win_goal=goal,
            loss_limit=limit,
            seed=seed,
        )

    def query(self, seed: int) -> str:
        """The query of a link that repeats this run."""
        fields = self.fields | {"seed": str(seed)}
        pairs = [("preset", name) for name in self.presets]
        pairs += [("strategy", files.to_link(draft.strategy())) for draft in self.drafts]
        return urlencode(pairs + [item for item in fields.items() if item[1] != DEFAULTS[item[0]]])


def preset(name: str) -> Strategy:
    if name not in files.presets():
        raise StrategyError(f"There is no preset called {name[:40]!r}.")
    return files.presets()[name]
