"""Spans of text, and the marks that record what the reader decided about each span."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from .left_out import Omission


class MarkKind(StrEnum):
    ROLL = "roll"
    SHOOTER = "shooter"
    #: The span gives the point that is on when the list begins.
    OPENING = "opening"
    LEFT_OUT = "left-out"
    #: The span may or may not be rolls.
    DOUBT = "doubt"
    #: The span looks like a roll but cannot be one, such as "3,7" among pairs.
    FAULT = "fault"


class TextMark(NamedTuple):
    start: int
    end: int
    kind: MarkKind
    #: For a doubt or a fault, the rest of a sentence whose subject is the span, such as "may be a
    #: date." For the other kinds, the shooter's name, the opening point or an `Omission`.
    detail: str = ""
    rolls: bytes = b""
    #: For a doubt about bare numbers, what they may be instead of rolls, such as a line number.
    topic: str = ""
    #: True for a doubt that has no more specific reason than that the text may be a note.
    is_generic: bool = False

    @property
    def omission(self) -> Omission | None:
        """The heading that the span is listed under in "Not counted", or None if it is unlisted."""
        return self.detail if isinstance(self.detail, Omission) else None


class Span(NamedTuple):
    """A piece of a record, with the offset at which it starts in that record."""

    text: str = ""
    start: int = 0

    def part(self, start: int, end: int | None = None) -> "Span":
        return Span(self.text[start:end], self.start + start)

    def mark(self, kind: MarkKind, detail: str = "", rolls: bytes = b"") -> TextMark:
        return TextMark(self.start, self.start + len(self.text), kind, detail, rolls)

    def left_out(self, omission: Omission) -> TextMark:
        return self.mark(MarkKind.LEFT_OUT, omission)

    def ignored(self) -> TextMark:
        """Mark the span as left out without listing it, as for a header or a bullet."""
        return self.mark(MarkKind.LEFT_OUT)

    def doubt(self, reason: str = "", topic: str = "") -> TextMark:
        mark = self.mark(MarkKind.DOUBT, reason or "may be rolls or a note.")
        return mark._replace(topic=topic, is_generic=not reason)

    def fault(self, reason: str) -> TextMark:
        return self.mark(MarkKind.FAULT, reason)

    def read_as(self, rolls: bytes, reason_if_none: str = "") -> TextMark:
        """Mark the span as these rolls, or as a fault if `rolls` is empty."""
        return self.mark(MarkKind.ROLL, "", rolls) if rolls else self.fault(reason_if_none)


def unsettled(marks: Iterable[TextMark]) -> list[TextMark]:
    """Return the doubts and the faults, which the player must settle."""
    return [mark for mark in marks if mark.kind in (MarkKind.DOUBT, MarkKind.FAULT)]


def rolls_in(marks: Iterable[TextMark]) -> bytes:
    return b"".join([mark.rolls for mark in marks])
