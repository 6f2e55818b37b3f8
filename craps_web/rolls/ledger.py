"""The record of what the reader found. It keeps the first lines in full, and then only counts."""

from typing import NamedTuple

from ..errors import excerpt
from .errors import MAX_PROBLEMS, SKIP, Problem, Unsettled
from .left_out import LeftOut, Omission
from .marks import MarkKind, TextMark, rolls_in, unsettled

MAX_SHOWN_LINES = 300
_MAX_SHOWN_CHARACTERS = 20_000
#: Shooters' names are recorded up to this line.
_LAST_LINE_WITH_NAMES = 2_000
#: A span up to this long is hard to find, so a question quotes the text around it as well.
_SHORT_SPAN = 10
_CONTEXT_LENGTH = 20


class ShownRecord(NamedTuple):
    line: int
    text: str
    marks: list[TextMark]


class Ledger:
    def __init__(self) -> None:
        #: How many rolls have been read.
        self.rolls = 0
        #: The point that is on when the list begins.
        self.first_point: int | None = None
        #: The first records, for the page's "How each line was read".
        self.shown: list[ShownRecord] = []
        #: True until `shown` is full.
        self.shows_all = True
        self._characters_left = _MAX_SHOWN_CHARACTERS
        self.left_out = LeftOut()
        #: Each shooter's name, keyed by the number of rolls before it.
        self.shooters: dict[int, str] = {}
        #: How many rolls there are up to `_LAST_LINE_WITH_NAMES`.
        self._rolls_with_names = 0
        #: The questions, keyed by topic, or by line number for a question that has no topic.
        self.problems: dict[object, Problem] = {}

    def wants_marks(self, line: int) -> bool:
        """Return whether this line's marks are needed, so that a cached result will not do."""
        return self.shows_all or (bool(self.shooters) and line <= _LAST_LINE_WITH_NAMES)

    def add_record(self, line: int, text: str, marks: list[TextMark]) -> bytes:
        """Record the marks of the record that starts at `line`, and return its rolls."""
        rolls = rolls_in(marks)
        marks = sorted(marks)
        if self.shows_all and text.strip():
            limit = self._characters_left
            self.shown.append(ShownRecord(line, text[:limit], marks[:limit]))
            self._characters_left -= len(text)
            self.shows_all = self._characters_left > 0 and len(self.shown) < MAX_SHOWN_LINES
        for mark in marks:
            if mark.kind is MarkKind.SHOOTER and line <= _LAST_LINE_WITH_NAMES:
                self.shooters[self.rolls] = mark.detail
            elif mark.kind is MarkKind.OPENING:
                self.first_point = int(mark.detail)
            self.rolls += len(mark.rolls)
        if line <= _LAST_LINE_WITH_NAMES:
            self._rolls_with_names = self.rolls
        if open_marks := unsettled(marks):
            # One fault often causes others, so only the first is raised, or else the first doubt.
            faults = [mark for mark in open_marks if mark.kind is MarkKind.FAULT]
            self.ask(problem_for(line, text, (faults or open_marks)[0]))
        for omission, omitted_text in omissions(text, marks):
            self.left_out.add(omission, [omitted_text])
        return rolls

    def ask(self, problem: Problem) -> None:
        """Record a question. Raises Unsettled once there is no room for more questions or lines."""
        if problem.topic in self.problems:
            self.problems[problem.topic].occurrences += 1
        elif len(self.problems) < MAX_PROBLEMS:
            self.problems[problem.topic or problem.line] = problem
        elif not self.shows_all:
            raise Unsettled(*self.problems.values())

    def reverse_shooters(self) -> None:
        """Put the shooters of a newest-first list in playing order.

        A name applies to the rolls from its line down to the next name.
        """
        ends = [*self.shooters, self._rolls_with_names][1:]
        starts = [self.rolls - end for end in ends]
        self.shooters = dict(sorted(zip(starts, self.shooters.values(), strict=True)))


def omissions(text: str, marks: list[TextMark]) -> list[tuple[Omission, str]]:
    """Return what the marks leave out of a line. A line that is left out is listed once, whole."""
    found = [(mark.omission, text[mark.start : mark.end]) for mark in marks if mark.omission]
    if any(omission is Omission.LINE for omission, _ in found):
        return [(Omission.LINE, text)]
    return found


def problem_for(
    line: int, text: str, mark: TextMark, topic: str = "", skip_label: str = ""
) -> Problem:
    """Return the question about a doubt or a fault in the record that starts at `line`.

    With a `skip_label`, the question has one option, which leaves the span out.
    """
    span = text[mark.start : mark.end]
    before = text[max(0, mark.start - _CONTEXT_LENGTH) : mark.start].rpartition("\n")[2]
    after = text[mark.end : mark.end + _CONTEXT_LENGTH].partition("\n")[0]
    subject = f"“{excerpt(span)}”"
    if len(span) <= _SHORT_SPAN and (before + after).strip():
        subject += f" in “{excerpt(before + span + after)}”"
    options = {SKIP: skip_label} if skip_label else {}
    return Problem(
        line + text.count("\n", 0, mark.start), f"{subject} {mark.detail}", topic, options
    )
