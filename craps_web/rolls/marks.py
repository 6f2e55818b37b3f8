"""What became of each span of a text."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple


class Fate(StrEnum):
    ROLL = "roll"
    SHOOTER = "shooter"
    #: The point that a log begins on.
    OPENING = "opening"
    LEFT_OUT = "left-out"
    #: It may be rolls or not.
    DOUBT = "doubt"
    #: It looks like a roll and cannot be one.
    FAULT = "fault"


class Mark(NamedTuple):
    start: int
    end: int
    fate: Fate
    #: Why it was left out, a name, a point, or a sentence about it that lacks its subject.
    why: str = ""
    rolls: bytes = b""


class Span(NamedTuple):
    """A piece of a line, and its place there."""

    text: str = ""
    start: int = 0

    def part(self, start: int, end: int | None = None) -> "Span":
        return Span(self.text[start:end], self.start + start)

    def mark(self, fate: Fate, why: str = "", rolls: bytes = b"") -> Mark:
        return Mark(self.start, self.start + len(self.text), fate, why, rolls)

    def left_out(self, why: str = "") -> Mark:
        return self.mark(Fate.LEFT_OUT, why)

    def doubt(self, why: str = "may be rolls or a note.") -> Mark:
        return self.mark(Fate.DOUBT, why)

    def read_as(self, rolls: bytes, why_not: str = "") -> Mark:
        return self.mark(Fate.ROLL, "", rolls) if rolls else self.mark(Fate.FAULT, why_not)


def unsettled(marks: Iterable[Mark]) -> list[Mark]:
    return [mark for mark in marks if mark.fate in (Fate.DOUBT, Fate.FAULT)]


def rolls_in(marks: Iterable[Mark]) -> bytes:
    return b"".join([mark.rolls for mark in marks])
