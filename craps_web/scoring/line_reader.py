"""The rolls on each line of a list or a transcript, once its style is known."""

import re

from . import codes
from .codes import AS_PAIRS, AS_TOTALS
from .errors import Fault
from .groups import (
    MANGLED_PAIR,
    SPREADSHEET_DATE,
    SYMBOL_PAIRS,
    as_pairs,
    as_totals,
    groups_in,
    total_code,
)
from .lines import Holds, Line, read_line, unclear
from .log import Log
from .statements import pair_symbol
from .style import Style

_MAX_REMEMBERED = 20_000
_MAX_REMEMBERED_LENGTH = 200


class LineReader:
    def __init__(self, style: Style, log: Log) -> None:
        self._style, self._log = style, log
        # Lists repeat a few dozen lines, so most are looked up and not parsed.
        self._rolls_of: dict[str, bytes] = {"": b""}
        self._parsed: dict[str, Line] = {}
        #: The last roll of the line just before, if it held any.
        self._just_rolled: int | None = None

    def read(self, first_line: int, texts: list[str]) -> bytes:
        counter = self._style.counter
        bare = counter.sub("\t", "\n".join(texts)).split("\n") if counter else texts
        try:
            found = list(map(self._rolls_of.__getitem__, bare))
        except KeyError:
            found = []
            for number, (text, key) in enumerate(zip(texts, bare, strict=True), first_line):
                found.append(self._rolls_of.get(key) or self._read_line(number, text, key))
                self._just_rolled = found[-1][-1] if found[-1] else None
        self._just_rolled = found[-1][-1] if found[-1] else None
        return b"".join(found)

    def finish(self) -> None:
        """No line waits for another, so nothing is left open."""

    def _read_line(self, number: int, text: str, bare: str) -> bytes:
        line = self._parsed.get(bare) or read_line(bare)
        try:
            rolls = self._rolls_in(line, text)
        except Fault as fault:
            self._log.fault(number, fault)
            return b""
        if rolls is None or line.has_remark:
            self._log.skip(number, text, in_part=bool(rolls))
        if len(self._parsed) > _MAX_REMEMBERED:
            self._parsed, self._rolls_of = {}, {"": b""}
        if len(bare) < _MAX_REMEMBERED_LENGTH:
            self._parsed[bare] = line
            if rolls and not line.has_remark:
                self._rolls_of[bare] = rolls
        return rolls or b""

    def _rolls_in(self, line: Line, text: str) -> bytes | None:
        """The line's rolls in this text's style, None to skip it, or a Fault."""
        style = self._style
        if line.fault and (not style.transcript or re.search(r"\[|rolled|threw", text, re.I)):
            raise line.fault.with_traceback(None)
        match line.holds:
            case Holds.NOTHING if not any(map(str.isdigit, text)):
                return b""
            case Holds.STATEMENT if line.groups[0].text in SYMBOL_PAIRS or style.transcript:
                return None if self._is_echo(line) else self._read(line)
            case Holds.ROLLS if style.transcript and line.groups:
                pairs = all(len(group.tokens) == 2 and len(group.text) < 5 for group in line.groups)
                sure = pairs or line.groups[0].text in SYMBOL_PAIRS
                return self._read(line) if sure and not re.search("[A-Za-z$]", text) else None
            case Holds.ROLLS:
                return self._read(line)
            case Holds.MAYBE_ROLLS if self._is_in_style(line):
                return self._read(line)
            case Holds.MAYBE_ROLLS | Holds.STATEMENT if not style.transcript:
                suspect = line.is_telling or self._is_among_rolls
                if self._has_usual_pairs(line) or (suspect and self._looks_like_rolls(line)):
                    raise unclear(text)
            case Holds.UNCLEAR if self._is_among_rolls and not style.transcript:
                raise unclear(text)
            case Holds.DATE if MANGLED_PAIR.search(text):
                if style.reading == AS_PAIRS or self._is_among_rolls:
                    raise Fault(text, SPREADSHEET_DATE)
            case Holds.DATE if style.reading == AS_PAIRS and self._is_among_rolls:
                if style.joints & {"-", "/"}:
                    raise Fault(text, SPREADSHEET_DATE)
        return None

    @property
    def _is_among_rolls(self) -> bool:
        """A heading follows a blank line or another note; this line follows a roll."""
        return self._just_rolled is not None

    def _is_echo(self, line: Line) -> bool:
        """A sentence that repeats the total of the roll just before it."""
        if self._just_rolled is None or not codes.has_faces(self._just_rolled):
            return False
        return [group.text for group in line.groups] == [str(codes.TOTAL[self._just_rolled])]

    def _is_in_style(self, line: Line) -> bool:
        """Whether numbers among words are written as this list writes its rolls."""
        style = self._style
        if style.wordy or (style.named and line.named):
            return True
        return line.has_remark and self._has_usual_pairs(line)

    def _has_usual_pairs(self, line: Line) -> bool:
        style = self._style
        return style.reading == AS_PAIRS and all(
            group.joint in style.joints for group in line.groups
        )

    def _looks_like_rolls(self, line: Line) -> bool:
        tokens = [token for group in line.groups for token in group.tokens]
        if self._style.reading == AS_TOTALS:
            return 2 * sum(bool(total_code(token)) for token in tokens) > len(tokens)
        # "Table 3" has a lone digit, and so has "3,oops", which was meant for a pair.
        faces = sum(len(token) == 1 for token in tokens)
        return self._style.run_together or faces > (not line.has_remark) or line.is_telling

    def _read(self, line: Line) -> bytes:
        style, groups = self._style, line.groups
        if style.reading == AS_TOTALS:
            if line.numbering and total_code(line.numbering) and not style.numbered:
                raise Fault(f"{line.numbering}.", "may be a roll or the line's number.")
            return as_totals(groups)
        if style.summed and line.size == 3:
            tokens = [token for group in groups for token in group.tokens]
            groups = tuple(groups_in(pair_symbol(" ".join(tokens), *tokens)))
        return as_pairs(groups, style.run_together)
