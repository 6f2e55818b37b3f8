"""The account of a reading, in constant memory: its first lines in full, then only counts."""

from ..errors import excerpt
from .errors import MAX_PROBLEMS, SKIP, Problem, Unsettled
from .marks import Fate, Mark, rolls_in, unsettled

HEADER = "the header"
SHOWN_LINES, _SHOWN_LENGTH, _NAMED_LINES, _MAX_SKIPPED = 300, 20_000, 2_000, 100


class Ledger:
    def __init__(self) -> None:
        self.rolls = self.skipped_count = 0
        #: The point that the log begins on.
        self.first_point: int | None = None
        self.shown: list[tuple[int, str, list[Mark]]] = []
        self.shows_all, self._room = True, _SHOWN_LENGTH
        #: By line, and by the number of rolls before the name.
        self.skipped: dict[int, str] = {}
        self.shooters: dict[int, str] = {}
        self.problems: dict[object, Problem] = {}

    def wants_marks(self, line: int, of_a_note: bool = False) -> bool:
        """Once it does not, lines that were seen before may just be counted."""
        has_room = of_a_note and self.skipped_count < _MAX_SKIPPED
        return self.shows_all or has_room or (bool(self.shooters) and line <= _NAMED_LINES)

    def enter(self, line: int, text: str, marks: list[Mark]) -> bytes:
        """Account for a line, or a record of several, and return its rolls."""
        rolls, marks = rolls_in(marks), sorted(marks)
        if self.shows_all and text.strip():
            self.shown.append((line, text[: self._room], marks[: self._room]))
            self._room -= len(text)
            self.shows_all = self._room > 0 and len(self.shown) < SHOWN_LINES
        for mark in marks:
            if mark.fate is Fate.SHOOTER and line <= _NAMED_LINES:
                self.shooters[self.rolls] = mark.why
            self.first_point = int(mark.why) if mark.fate is Fate.OPENING else self.first_point
            self.rolls += len(mark.rolls)
        # One fault often brings another, so a line has one.
        for mark in sorted(unsettled(marks), key=lambda mark: mark.fate is Fate.DOUBT)[:1]:
            self.ask(problem_at(line, text, mark))
        if not rolls and any(m.fate is Fate.LEFT_OUT and m.why not in ("", HEADER) for m in marks):
            self.skipped_count += 1
            self.skipped |= {line: excerpt(text, 100)} if len(self.skipped) < _MAX_SKIPPED else {}
        return rolls

    def ask(self, problem: Problem) -> None:
        if problem.topic in self.problems:
            self.problems[problem.topic].places += 1
        elif len(self.problems) < MAX_PROBLEMS:
            self.problems[problem.topic or problem.line] = problem
        elif not self.shows_all:
            raise Unsettled(*self.problems.values())


def problem_at(line: int, text: str, mark: Mark, topic: str = "", to_skip: str = "") -> Problem:
    """A short place is given with enough of its line to find it by."""
    before = text[max(0, mark.start - 20) : mark.start].rpartition("\n")[2]
    place, after = text[mark.start : mark.end], text[mark.end : mark.end + 20].partition("\n")[0]
    is_lost = len(place) <= 10 and (before + after).strip()
    around = f" in “{excerpt(before + place + after)}”" if is_lost else ""
    message, options = f"“{excerpt(place)}”{around} {mark.why}", {SKIP: to_skip} if to_skip else {}
    return Problem(line + text.count("\n", 0, mark.start), message, topic, options)
