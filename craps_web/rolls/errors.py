"""Why a text gets no score."""

from typing import NamedTuple

from ..errors import Refusal, excerpt
from .codes import READINGS

MAX_PROBLEMS = 8


class Fault(Exception):
    """Something that looks like a roll and is not one. The reader adds its line."""

    def __init__(self, text: str, cause: str) -> None:
        super().__init__(f"“{excerpt(text)}” {cause}")


class Problem(NamedTuple):
    line: int
    message: str

    def __str__(self) -> str:
        return f"Line {self.line}: {self.message}"


class Unreadable(Refusal):
    """The text gives no score. Its message says why."""

    #: Readings that are worth offering the user next.
    readings: tuple[str, ...] = ()


class BadRolls(Unreadable):
    def __init__(self, problems: list[Problem], reading: str) -> None:
        self.readings = tuple(other for other in READINGS if other != reading)
        self.problems = problems
        more = " There may be more after these." if len(problems) >= MAX_PROBLEMS else ""
        self.summary = f"Read as {reading}, the list has rolls that cannot be right.{more}"
        super().__init__("\n".join([self.summary, *map(str, problems)]))


class Ambiguous(Unreadable):
    readings = READINGS

    def __init__(self) -> None:
        super().__init__(
            "These numbers can be read as pairs of die faces or as totals, "
            "and nothing in the text says which."
        )
