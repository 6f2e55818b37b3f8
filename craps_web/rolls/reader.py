"""Reads a whole text as rolls, a block at a time, and never passes over one in silence."""

from collections.abc import Iterator

from ..errors import excerpt
from .codes import AS_PAIRS, AS_TOTALS
from .errors import Unreadable
from .line_reader import LineReader
from .lines import remembering_read_line
from .log import Log
from .row_reader import RowReader
from .style import CHOSEN, Style, settle_style
from .tables import find_columns, unknown_header
from .text import blocks

_NO_ROLLS = "There are no rolls to score. Write pairs such as 2,4 1,1 or totals such as 6 2 7."


class Reader:
    """Iterate once for the rolls, as `codes`. Unreadable, when raised, voids those given so far.

    `choice` is the user's reading, "pairs" or "totals". The first block that holds rolls settles
    the style of the whole text.
    """

    def __init__(self, texts: Iterator[str], choice: str | None = None) -> None:
        self._blocks = blocks(texts)
        self._choice = choice
        self._read_line = remembering_read_line()
        self.style = Style(choice or AS_PAIRS)
        self.log = Log(self.style.reading)
        self._lines: LineReader | RowReader = LineReader(self.style, self.log, self._read_line)

    def __iter__(self) -> Iterator[bytes]:
        found = False
        for first_line, text in self._blocks:
            lines = text.split("\n")
            start = 0 if self.style.because else self._settle(first_line, lines)
            rolls = self._lines.read(first_line + start, lines[start:])
            found = found or bool(rolls)
            yield rolls
        self._lines.finish()
        self.log.check()
        if not found:
            skipped = self.log.skipped
            example = f" Skipped as a note, for one: “{skipped[-1].text}”." if skipped else ""
            raise Unreadable(_NO_ROLLS + example)

    def up_to(self, most: int, advice: str) -> bytes:
        """All the rolls, or Unreadable as soon as there are more than `most`."""
        rolls = bytearray()
        for more in self:
            rolls += more
            if len(rolls) > most:
                raise Unreadable(
                    f"This list has more than {most:,} rolls, the limit here. {advice}"
                )
        return bytes(rolls)

    def _settle(self, first_line: int, lines: list[str]) -> int:
        """Settle the style if these lines show it, and return how many of them that used up."""
        if columns := find_columns(lines):
            reading = self._choice or (AS_PAIRS if columns.faces else AS_TOTALS)
            self.style = Style(reading, CHOSEN if self._choice else columns.because)
            self.log.reading = reading
            self._lines = RowReader(columns, reading, self.log)
            for number, text in enumerate(lines[: columns.at], first_line):
                if any(map(str.isalnum, text)):
                    self.log.skip(number, text)
            return columns.at + 1
        if style := settle_style(lines, self._choice, self._read_line):
            self.style, self.log.reading = style, style.reading
            self._lines = LineReader(style, self.log, self._read_line)
            guessed = style.reading == AS_TOTALS and not (self._choice or style.counter)
            if guessed and (header := unknown_header(lines)):
                raise Unreadable(
                    f"No column of “{excerpt(header)}” is named as the rolls. Call that column "
                    "Total, or the two dice Die 1 and Die 2. If every cell is a total, "
                    "row after row, choose the reading “totals”."
                )
        return 0
