"""What became of each span of a text."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from .left_out import Omission

ROLLS_OR_NOTE = "may be rolls or a note."


class MarkKind(StrEnum):
    ROLL = "roll"
    SHOOTER = "shooter"
    #: The point that a log begins on.
    OPENING = "opening"
    LEFT_OUT = "left-out"
    #: It may be rolls or not.
    DOUBT = "doubt"
    #: It looks like a roll and cannot be one.
    FAULT = "fault"


class TextMark(NamedTuple):
    start: int
    end: int
    kind: MarkKind
    #: An Omission, a name, a point, or a sentence about the span that lacks its subject.
    why: str = ""
    rolls: bytes = b""
    #: For a doubt about bare numbers: what they may be instead of rolls, such as a line number.
    topic: str = ""

    @property
    def omission(self) -> Omission | None:
        """The kind that it is listed under, if it is left out and the player is to be told."""
        return self.why if isinstance(self.why, Omission) else None


class Span(NamedTuple):
    """A piece of a line, and its place there."""

    text: str = ""
    start: int = 0

    def part(self, start: int, end: int | None = None) -> "Span":
        return Span(self.text[start:end], self.start + start)

    def mark(self, kind: MarkKind, why: str = "", rolls: bytes = b"") -> TextMark:
        return TextMark(self.start, self.start + len(self.text), kind, why, rolls)

    def left_out(self, kind: Omission) -> TextMark:
        return self.mark(MarkKind.LEFT_OUT, kind)

    def ignored(self) -> TextMark:
        """Left out, and not listed by this mark: a header, a bullet, or one of our own comments."""
        return self.mark(MarkKind.LEFT_OUT)

    def doubt(self, why: str = ROLLS_OR_NOTE, topic: str = "") -> TextMark:
        return self.mark(MarkKind.DOUBT, why)._replace(topic=topic)

    def read_as(self, rolls: bytes, why_not: str = "") -> TextMark:
        return self.mark(MarkKind.ROLL, "", rolls) if rolls else self.mark(MarkKind.FAULT, why_not)


def unsettled(marks: Iterable[TextMark]) -> list[TextMark]:
    return [mark for mark in marks if mark.kind in (MarkKind.DOUBT, MarkKind.FAULT)]


def rolls_in(marks: Iterable[TextMark]) -> bytes:
    return b"".join([mark.rolls for mark in marks])
