"""A draft that also puts plain lines to the player, so that they can change what counts."""

from collections.abc import Iterable
from itertools import pairwise

from ..engine import codes
from ..files.typography import in_plain_type
from . import confirmed
from .choices import CHOICE_LINE
from .clauses import JOINED, OFF, ON, Clause, Token, places_in
from .dates import WHEN
from .draft import Draft, DraftLine, marked_rolls
from .errors import Answers
from .marks import MarkKind, TextMark, rolls_in
from .reading import Reading
from .tables import Table
from .words import LINK, blanked, pattern

#: No part of one of these could be a roll.
_NO_SWITCH = pattern(rf"{LINK} | (?<![\d:])(?<!\d[-/.]){WHEN}")
#: A longer list is reviewed up to here, and after that only its lines that leave something out.
_CLEAN_LINES_REVIEWED = 60
#: Past this line, those that leave out nothing but a prefix are passed over, to save time.
_LINES_COUNTED = 20_000


class Review(Draft):
    """While `is_reviewing`, every number is a switch, set as the reader took it.

    A plain line is rewritten only if the player changes it.
    """

    def __init__(self, texts: Iterable[str], answers: Answers, is_reviewing: bool) -> None:
        super().__init__(texts, answers)
        self.is_reviewing = is_reviewing
        #: The original of a confirmed line, until its "Marked:" line comes.
        self._original = ""
        #: The rolls of the plain line that is with the player. With these it needs no rewriting.
        self._rolls_as_read: list[str] | None = None
        self._keeps_its_comment = self._has_changed_a_line = False

    def in_question(self, record: str, marks: list[TextMark]) -> str:
        if not self.is_reviewing:
            return super().in_question(record, marks)
        return _with_switches(record)

    def wants_marks(self, line: int) -> bool:
        is_reviewed = self.is_reviewing and line <= _LINES_COUNTED
        return is_reviewed or self._has_changed_a_line or super().wants_marks(line)

    def plain_marks(self, line: int, record: str, marks: list[TextMark]) -> list[TextMark]:
        if not self.is_reviewing or self.route.columns or self._is_ours(record):
            return marks
        original, self._original = self._original, ""
        if found := confirmed.ORIGINAL.match(record):
            if found["tag"] == confirmed.COUNTED:
                self._original = found["text"]
                return marks
            draft_line = _from_rolls(line, found["text"], b"")
        elif found := confirmed.TRAILING_ORIGINAL.match(record):
            draft_line = _from_rolls(line, found["text"], rolls_in(marks))
        elif original and record.startswith(confirmed.MARKED):
            draft_line = _from_rolls(line, original, rolls_in(marks))
        else:
            draft_line = _from_marks(line, record, marks, self.route.reading)
        if not self._is_worth_a_look(draft_line, marks):
            return marks

        self._keeps_its_comment = record.startswith(confirmed.MARKED) and "#" not in record
        # A line such as "7 out" is read by the roll before it, which the player may have changed.
        may_change = self._has_changed_a_line and self.history.was_asked
        self._rolls_as_read = None if may_change else [codes.WRITTEN[r] for r in rolls_in(marks)]
        self.history.was_asked = True
        made = self.put_to_player(draft_line)
        is_unchanged = rolls_in(made) == rolls_in(marks)
        self._rolls_as_read, self._keeps_its_comment = None, False
        self._has_changed_a_line |= not is_unchanged
        return marks if is_unchanged else made

    def _is_ours(self, record: str) -> bool:
        is_header = isinstance(self.route, Table) and record == self.route.header
        return is_header or bool(CHOICE_LINE.match(record))

    def _is_worth_a_look(self, draft_line: DraftLine, marks: list[TextMark]) -> bool:
        if any(mark.kind is MarkKind.ROLL and not rolls_in(marks) for mark in marks):
            # It holds the first die of a roll that ends on the next line.
            return False
        if any(mark.kind is MarkKind.OPENING for mark in marks):
            return False
        leaves_out = any(mark.omission for mark in marks) or OFF in draft_line.suggested
        return leaves_out or (bool(rolls_in(marks)) and draft_line.line <= _CLEAN_LINES_REVIEWED)

    def rewrite(self, draft_line: DraftLine, rolls: list[str], is_counted: bool) -> None:
        if [roll.removesuffix(" out") for roll in rolls] == self._rolls_as_read:
            return
        if self._keeps_its_comment and rolls:
            self.changes[draft_line.line] = self.marked_lines(rolls)
        else:
            super().rewrite(draft_line, rolls, is_counted)


def _with_switches(text: str) -> str:
    return blanked(_NO_SWITCH, in_plain_type(text))


def _from_marks(line: int, record: str, marks: list[TextMark], reading: Reading) -> DraftLine:
    """Each roll is one switch that is on, and every other number is one that is off."""
    counted, others = [], list(_with_switches(record))
    for mark in (mark for mark in marks if mark.kind is MarkKind.ROLL):
        others[mark.start : mark.end] = " " * (mark.end - mark.start)
        if mark.rolls:
            counted.append(Token(mark.start, mark.end, mark.rolls, 0, ON))
        elif counted and not record[counted[-1].end : mark.start].strip(' \t,;|"'):
            # The second die of a table's row.
            counted[-1] = counted[-1]._replace(end=mark.end)
    left_out = places_in("".join(others), reading)
    tokens = counted + left_out
    if all(before.start < after.start for before, after in pairwise(counted)):
        tokens.sort()
    is_counted = set(counted)
    return _as_doubted(
        line, record, tokens, "".join(ON if p in is_counted else OFF for p in tokens)
    )


def _from_rolls(line: int, original: str, rolls: bytes) -> DraftLine:
    """A confirmed line, with those numbers of its original switched on that give its rolls.

    Rolls that the original lacks, such as those typed in later, are shown after it.
    """
    tokens, choice = places_in(_with_switches(original), Reading()), ""
    while len(choice) < len(tokens):
        here = tokens[len(choice) : len(choice) + 2]
        for marks in (JOINED + ON, ON):
            tried = here[: len(marks)]
            is_possible = len(tried) == len(marks) and (marks == ON or tried[0].face)
            if rolls and is_possible and rolls_in(marked_rolls(tried, marks, 0)[0]) == rolls[:1]:
                choice, rolls = choice + marks, rolls[1:]
                break
        else:
            choice += OFF
    for roll in rolls:
        start = len(original) + len(", ")
        original += f", {codes.WRITTEN[roll]}"
        tokens.append(Token(start, len(original), bytes([roll]), 0, ON))
    return _as_doubted(line, original, tokens, choice + ON * len(rolls))


def _as_doubted(line: int, text: str, tokens: list[Token], choice: str) -> DraftLine:
    """Plain lines are alike if the same switches are on, so each switch is a clause."""
    clauses = [Clause("#", slice(at, at + 1)) for at in range(len(tokens))]
    return DraftLine(line, text, [], tokens, clauses, choice, is_plain=True)
