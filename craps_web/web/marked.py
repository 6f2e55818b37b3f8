"""Splitting a text at its marks, so that a page can show how it was read."""

from collections.abc import Iterator

from ..rolls.ledger import MAX_SHOWN_LINES, Ledger
from ..rolls.marks import TextMark

#: A piece of text and its mark. Punctuation and a table's other columns have no mark.
Part = tuple[str, TextMark | None]


def parts(text: str, marks: list[TextMark]) -> Iterator[Part]:
    """Yield the whole text in parts. A mark that is empty, or overlaps the last, is skipped."""
    position = 0
    for mark in marks:
        if position <= mark.start < min(mark.end, len(text)):
            yield text[position : mark.start], None
            yield text[mark.start : mark.end], mark
            position = mark.end
    yield text[position:], None


def lines(ledger: Ledger) -> list[tuple[int, list[Part]]]:
    """Return the number and the parts of each of the text's first lines."""
    result: list[tuple[int, list[Part]]] = []
    for number, text, marks in ledger.shown:
        result.append((number, []))
        for part, mark in parts(text, marks):
            # A table's row or a JSON document may span several lines.
            first, *continuations = part.split("\n")
            result[-1][1].append((first, mark))
            for continuation in continuations:
                number += 1
                result.append((number, [(continuation, mark)]))
    return result[:MAX_SHOWN_LINES]
