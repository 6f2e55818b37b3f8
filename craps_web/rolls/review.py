"""A draft that also asks about plain lines, for the button "Change what counts"."""

from collections.abc import Iterable
from itertools import pairwise

from ..engine import codes
from ..files.typography import normalize_typography
from . import confirmed
from .choices import CHOICE_LINE
from .clauses import NUMBERS_ONLY, Clause
from .draft import Draft, DraftLine
from .errors import Answers
from .marks import MarkKind, TextMark, rolls_in
from .reading import Reading
from .tables import TableRoute
from .tokens import JOINED, OFF, ON, Token, selected_rolls, tokens_in
from .words import LINK, SEPARATE_TIME_OR_DATE, blank_out, compile_verbose

#: Even in a review, no part of a link, a time or a date becomes a token.
_NEVER_A_TOKEN = compile_verbose(f"{LINK} | {SEPARATE_TIME_OR_DATE}")
#: Past this line number, a line is reviewed only if some part of it was not counted.
_LAST_LINE_ALWAYS_REVIEWED = 60
#: Past this line number the reader uses its cache again, for speed. A line that it finds there is
#: not reviewed, even if its time stamp or its line number was not counted.
_LAST_LINE_READ_IN_FULL = 20_000


class Review(Draft):
    """A draft that can also ask about the lines that the reader was sure of.

    If `is_reviewing` is true, every number becomes a token, whose state shows how it was read, and
    a plain line is rewritten only if the player changes it. Otherwise this is an ordinary `Draft`.
    """

    def __init__(self, texts: Iterable[str], answers: Answers, is_reviewing: bool) -> None:
        super().__init__(texts, answers)
        self.is_reviewing = is_reviewing
        #: The original text of a confirmed line, held until its "Marked:" line is read.
        self._original = ""
        #: The rolls of the plain line under review. If the player keeps them, it is not rewritten.
        self._rolls_as_read: list[str] | None = None
        #: True while a "Marked:" line is under review. It needs no new comment above it.
        self._is_marked_line = False
        self._has_changed_a_line = False

    def text_with_tokens(self, record: str, marks: list[TextMark]) -> str:
        if not self.is_reviewing:
            return super().text_with_tokens(record, marks)
        return _reviewable_text(record)

    def wants_marks(self, line: int) -> bool:
        is_reviewed = self.is_reviewing and line <= _LAST_LINE_READ_IN_FULL
        return is_reviewed or self._has_changed_a_line or super().wants_marks(line)

    def plain_marks(self, line: int, record: str, marks: list[TextMark]) -> list[TextMark]:
        if not self.is_reviewing or self.route.columns or self._is_header_or_answer(record):
            return marks
        draft_line = self._line_to_review(line, record, marks)
        if not draft_line or not _is_worth_reviewing(draft_line, marks):
            return marks

        rolls = rolls_in(marks)
        self._is_marked_line = record.startswith(confirmed.MARKED) and "#" not in record
        # A line such as "7 out" depends on the roll before it, which the player may have changed.
        # Such a line is rewritten, so that it keeps the meaning that the player saw.
        depends_on_changed_line = self._has_changed_a_line and self.history.was_consulted
        if not depends_on_changed_line:
            self._rolls_as_read = [codes.PLAIN_TEXT[roll] for roll in rolls]
        # The player may treat another line with the same text differently.
        self.history.prevent_caching()
        new_marks = self.ask_player(draft_line)
        self._rolls_as_read = None
        self._is_marked_line = False
        if rolls_in(new_marks) == rolls:
            return marks
        self._has_changed_a_line = True
        return new_marks

    def _is_header_or_answer(self, record: str) -> bool:
        is_header = isinstance(self.route, TableRoute) and record == self.route.header
        return is_header or bool(CHOICE_LINE.match(record))

    def _line_to_review(self, line: int, record: str, marks: list[TextMark]) -> DraftLine | None:
        """Return the record as a draft's line. A confirmed line is shown in its original words.

        Returns None for the comment above a "Marked:" line, as the two are reviewed together.
        """
        original = self._original
        self._original = ""
        if comment := confirmed.ORIGINAL.match(record):
            if comment["tag"] == confirmed.COUNTED:
                self._original = comment["text"]
                return None
            return _from_original(line, comment["text"], b"")
        if trailing := confirmed.TRAILING_ORIGINAL.match(record):
            return _from_original(line, trailing["text"], rolls_in(marks))
        if original and record.startswith(confirmed.MARKED):
            return _from_original(line, original, rolls_in(marks))
        return _from_marks(line, record, marks, self.route.reading)

    def rewrite(self, draft_line: DraftLine, rolls: list[str], is_counted: bool) -> None:
        if [roll.removesuffix(" out") for roll in rolls] == self._rolls_as_read:
            return
        if self._is_marked_line and rolls:
            self.replacements[draft_line.line] = self.marked_lines(rolls)
        else:
            super().rewrite(draft_line, rolls, is_counted)


def _is_worth_reviewing(draft_line: DraftLine, marks: list[TextMark]) -> bool:
    kinds = {mark.kind for mark in marks}
    has_rolls = bool(rolls_in(marks))
    holds_only_a_first_die = MarkKind.ROLL in kinds and not has_rolls
    if holds_only_a_first_die or MarkKind.OPENING in kinds:
        return False
    leaves_out = any(mark.omission for mark in marks) or OFF in draft_line.suggested
    return leaves_out or (has_rolls and draft_line.line <= _LAST_LINE_ALWAYS_REVIEWED)


def _reviewable_text(text: str) -> str:
    return blank_out(_NEVER_A_TOKEN, normalize_typography(text))


def _from_marks(line: int, record: str, marks: list[TextMark], reading: Reading) -> DraftLine:
    """Make a token that is on for each roll, and a token that is off for every other number."""
    counted = []
    other_text = list(_reviewable_text(record))
    for mark in marks:
        if mark.kind is not MarkKind.ROLL:
            continue
        other_text[mark.start : mark.end] = " " * (mark.end - mark.start)
        if mark.rolls:
            counted.append(Token(mark.start, mark.end, mark.rolls, 0, ON))
        elif counted and not record[counted[-1].end : mark.start].strip(' \t,;|"'):
            # The second die of a table's row becomes part of the first die's token.
            counted[-1] = counted[-1]._replace(end=mark.end)
    tokens = counted + tokens_in("".join(other_text), reading)
    # The tokens are shown in the order of the text, unless that would reorder the rolls.
    if all(before.start < after.start for before, after in pairwise(counted)):
        tokens.sort()
    counted_set = set(counted)
    states = "".join(ON if token in counted_set else OFF for token in tokens)
    return _plain_draft_line(line, record, tokens, states)


def _from_original(line: int, original: str, rolls: bytes) -> DraftLine:
    """Switch on the tokens of a confirmed line's original text that give its rolls.

    Rolls that the original lacks, such as those typed in later, are appended to it.
    """
    tokens = tokens_in(_reviewable_text(original), Reading())
    states = ""
    while len(states) < len(tokens):
        next_two = tokens[len(states) : len(states) + 2]
        matched = _states_that_make(rolls[:1], next_two) if rolls else ""
        if matched:
            rolls = rolls[1:]
        states += matched or OFF
    for roll in rolls:
        start = len(original) + len(", ")
        original += f", {codes.PLAIN_TEXT[roll]}"
        tokens.append(Token(start, len(original), bytes([roll]), 0, ON))
    return _plain_draft_line(line, original, tokens, states + ON * len(rolls))


def _states_that_make(roll: bytes, tokens: list[Token]) -> str:
    """Return the states with which both tokens, or else the first, make the roll, or "" if none."""
    if len(tokens) == 2 and tokens[0].face:
        marks, _ = selected_rolls(tokens, JOINED + ON, 0)
        if rolls_in(marks) == roll:
            return JOINED + ON
    return ON if tokens[0].rolls == roll else ""


def _plain_draft_line(line: int, text: str, tokens: list[Token], states: str) -> DraftLine:
    # Each token is its own clause, so a change to one line carries over token by token.
    clauses = [Clause(NUMBERS_ONLY, slice(index, index + 1)) for index in range(len(tokens))]
    return DraftLine(line, text, [], tokens, clauses, states, is_plain=True)
