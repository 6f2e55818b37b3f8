"""The strategies in the lab's form, kept as they were typed."""

import re
from dataclasses import dataclass, field
from typing import Any

from werkzeug.datastructures import MultiDict

from ...errors import Refusal
from ...strategy import files
from ...strategy.model import (
    LINE_SPOTS,
    MAX_LINES,
    MAX_STRATEGIES,
    Strategy,
    StrategyError,
    strategy_from,
)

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
class Editor:
    presets: list[str]
    drafts: list[Draft]

    @classmethod
    def read(cls, given: MultiDict[str, str]) -> "Editor":
        """From a sent form or a link's query. A link's own strategies are added afterwards."""
        drafts = []
        for slot in (f"s{number}" for number in range(MAX_STRATEGIES)):
            if f"{slot}-name" in given:
                rows = [f"{slot}-{n}" for n in range(MAX_LINES) if f"{slot}-{n}-bet" in given]
                lines = [{key: given.get(f"{row}-{key}", "") for key in NEW_LINE} for row in rows]
                drafts.append(Draft(given[f"{slot}-name"], given.get(f"{slot}-about", ""), lines))
        presets = list(dict.fromkeys(given.getlist("preset")))
        return cls(presets, drafts)

    def line_at_fault(self, error: Refusal | None) -> str | None:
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

    def place(self, target: str) -> tuple[int, int | None]:
        """The draft, and perhaps its line, that a button names."""
        places = re.fullmatch(r"([0-9])(?: ([0-9]{1,2}))?", target)
        if not places or int(places[1]) >= len(self.drafts):
            raise StrategyError("That strategy is no longer in the form.")
        return int(places[1]), int(places[2]) if places[2] else None

    def edit(self, verb: str, target: str) -> None:
        if verb == "new":
            self.add(Draft(f"My strategy {len(self.drafts) + 1}"))
        elif verb == "copy":
            self.add(Draft.of(preset(target)))
            self.presets = [name for name in self.presets if name != target]
        elif verb != "load":
            slot, line = self.place(target)
            if verb == "add-line":
                self.drafts[slot].add_line()
            elif line is not None:
                del self.drafts[slot].lines[line : line + 1]
            elif verb == "remove":
                del self.drafts[slot]

    def query(self) -> dict[str, list[str]]:
        links = [files.to_link(draft.strategy()) for draft in self.drafts]
        return {"preset": self.presets, "strategy": links}


def preset(name: str) -> Strategy:
    if name not in files.presets():
        raise StrategyError(f"There is no preset called {name[:40]!r}.")
    return files.presets()[name]
