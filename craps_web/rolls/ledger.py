"""The account of a reading, in constant memory: its first lines in full, then only counts."""

from ..errors import excerpt
from .errors import MAX_PROBLEMS, SKIP, Problem, Unsettled
from .left_out import LeftOut, Omission
from .marks import MarkKind, TextMark, rolls_in, unsettled

SHOWN_LINES, _SHOWN_LENGTH, _NAMED_LINES = 300, 20_000, 2_000


class Ledger:
    def __init__(self) -> None:
        self.rolls = 0
        #: The point that the log begins on.
        self.first_point: int | None = None
        #: The first lines, each with its number and its marks.
        self.shown: list[tuple[int, str, list[TextMark]]] = []
        self.shows_all, self._room = True, _SHOWN_LENGTH
        self.left_out = LeftOut()
        #: Each shooter's name, by the number of rolls before it.
        self.shooters: dict[int, str] = {}
        #: The rolls of the lines in which names were looked for.
        self._named_rolls = 0
        self.problems: dict[object, Problem] = {}

    def wants_marks(self, line: int) -> bool:
        """Once it does not, lines that were seen before may just be counted."""
        return self.shows_all or (bool(self.shooters) and line <= _NAMED_LINES)

    def enter(self, line: int, text: str, marks: list[TextMark]) -> bytes:
        """Account for a line, or a record of several, and return its rolls."""
        rolls, marks = rolls_in(marks), sorted(marks)
        if self.shows_all and text.strip():
            self.shown.append((line, text[: self._room], marks[: self._room]))
            self._room -= len(text)
            self.shows_all = self._room > 0 and len(self.shown) < SHOWN_LINES
        for mark in marks:
            if mark.kind is MarkKind.SHOOTER and line <= _NAMED_LINES:
                self.shooters[self.rolls] = mark.why
            elif mark.kind is MarkKind.OPENING:
                self.first_point = int(mark.why)
            self.rolls += len(mark.rolls)
        if line <= _NAMED_LINES:
            self._named_rolls = self.rolls
        # One fault often brings another, so a line has one.
        for mark in sorted(unsettled(marks), key=lambda mark: mark.kind is MarkKind.DOUBT)[:1]:
            self.ask(problem_at(line, text, mark))
        for kind, words in omissions(text, marks):
            self.left_out.add(kind, [words])
        return rolls

    def ask(self, problem: Problem) -> None:
        if problem.topic in self.problems:
            self.problems[problem.topic].tokens += 1
        elif len(self.problems) < MAX_PROBLEMS:
            self.problems[problem.topic or problem.line] = problem
        elif not self.shows_all:
            raise Unsettled(*self.problems.values())

    def reverse_shooters(self) -> None:
        """For a newest-first list. A name stands for the rolls from it down to the next name."""
        ends = [*self.shooters, self._named_rolls][1:]
        starts = [self.rolls - end for end in ends]
        self.shooters = dict(sorted(zip(starts, self.shooters.values(), strict=True)))


def omissions(text: str, marks: list[TextMark]) -> list[tuple[Omission, str]]:
    """What these marks leave out of a line. A line that is left out is listed once, and whole."""
    found = [(mark.omission, text[mark.start : mark.end]) for mark in marks if mark.omission]
    if any(kind is Omission.LINE for kind, _ in found):
        return [(Omission.LINE, text)]
    return found


def problem_at(line: int, text: str, mark: TextMark, topic: str = "", to_skip: str = "") -> Problem:
    """A short place is given with enough of its line to find it by."""
    before = text[max(0, mark.start - 20) : mark.start].rpartition("\n")[2]
    place, after = text[mark.start : mark.end], text[mark.end : mark.end + 20].partition("\n")[0]
    is_lost = len(place) <= 10 and (before + after).strip()
    around = f" in “{excerpt(before + place + after)}”" if is_lost else ""
    message, options = f"“{excerpt(place)}”{around} {mark.why}", {SKIP: to_skip} if to_skip else {}
    return Problem(line + text.count("\n", 0, mark.start), message, topic, options)
