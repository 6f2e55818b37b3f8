"""The account of a reading, in constant memory: its first lines in full, then only counts."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..errors import excerpt
from .errors import MAX_PROBLEMS, Problem, Unsettled
from .marks import HEADER, IS_NO_ROLL, IS_ROLL, IS_SEVEN, IS_TWO, REMARK, Fate, Mark, rolls_in

SHOWN_LINES = 300
_SHOWN_LENGTH = 20_000
_NAMED_LINES = 2_000
_MAX_SKIPPED = 100
_BUTTONS = {
    IS_ROLL: "A roll",
    IS_TWO: "Two totals",
    IS_SEVEN: "A seven-out",
    IS_NO_ROLL: "Not a roll",
}


class Skipped(NamedTuple):
    line: int
    text: str
    #: The line's rolls were read, and only the words beside them skipped.
    in_part: bool


class ShownLine(NamedTuple):
    number: int
    #: The whole of its text, in order. What has no mark is punctuation, or another column.
    parts: list[tuple[str, Mark | None]]

    @property
    def reasons(self) -> list[str]:
        marks = (mark for _, mark in self.parts if mark and mark.fate is Fate.LEFT_OUT)
        return list(dict.fromkeys(mark.why for mark in marks))


class Ledger:
    def __init__(self) -> None:
        self.rolls = 0
        self.shown: list[ShownLine] = []
        self.skipped: list[Skipped] = []
        self.skipped_count = 0
        #: By the number of rolls before the name.
        self.shooters: dict[int, str] = {}
        self._room = _SHOWN_LENGTH
        self._problems: dict[object, Problem] = {}

    @property
    def shows_all(self) -> bool:
        return self._room >= 0

    @property
    def has_listed_enough(self) -> bool:
        return len(self.skipped) >= _MAX_SKIPPED

    def wants_marks(self, line: int) -> bool:
        """Once it does not, rolls that need no comment may just be counted."""
        return self.shows_all or (bool(self.shooters) and line <= _NAMED_LINES)

    def enter(self, line: int, text: str, marks: Sequence[Mark]) -> bytes:
        """Account for a line, or a record of several, and return its rolls."""
        if self.shows_all:
            self._show(line, text, marks)
        rolls, is_settled = rolls_in(marks), True
        for mark in marks:
            self.rolls += len(mark.rolls)
            if mark.fate is Fate.SHOOTER and line <= _NAMED_LINES:
                self.shooters[self.rolls] = mark.why
            elif mark.fate in (Fate.DOUBT, Fate.FAULT):
                self._note(line, text, mark)
                is_settled = False
        reasons = {mark.why for mark in marks} - {"", HEADER}
        if is_settled and (REMARK in reasons if rolls else reasons):
            self.skipped_count += 1
            if not self.has_listed_enough:
                self.skipped.append(Skipped(line, excerpt(text, 100), bool(rolls)))
        if len(self._problems) >= MAX_PROBLEMS and not self.shows_all:
            self.check()
        return rolls

    def check(self) -> None:
        if self._problems:
            raise Unsettled(*self._problems.values())

    def _note(self, line: int, text: str, mark: Mark) -> None:
        if mark.topic in self._problems:
            self._problems[mark.topic].places += 1
        elif len(self._problems) < MAX_PROBLEMS:
            line += text.count("\n", 0, mark.start)
            options = {
                answer: "Rolls" if answer == IS_ROLL and len(rolls) > 1 else _BUTTONS[answer]
                for answer, rolls in mark.options
            }
            place = f"“{excerpt(text[mark.start : mark.end])}”"
            problem = Problem(
                line, f"{place}{_around(text, mark)} {mark.why}", mark.topic, options, place
            )
            # One fault often brings another, so a line has one.
            self._problems.setdefault(mark.topic or line, problem)

    def _show(self, line: int, text: str, marks: Sequence[Mark]) -> None:
        text, self._room = text[: self._room], self._room - len(text)
        self.shown.append(ShownLine(line, []))
        for part, mark in _parts(text, marks):
            for place, piece in enumerate(part.split("\n")):
                if place:
                    self.shown.append(ShownLine(self.shown[-1].number + 1, []))
                if piece:
                    self.shown[-1].parts.append((piece, mark))
        if len(self.shown) > SHOWN_LINES:
            self._room = -1
            del self.shown[SHOWN_LINES:]


def _parts(text: str, marks: Sequence[Mark]) -> Iterator[tuple[str, Mark | None]]:
    at = 0
    for mark in sorted(marks):
        if at <= mark.start < len(text):
            yield text[at : mark.start], None
            yield text[mark.start : mark.end], mark
            at = mark.end
    yield text[at:], None


def _around(text: str, mark: Mark) -> str:
    """Enough of a short place's line to find it by."""
    before = text[max(0, mark.start - 20) : mark.start].rpartition("\n")[2]
    after = text[mark.end : mark.end + 20].partition("\n")[0]
    if mark.end - mark.start > 10 or not (before + after).strip():
        return ""
    return f" in “{excerpt(before + text[mark.start : mark.end] + after)}”"
