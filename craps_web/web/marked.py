"""A text in parts, for showing how it was read. A part with no mark is punctuation or a column."""

from collections.abc import Iterator

from ..rolls.ledger import SHOWN_LINES, Ledger
from ..rolls.marks import TextMark

Part = tuple[str, TextMark | None]


def parts(text: str, marks: list[TextMark]) -> Iterator[Part]:
    at = 0
    for mark in marks:
        if at <= mark.start < min(mark.end, len(text)):
            yield text[at : mark.start], None
            yield text[mark.start : (at := mark.end)], mark
    yield text[at:], None


def lines(ledger: Ledger) -> list[tuple[int, list[Part]]]:
    """The start of the text. A table's row or a JSON document may span several lines."""
    found: list[tuple[int, list[Part]]] = []
    for number, text, marks in ledger.shown:
        found.append((number, []))
        for part, mark in parts(text, marks):
            first, *others = part.split("\n")
            found[-1][1].append((first, mark))
            found += [(found[-1][0] + n, [(more, mark)]) for n, more in enumerate(others, start=1)]
    return found[:SHOWN_LINES]
