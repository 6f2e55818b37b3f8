"""The rolls on each line of a list or a transcript, once its style is known."""

import re
from collections.abc import Callable

from . import codes
from .codes import AS_PAIRS, AS_TOTALS
from .errors import Fault
from .groups import (
    MANGLED_PAIR,
    SPREADSHEET_DATE,
    Group,
    as_pairs,
    as_totals,
    groups_in,
    total_code,
)
from .holds import Holds, Line, unclear
from .lines import MAX_REMEMBERED, REMEMBERED_LENGTH
from .log import Log
from .statements import pair_symbol
from .style import Style


class LineReader:
    def __init__(self, style: Style, log: Log, read: Callable[[str], Line]) -> None:
        self._style, self._log, self._parse = style, log, read
        # Lists repeat a few dozen lines, so most are looked up and not parsed.
        self._rolls_of: dict[str, bytes] = {"": b""}
        self._last_roll: int | None = None
        #: A heading follows a blank line or another note. This is set after a line of rolls.
        self._among_rolls = False

    def read(self, first_line: int, texts: list[str]) -> bytes:
        counter = self._style.counter
        bare = counter.sub("\t", "\n".join(texts)).split("\n") if counter else texts
        try:
            found = list(map(self._rolls_of.__getitem__, bare))
        except KeyError:
            found = []
            for number, (text, key) in enumerate(zip(texts, bare, strict=True), first_line):
                found.append(self._rolls_of.get(key) or self._read_line(number, text, key))
                self._follow(found[-1], found[-1])
        rolls = b"".join(found)
        self._follow(rolls, found[-1])
        return rolls

    def finish(self) -> None:
        """No line waits for another, so nothing is left open."""

    def _follow(self, rolls: bytes, last_line: bytes) -> None:
        self._last_roll, self._among_rolls = (
            rolls[-1] if rolls else self._last_roll,
            bool(last_line),
        )

    def _read_line(self, number: int, text: str, bare: str) -> bytes:
        line = self._parse(bare)
        try:
            rolls = self._rolls_in(line, text)
        except Fault as fault:
            self._log.fault(number, fault)
            return b""
        if rolls is None or line.has_remark:
            self._log.skip(number, text, in_part=bool(rolls))
        if rolls and not (line.has_remark or line.may_repeat) and len(bare) < REMEMBERED_LENGTH:
            if len(self._rolls_of) > MAX_REMEMBERED:
                self._rolls_of = {"": b""}
            self._rolls_of[bare] = rolls
        return rolls or b""

    def _rolls_in(self, line: Line, text: str) -> bytes | None:
        """The line's rolls in this text's style, None to skip it, or a Fault."""
        style = self._style
        # A transcript's other lines may hold any numbers, but not those that report a roll.
        if line.fault and (not style.transcript or _reports_a_roll(line, text)):
            raise line.fault.with_traceback(None)
        if line.holds is Holds.NOTHING and not any(map(str.isdigit, text)):
            return b""
        if self._repeats_last_total(line):
            if style.reading == AS_PAIRS or line.holds is Holds.WORD_AND_NUMBER:
                return None
            if line.may_repeat:
                raise Fault(text, "may be a new roll or repeat the last. Delete or reword it.")
        if self._is_rolls(line):
            return self._read(line)
        if line.holds is Holds.DATE and self._is_mangled_pair(text):
            raise Fault(text, SPREADSHEET_DATE)
        if not style.transcript and self._may_be_rolls(line):
            raise unclear(text)
        return None

    def _is_rolls(self, line: Line) -> bool:
        style, totals = self._style, self._style.reading == AS_TOTALS
        if line.holds is Holds.STATEMENT:
            return style.transcript or line.has_sure_pair
        if style.transcript:
            # Its other numbers are bets and tallies, unless they are written as a roll.
            pairs = all(group.joint and len(group.text) < 5 for group in line.groups)
            as_a_roll = line.label or line.has_sure_pair or (pairs and not line.has_remark)
            return line.holds is Holds.ROLLS and bool(as_a_roll)
        if line.holds is Holds.MAYBE_ROLLS:
            is_title = style.hands and totals and self._last_roll is None and "7" not in line.tokens
            in_style = style.trusts(line) and not is_title
            return in_style or (line.has_remark and self._has_usual_pairs(line))
        return line.holds is Holds.ROLLS and not self._is_short_date(line)

    def _may_be_rolls(self, line: Line) -> bool:
        """For a line that is not plainly rolls: whether skipping it could lose one."""
        style, totals = self._style, self._style.reading == AS_TOTALS
        if line.holds is Holds.SEVEN_OUT:
            return self._among_rolls and codes.TOTAL[self._last_roll or 0] != 7
        if line.holds is Holds.STATEMENT:
            return True
        if line.holds is Holds.UNCLEAR or line.holds is Holds.ROLLS:
            return self._among_rolls
        if not line.groups or not self._looks_like_rolls(line):
            return False
        if line.holds is Holds.WORD_AND_NUMBER:
            return totals and style.singles and self._among_rolls
        if line.size == 1 and line.label:
            return style.singles
        after_the_title = line.size > 2 and self._last_roll is not None
        usual = self._has_usual_pairs(line)
        return usual or line.is_telling or after_the_title or self._among_rolls

    def _repeats_last_total(self, line: Line) -> bool:
        if line.holds is Holds.ROLLS or self._last_roll is None:
            return False
        return line.tokens == [str(codes.TOTAL[self._last_roll])]

    def _is_mangled_pair(self, text: str) -> bool:
        pairs = self._style.reading == AS_PAIRS
        if MANGLED_PAIR.search(text):
            return pairs or self._among_rolls
        return pairs and self._among_rolls and bool(self._style.joints & {"-", "/"})

    def _is_short_date(self, line: Line) -> bool:
        return len(line.groups) == 1 and self._is_slashed_date(line.groups[0])

    def _is_slashed_date(self, group: Group) -> bool:
        """Among totals, 3/4 is no two rolls."""
        style = self._style
        return (
            style.reading == AS_TOTALS
            and not style.slashed
            and bool(re.search(r"\d/\d", group.text))
        )

    def _has_usual_pairs(self, line: Line) -> bool:
        style = self._style
        return style.reading == AS_PAIRS and all(g.joint in style.joints for g in line.groups)

    def _looks_like_rolls(self, line: Line) -> bool:
        tokens = line.tokens
        if self._style.reading == AS_TOTALS:
            return 2 * sum(bool(total_code(token)) for token in tokens) > len(tokens)
        # "Table 3" has a lone digit, and so has "3 whoa", which was meant for a pair.
        faces = sum(len(token) == 1 for token in tokens)
        sure = line.is_telling or self._has_usual_pairs(line)
        return self._style.run_together or faces > (not line.has_remark) or sure

    def _read(self, line: Line) -> bytes:
        style, groups = self._style, line.groups
        if style.reading == AS_PAIRS:
            if style.summed and line.size == 3:
                groups = tuple(groups_in(pair_symbol(" ".join(line.tokens), *line.tokens)))
            return as_pairs(groups, style.run_together)
        if line.numbering and total_code(line.numbering) and not style.numbered:
            raise Fault(line.numbering, "may be a roll or the line's number.")
        for group in filter(self._is_slashed_date, groups):
            raise Fault(group.text, "may be a date or a pair. Put a colon after a date.")
        return as_totals(groups)


def _reports_a_roll(line: Line, text: str) -> bool:
    return line.holds is Holds.STATEMENT or bool(re.search(r"\[|rolled|threw", text, re.I))
