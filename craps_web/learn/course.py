"""The course's hands. course.toml says what happens, and the engine says what it comes to."""

import re
import tomllib
from enum import StrEnum
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from ..coach import calls
from ..coach.lessons import lesson
from ..engine.dice import Roll
from ..engine.house import LIVE
from ..engine.line import Verdict
from ..engine.money import DOLLAR, dollars
from ..engine.settle import Fate, Result
from ..engine.spots import SPOTS
from ..engine.table import Outcome, Table
from .payouts import explain_payout, read_winnings

#: Every hand starts from this buy-in.
START = Table(300 * DOLLAR, LIVE)

_FATES = {
    Fate.WON: "It wins",
    Fate.LOST: "It loses",
    Fate.PUSHED: "It is a tie",
    Fate.MOVED: "It gets a number",
    None: "Nothing yet",
}


class Task(StrEnum):
    """What the learner does. Each is a key of a step in course.toml."""

    BET = "bet"
    TAKE_DOWN = "take_down"
    #: Says what a roll does to a bet, or what it pays.
    PREDICT = "predict"
    PAYOUT = "payout"
    #: Picks the bet with the highest edge.
    HIGHEST_EDGE = "highest_edge"


class CourseStep(NamedTuple):
    task: Task
    spots: list[str]
    prompt: str
    #: Said once it is done, and what is done or said at a real table.
    follow_up: str
    at_real_table: str
    #: The reason given after a wrong call.
    reason: str
    before: Table
    after: Table
    outcome: Outcome | None

    @property
    def choices(self) -> dict[str, str]:
        """The answers that can be pressed, with their words."""
        if self.task is Task.HIGHEST_EDGE:
            return {name: SPOTS[name].label for name in self.spots}
        return (
            {str(fate): words for fate, words in _FATES.items()}
            if self.task is Task.PREDICT
            else {}
        )

    @property
    def results(self) -> list[Result]:
        results = self.outcome.results if self.outcome else ()
        return [result for result in results if result.bet.spot in self.spots]

    @property
    def answer(self) -> str:
        """The right one, as it would be sent."""
        match self.task:
            case Task.BET | Task.TAKE_DOWN:
                return self.spots[0]
            case Task.PREDICT:
                return str(self._fate)
            case Task.PAYOUT:
                return dollars(sum(result.net for result in self.results))
            case Task.HIGHEST_EDGE:
                return max(self.spots, key=lambda name: lesson(name, START.house).edge)

    def why_wrong(self, given: str) -> str | None:
        """None if `given` is right. Raises Refusal if it is no amount where one is asked for."""
        if self.task is Task.PAYOUT:
            return self._why_not_paid(read_winnings(given))
        if given == self.answer:
            return None
        if self.task is Task.PREDICT:
            return f"{self._facts} {self.reason}"
        if given not in SPOTS:
            return "Tap one of the bets."
        label, edge = SPOTS[given].label, lesson(given, START.house).edge
        if self.task is Task.HIGHEST_EDGE:
            return f"{label} costs {float(edge):.1%} of each bet. One of the others costs more."
        return f"That is {label}. Look for {SPOTS[self.spots[0]].label}, which is now ringed."

    @property
    def what_happened(self) -> list[str]:
        """What the move, or the roll, did to each bet."""
        name = self.spots[0]
        if self.task is Task.BET:
            return [f"{SPOTS[name].label}: {dollars(self.after.stake(name))}."]
        if self.task is Task.TAKE_DOWN:
            return [f"Your {dollars(self.before.stake(name))} is back in your hand."]
        if not self.outcome:
            return []
        roll = self.outcome.roll
        return [
            explain_payout(result, roll, START.house)
            if result.fate is Fate.WON
            else f"{calls.account(result)}."
            for result in self.outcome.results
        ] + self._total

    @property
    def _total(self) -> list[str]:
        """The sum, where the question is about more than one bet."""
        is_sum = self.task is Task.PAYOUT and len(self.spots) > 1
        return [f"Together they win {self.answer}."] if is_sum else []

    @property
    def _fate(self) -> Fate | None:
        assert self.outcome
        if self.results:
            return self.results[0].fate if self.results[0].fate in _FATES else None
        gets_point = (
            self.outcome.verdict is Verdict.POINT_SET and SPOTS[self.spots[0]].kind == "line"
        )
        return Fate.MOVED if gets_point else None

    @property
    def _facts(self) -> str:
        assert self.outcome
        point = f"the point is {self.outcome.point}" if self.outcome.point else "this is a come-out"
        return f"The dice make {self.outcome.roll.total}, and {point}."

    def _why_not_paid(self, cents: int) -> str | None:
        assert self.outcome
        if dollars(cents) == self.answer:
            return None
        if cents == sum(result.net + result.bet.stake for result in self.results):
            return "That counts your own chips too. Give the winnings alone."
        each = [explain_payout(result, self.outcome.roll, START.house) for result in self.results]
        return " ".join(each + self._total)


class Chapter(NamedTuple):
    name: str
    title: str
    about: str
    steps: list[CourseStep]


@cache
def chapters() -> dict[str, Chapter]:
    written = tomllib.loads(files(__package__).joinpath("course.toml").read_text("utf-8"))
    return {name: _played(name, chapter) for name, chapter in written.items()}


def _played(name: str, chapter: dict[str, Any]) -> Chapter:
    table, steps = START, []
    for written in chapter["steps"]:
        for move in written.get("setup", ()):
            table = _moved(table, *move.split())
        (task,) = (task for task in Task if task in written)
        words, after, outcome = written[task].split(), table, None
        if task is Task.BET:
            after, words = _moved(table, *words), words[:1]
        elif task is Task.TAKE_DOWN:
            after = table.take_down(*words)
        elif "roll" in written:
            after, outcome = table.roll(_roll(written["roll"]))
        said = {
            key: _filled(written.get(key, ""))
            for key in ("prompt", "follow_up", "at_real_table", "reason")
        }
        steps.append(CourseStep(task, words, **said, before=table, after=after, outcome=outcome))
        table = after
    return Chapter(name, chapter["title"], chapter["about"], steps)


def _moved(table: Table, first: str, second: str = "") -> Table:
    """ "pass 15" is a bet, and "3-4" a roll."""
    if second:
        return table.bet(first, int(second) * DOLLAR)
    return table.roll(_roll(first))[0]


def _roll(faces: str) -> Roll:
    return Roll(*map(int, faces.split("-")))


def _filled(text: str) -> str:
    """With {pays place:6} and {edge place:6} as the engine has them."""

    def fact(found: re.Match[str]) -> str:
        told = lesson(found[2], START.house)
        return told.pays if found[1] == "pays" else f"{float(told.edge):.1%}"

    text = re.sub(r'"(.*?)"', r"“\1”", " ".join(text.split()))
    return re.sub(r"\{(pays|edge) (\S+)\}", fact, text)
