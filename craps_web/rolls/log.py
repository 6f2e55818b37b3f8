"""What a reading passed over, and what it could not read."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ..errors import excerpt
from .errors import MAX_PROBLEMS, BadRolls, Fault, Problem

MAX_SKIPPED = 100


class Skipped(NamedTuple):
    line: int
    text: str
    #: The line's rolls were read, and only the words beside them skipped.
    in_part: bool


@dataclass
class Log:
    reading: str
    #: The first MAX_SKIPPED of them.
    skipped: list[Skipped] = field(default_factory=list)
    skipped_count: int = 0
    problems: list[Problem] = field(default_factory=list)

    def skip(self, line: int, text: str, in_part: bool = False) -> None:
        self.skipped_count += 1
        if len(self.skipped) < MAX_SKIPPED:
            self.skipped.append(Skipped(line, excerpt(text, 100), in_part))

    def fault(self, line: int, fault: Fault) -> None:
        """Note a bad roll, and give up once there are enough to show."""
        self.problems.append(Problem(line, str(fault)))
        if len(self.problems) >= MAX_PROBLEMS:
            self.check()

    def check(self) -> None:
        if self.problems:
            raise BadRolls(self.problems, self.reading)
