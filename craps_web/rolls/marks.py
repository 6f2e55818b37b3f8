"""What became of each span of a text: a roll, plainly no roll, a question or a fault."""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple, Protocol

from . import codes
from .errors import Answers

#: The answers about a place.
IS_ROLL, IS_TWO, IS_SEVEN, IS_NO_ROLL = "roll", "two", "seven", "skip"
#: The reason for leaving out words that stand beside rolls.
REMARK = "a remark"
HEADER = "the header"


class Fate(StrEnum):
    ROLL = "roll"
    SHOOTER = "shooter"
    LEFT_OUT = "left-out"
    DOUBT = "doubt"
    FAULT = "fault"


class Span(Protocol):
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


class Cell(NamedTuple):
    """A piece of a record's text, and its place there."""

    text: str = ""
    start: int = 0

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class Mark(NamedTuple):
    start: int
    end: int
    fate: Fate
    #: Why it was left out, the shooter's name, or a sentence about it that lacks its subject.
    why: str = ""
    rolls: bytes = b""
    #: Doubts with one topic take one answer.
    topic: str = ""
    #: Each answer, with the rolls that it would give.
    options: tuple[tuple[str, bytes], ...] = ()

    def moved(self, by: int) -> "Mark":
        return Mark(self.start + by, self.end + by, *self[2:])


def roll(span: Span, rolls: bytes) -> Mark:
    return Mark(span.start, span.end, Fate.ROLL, "", rolls)


def left_out(span: Span, why: str) -> Mark:
    return Mark(span.start, span.end, Fate.LEFT_OUT, why)


def fault(span: Span, why: str) -> Mark:
    return Mark(span.start, span.end, Fate.FAULT, why)


def doubt(span: Span, why: str, topic: str, rolls: bytes = b"") -> Mark:
    """With no `rolls` it cannot be a roll as it stands, so that answer is not offered."""
    options = ((IS_ROLL, rolls), (IS_NO_ROLL, b"")) if rolls else ((IS_NO_ROLL, b""),)
    topic = topic if rolls else f"stray {topic}"
    return Mark(span.start, span.end, Fate.DOUBT, why, b"", topic, options)


def dice(span: Span, first: int, second: int, total: int | None = None) -> Mark:
    """Two faces, checked against the total that was written with them."""
    rolls = codes.of_dice(first, second)
    if not rolls:
        return fault(span, "is not a pair of dice: a die shows 1 to 6.")
    if total not in (None, first + second):
        return fault(span, f"disagrees with itself: {first} and {second} make {first + second}.")
    return roll(span, rolls)


def answered(mark: Mark, answers: Answers) -> Mark:
    if mark.fate is Fate.DOUBT:
        for option, rolls in mark.options:
            if answers.get(mark.topic) == option:
                return roll(mark, rolls) if rolls else left_out(mark, "your answer")
    return mark


def is_plain(marks: Iterable[Mark]) -> bool:
    """Whether there is nothing to tell the user."""
    return all(mark.fate not in (Fate.DOUBT, Fate.FAULT) and mark.why != REMARK for mark in marks)


def rolls_in(marks: Iterable[Mark]) -> bytes:
    return b"".join([mark.rolls for mark in marks])


def shape(text: str) -> str:
    """What places that are alike share: "Pressed 6 and 8" and "pressed 5" are "pressed #"."""
    parts = re.findall(r"[^\W\d_]++|\d++", text[:200].lower())
    words = " ".join("#" if part.isdecimal() else part for part in parts)
    return re.sub(r"#(?: (?:and )?#)*+", "#", words)[:60].strip() or "signs"
