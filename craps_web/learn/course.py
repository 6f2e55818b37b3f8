"""The beginner's course, which is made of chapters, each with several steps.

course.toml holds the text, the bets and the dice. This module plays them through the engine to find
each step's right answer.
"""

import re
import tomllib
from collections.abc import Iterable
from enum import StrEnum
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from ..coach import calls
from ..coach.lessons import describe_bet
from ..engine.dice import Roll
from ..engine.house import CASINO_RULES
from ..engine.line import Verdict
from ..engine.money import DOLLAR, dollars
from ..engine.settle import Fate, Result
from ..engine.spots import SPOTS, Kind
from ..engine.table import Outcome, Table
from .payouts import explain_payout, read_winnings

#: The table at the start of every chapter.
START = Table(300 * DOLLAR, CASINO_RULES)

# Matches a placeholder in the course's text, such as "{pays place:6}" or "{edge field}".
_PLACEHOLDER = re.compile(r"\{(pays|edge) (\S+)\}")

#: The possible answers to a PREDICT step, with the label of each answer's button.
_PREDICTIONS = {
    Fate.WON: "It wins",
    Fate.LOST: "It loses",
    Fate.PUSHED: "It is a tie",
    Fate.MOVED: "It gets a number",
    None: "Nothing yet",
}


class Task(StrEnum):
    """What the learner must do in a step. Each value is also a key in course.toml."""

    BET = "bet"
    TAKE_DOWN = "take_down"
    #: Say what a roll does to a bet.
    PREDICT = "predict"
    #: Say how much a roll wins.
    PAYOUT = "payout"
    #: Pick the bet with the highest house edge.
    HIGHEST_EDGE = "highest_edge"


class CourseStep(NamedTuple):
    """One task for the learner, with the table before and after it."""

    task: Task
    #: The names of the spots that the task is about.
    spots: list[str]
    #: The instruction or the question.
    prompt: str
    #: The text shown after a right answer.
    follow_up: str
    #: A tip on what to do or say at a casino, which is also shown after a right answer.
    at_real_table: str
    #: The explanation shown after a wrong prediction.
    reason: str
    before: Table
    after: Table
    #: The record of the step's roll, or None if the step has no roll.
    outcome: Outcome | None

    @property
    def choices(self) -> dict[str, str]:
        """The value and the label of each answer button. Only multiple-choice steps have any."""
        if self.task is Task.HIGHEST_EDGE:
            return {name: SPOTS[name].label for name in self.spots}
        if self.task is Task.PREDICT:
            return {str(fate): label for fate, label in _PREDICTIONS.items()}
        return {}

    @property
    def results(self) -> list[Result]:
        """What the roll did to the bets that the task is about."""
        results = self.outcome.results if self.outcome else ()
        return [result for result in results if result.bet.spot in self.spots]

    @property
    def answer(self) -> str:
        """The right answer, in the form that `why_wrong` accepts."""
        match self.task:
            case Task.BET | Task.TAKE_DOWN:
                return self.spots[0]
            case Task.PREDICT:
                return str(self._right_prediction())
            case Task.PAYOUT:
                return dollars(sum(result.net for result in self.results))
            case Task.HIGHEST_EDGE:
                return max(self.spots, key=lambda name: describe_bet(name, START.house).edge)

    def why_wrong(self, answer: str) -> str | None:
        """Return an explanation of why the learner's answer is wrong, or None if it is right.

        Raises Refusal if the step asks for a payout and the answer is not an amount.
        """
        if self.task is Task.PAYOUT:
            return self._why_payout_wrong(read_winnings(answer))
        if answer == self.answer:
            return None
        if self.task is Task.PREDICT:
            return f"{self._describe_roll()} {self.reason}"
        if answer not in SPOTS:
            return "Tap one of the bets."
        label = SPOTS[answer].label
        if self.task is Task.HIGHEST_EDGE:
            edge = describe_bet(answer, START.house).edge
            return f"{label} costs {float(edge):.1%} of each bet. One of the others costs more."
        return f"That is {label}. Look for {SPOTS[self.spots[0]].label}, which is now outlined."

    @property
    def what_happened(self) -> list[str]:
        """Sentences that say what the learner's action, or the roll, did to each bet."""
        name = self.spots[0]
        if self.task is Task.BET:
            return [f"{SPOTS[name].label}: {dollars(self.after.stake(name))}."]
        if self.task is Task.TAKE_DOWN:
            return [f"You have your {dollars(self.before.stake(name))} back."]
        if not self.outcome:
            return []
        return self._explain(self.outcome.results)

    def _explain(self, results: Iterable[Result]) -> list[str]:
        """Explain each result, and add the total if the step asks what several bets win."""
        assert self.outcome
        sentences = []
        for result in results:
            if result.fate is Fate.WON:
                sentences.append(explain_payout(result, self.outcome.roll, START.house))
            else:
                sentences.append(f"{calls.account(result)}.")
        if self.task is Task.PAYOUT and len(self.spots) > 1:
            sentences.append(f"Together they win {self.answer}.")
        return sentences

    def _right_prediction(self) -> Fate | None:
        assert self.outcome
        if self.results:
            fate = self.results[0].fate
            return fate if fate in _PREDICTIONS else None
        # The engine reports no result when a line bet gets its point, because no chips move.
        is_line_bet = SPOTS[self.spots[0]].kind is Kind.LINE
        if is_line_bet and self.outcome.verdict is Verdict.POINT_SET:
            return Fate.MOVED
        return None

    def _describe_roll(self) -> str:
        assert self.outcome
        point = f"the point is {self.outcome.point}" if self.outcome.point else "this is a come-out"
        return f"The dice make {self.outcome.roll.total}, and {point}."

    def _why_payout_wrong(self, cents: int) -> str | None:
        if dollars(cents) == self.answer:
            return None
        if cents == sum(result.net + result.bet.stake for result in self.results):
            return "That counts your own chips too. Give the winnings alone."
        return " ".join(self._explain(self.results))


class Chapter(NamedTuple):
    #: The chapter's part of the address, such as "pass-line".
    name: str
    title: str
    about: str
    steps: list[CourseStep]


@cache
def chapters() -> dict[str, Chapter]:
    """Return every chapter by its name, in the order of the course."""
    course = tomllib.loads(files(__package__).joinpath("course.toml").read_text("utf-8"))
    return {name: _build_chapter(name, source) for name, source in course.items()}


def _build_chapter(name: str, source: dict[str, Any]) -> Chapter:
    table = START
    steps = []
    for step_source in source["steps"]:
        step = _build_step(table, step_source)
        steps.append(step)
        table = step.after
    return Chapter(name, source["title"], source["about"], steps)


def _build_step(table: Table, source: dict[str, Any]) -> CourseStep:
    """Play one step of course.toml on the table that the previous step left."""
    for action in source.get("setup", ()):
        table = _apply(table, action)
    (task,) = (task for task in Task if task in source)
    spots = source[task].split()
    after = table
    outcome = None
    if task is Task.BET:
        after = _apply(table, source[task])
        spots = spots[:1]  # The second word is the amount.
    elif task is Task.TAKE_DOWN:
        after = table.take_down(spots[0])
    elif "roll" in source:
        after, outcome = table.roll(_parse_roll(source["roll"]))
    text_keys = ("prompt", "follow_up", "at_real_table", "reason")
    texts = {key: _format_text(source.get(key, "")) for key in text_keys}
    return CourseStep(task, spots, **texts, before=table, after=after, outcome=outcome)


def _apply(table: Table, action: str) -> Table:
    """Apply a bet in dollars, such as "pass 15", or a roll, such as "3-4"."""
    if " " in action:
        spot, amount = action.split()
        return table.bet(spot, int(amount) * DOLLAR)
    table, _ = table.roll(_parse_roll(action))
    return table


def _parse_roll(faces: str) -> Roll:
    return Roll(*map(int, faces.split("-")))


def _format_text(text: str) -> str:
    """Join the lines of `text`, curl its quotation marks and fill in its placeholders."""
    text = " ".join(text.split())
    text = re.sub(r'"(.*?)"', r"“\1”", text)
    return _PLACEHOLDER.sub(_fill_placeholder, text)


def _fill_placeholder(match: re.Match[str]) -> str:
    fact, spot = match.groups()
    description = describe_bet(spot, START.house)
    return description.pays if fact == "pays" else f"{float(description.edge):.1%}"
