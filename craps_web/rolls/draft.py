"""The draft: a reader that guesses at the lines in doubt, and can rewrite them as plain lines."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from ..engine import codes
from . import confirmed, plain
from .choices import CHOICE_LINE, choice_lines
from .clauses import Clause, clauses_in
from .documents import JsonRoute
from .errors import READING, SKIP, STRAY_CELLS, Answers, Unreadable, Unsettled
from .guesses import MAX_SAMPLED_LENGTH, TextStyle, guess, style_of
from .history import RollHistory
from .ledger import problem_for
from .left_out import Omission
from .lists import LineRoute
from .marks import MarkKind, Span, TextMark, rolls_in, unsettled
from .reader import RollReader
from .reading import bare_numbers
from .runs import NO_PARTNER
from .text import Block
from .tokens import OFF, ON, Token, phrase_tokens, possible_rolls_text, selected_rolls, tokens_in

#: The style of a text is judged from this many of its different lines.
_SAMPLE_LINES = 500


class DraftLine(NamedTuple):
    """A line that the player is asked about."""

    line: int
    text: str
    #: The reader's doubts and faults.
    unsettled: list[TextMark]
    tokens: list[Token]
    clauses: list[Clause]
    #: The suggested state of each token: OFF, ON or JOINED.
    suggested: str
    #: True if the reader was sure of the line, and the player asked to review it.
    is_plain: bool = False


class Draft(RollReader):
    """A reader that accepts its own suggestion for each line in doubt.

    The page and the command subclass it, and override `choose`, `inserted_rolls` and `decide` to
    do as the player says.
    """

    def __init__(self, texts: Iterable[str], answers: Answers) -> None:
        super().__init__(texts, answers)
        self._style = TextStyle()
        #: True if confirming the lines in doubt would change how the other lines are read. The
        #: player is then asked about every line that has bare numbers.
        self._asks_about_all = False
        #: This history follows the suggestions and not the player, so that changing one line does
        #: not change the suggestion for another.
        self._suggested_history = RollHistory()
        # A face that is waiting for its partner, by the player's choices and by the suggestions.
        self._waiting_die = 0
        self._suggested_waiting_die = 0
        # The current block.
        self._first_line = 0
        self._records: list[str] = []
        #: The lines that replace a record of the current block, keyed by the record's line number.
        self.replacements: dict[int, list[str]] = {}

    def check_no_die_is_waiting(self) -> None:
        if self._waiting_die:
            raise Unreadable(f"The last number that is marked, “{self._waiting_die}”, {NO_PARTNER}")

    def rewritten(self) -> Iterator[str]:
        """Yield the rewritten text in pieces, with the answers about the whole text at the top.

        This consumes the reader, so use it instead of iterating for the rolls.
        """
        for index, _ in enumerate(self):
            text = "".join(self._rewritten_block())
            if index == 0:
                yield choice_lines(self._answers_to_write(text)) + self.sheets_before
            yield text
        self.check_no_die_is_waiting()
        yield self.sheets_after

    def _rewritten_block(self) -> Iterator[str]:
        line = self._first_line
        records = self._records
        self._records = []
        for record in records:
            if not CHOICE_LINE.fullmatch(record):
                yield "\n".join(self.replacements.get(line, [record])) + "\n"
            line += record.count("\n") + 1

    def _answers_to_write(self, new_text: str) -> Answers:
        """Return the answers, adding the reading if the rewritten text would be read differently.

        That can happen because confirmed rolls are evidence for the reading.
        """
        route = self.route
        if not (self.replacements and isinstance(route, LineRoute) and route.reading.reason):
            return self.answers
        with suppress(Unsettled):
            new_reading = LineRoute(Block(1, new_text), self.answers).reading
            if new_reading.name == route.reading.name or not new_reading.reason:
                return self.answers
        return self.answers | {READING: route.reading.name}

    def choose_route(self, block: Block) -> None:
        super().choose_route(block)
        route = self.route
        self._style = TextStyle(route.reading)
        if not isinstance(route, LineRoute):
            return
        lines = block.text.split("\n")
        bodies = route.without_prefixes(lines)
        line_of_body = dict(zip(bodies, lines, strict=True))
        in_doubt = {}
        for body, line in list(line_of_body.items())[:_SAMPLE_LINES]:
            if route.read_fast(body):
                continue
            marks = route.marks(line, RollHistory())
            if unsettled(marks):
                in_doubt[body] = possible_rolls_text(line, marks)[:MAX_SAMPLED_LENGTH]
        if in_doubt:
            self._style = style_of(route, bodies, in_doubt, self.answers.get(READING, ""))
            others = [
                line for line, body in zip(lines, bodies, strict=True) if body not in in_doubt
            ]
            self._asks_about_all = not self._reads_the_same_alone(others)

    def _reads_the_same_alone(self, plain_lines: list[str]) -> bool:
        """Return whether the plain lines keep their reading once the others become comments."""
        try:
            alone = LineRoute(Block(1, "\n".join(plain_lines)), self.answers).reading
        except Unsettled:
            return False
        current = self.route.reading
        return (
            alone.name == current.name == self._style.reading.name and alone.joint == current.joint
        )

    def read(self, line: int, records: list[str]) -> list[bytes]:
        self._first_line = line
        self._records = records
        self.replacements = {}
        return super().read(line, records)

    def wants_marks(self, line: int) -> bool:
        return self._asks_about_all or super().wants_marks(line)

    def count_rolls(self, rolls: bytes) -> None:
        super().count_rolls(rolls)
        self._suggested_history.add(rolls)

    def marks(self, line: int, record: str) -> list[TextMark]:
        marks = super().marks(line, record)
        if self._asks_about_all and _has_bare_numbers(record):
            self.history.forget()
        elif not unsettled(marks):
            self._suggested_history.add(rolls_in(marks))
            return self.plain_marks(line, record, marks)
        elif isinstance(self.route, JsonRoute) or self.route.columns:
            return self._leave_out_stray_cells(line, record, marks)
        return self.ask_player(self._draft_line(line, record, marks))

    def plain_marks(self, line: int, record: str, marks: list[TextMark]) -> list[TextMark]:
        """Return the final marks of a record that is not in doubt. `Review` overrides this."""
        return marks

    def text_with_tokens(self, record: str, marks: list[TextMark]) -> str:
        """Return the record with spaces in place of all that should not become a token."""
        return possible_rolls_text(record, marks)

    def _leave_out_stray_cells(
        self, line: int, record: str, marks: list[TextMark]
    ) -> list[TextMark]:
        """Leave out the values in doubt, once the player agrees.

        A single value cannot be rewritten in JSON, or in a table that is read column by column.
        """
        doubts = [mark for mark in marks if mark.kind is MarkKind.DOUBT]
        if doubts and self.answers.get(STRAY_CELLS) != SKIP:
            label = "Leave out all such values"
            self.ledger.ask(problem_for(line, record, doubts[0], STRAY_CELLS, label))
        self._suggested_history.add(rolls_in(marks))
        strays = [
            TextMark(mark.start, mark.end, MarkKind.LEFT_OUT, Omission.VALUE) for mark in doubts
        ]
        return [mark for mark in marks if mark.kind is not MarkKind.DOUBT] + strays

    def _draft_line(self, line: int, record: str, marks: list[TextMark]) -> DraftLine:
        history = self._suggested_history
        open_marks = unsettled(marks)
        text = self.text_with_tokens(record, marks)
        tokens = tokens_in(text, self._style.reading)
        if tokens:
            context = possible_rolls_text(record, marks)
            guessed = guess(context, tokens, self._style, history, open_marks)
        else:
            tokens = phrase_tokens(text, history)
            guessed = ON * len(tokens)
        suggested = _guess_only_in_doubts(record, marks, tokens, guessed)

        roll_marks, self._suggested_waiting_die = selected_rolls(
            tokens, suggested, self._suggested_waiting_die
        )
        history.add(rolls_in(roll_marks))
        clauses = clauses_in(text, tokens, open_marks)
        return DraftLine(line, record, open_marks, tokens, clauses, suggested)

    def ask_player(self, draft_line: DraftLine) -> list[TextMark]:
        """Apply the player's choice for a line, plan its rewriting, and return its final marks."""
        text = draft_line.text
        states = self.choose(draft_line)
        selected, self._waiting_die = selected_rolls(draft_line.tokens, states, self._waiting_die)
        roll_marks = [mark for mark in selected if mark.rolls]

        # A fault is settled if a chosen roll ends inside it, or if the player said to skip it.
        roll_ends = {mark.end - 1 for mark in roll_marks}
        faults = [
            mark
            for mark in draft_line.unsettled + selected
            if mark.kind is MarkKind.FAULT
            and roll_ends.isdisjoint(range(mark.start, mark.end))
            and self.answers.get(text[mark.start : mark.end]) != SKIP
        ]
        for added in self.inserted_rolls(draft_line):
            index = sum(mark.start < added.start or mark.end == added.end for mark in roll_marks)
            roll_marks.insert(index, added)

        if self.decide(draft_line, roll_marks, faults):
            rolls = [roll for mark in roll_marks for roll in _write_rolls(mark, text)]
            # A line that gives only the first die of a roll is counted, though it has no roll.
            self.rewrite(draft_line, rolls, is_counted=bool(roll_marks or states.strip(OFF)))
        if not roll_marks:
            return [Span(text).left_out(Omission.LINE)]
        return plain.shooter_marks(text) + roll_marks

    def rewrite(self, draft_line: DraftLine, rolls: list[str], is_counted: bool) -> None:
        original = confirmed.as_tagged_comments(draft_line.text, is_counted)
        self.replacements[draft_line.line] = original + self.marked_lines(rolls)

    def marked_lines(self, rolls: list[str]) -> list[str]:
        lines = confirmed.marked_lines(rolls)
        return lines[::-1] if self.route.newest_first else lines

    def choose(self, draft_line: DraftLine) -> str:
        """Return a state for each of the line's tokens."""
        return draft_line.suggested

    def inserted_rolls(self, draft_line: DraftLine) -> list[TextMark]:
        """Return the rolls that the player adds to the line, as empty marks where they belong."""
        return []

    def decide(
        self, draft_line: DraftLine, roll_marks: list[TextMark], faults: list[TextMark]
    ) -> bool:
        """Return whether to rewrite the line. A fault is never dropped on a guess."""
        return not faults


def _has_bare_numbers(record: str) -> bool:
    line = plain.parse(record)
    return line.form is not plain.LineForm.MARKED and bool(bare_numbers(line.run.text).numbers)


def _guess_only_in_doubts(
    record: str, marks: list[TextMark], tokens: list[Token], guessed: str
) -> str:
    """Return the guessed state for each token in doubt, and the reader's own for the others."""
    open_marks = unsettled(marks)
    # Where marks overlap, a doubt or a fault wins.
    kind_at = {
        offset: mark.kind for mark in marks + open_marks for offset in range(mark.start, mark.end)
    }
    for mark in open_marks:
        if record[mark.start : mark.end] in ("+", "-"):
            # A sign in doubt, as in "+10", puts the number after it in doubt.
            kind_at[mark.end] = MarkKind.DOUBT
    states = ""
    for token, guessed_state in zip(tokens, guessed, strict=True):
        kind = kind_at.get(token.start)
        if kind is MarkKind.DOUBT:
            states += guessed_state
        elif kind is MarkKind.ROLL:
            states += token.state_as_roll
        else:
            states += OFF
    return states


def _write_rolls(mark: TextMark, line: str) -> list[str]:
    """Return the mark's rolls as a "Marked:" line writes them."""
    rolls = [codes.PLAIN_TEXT[roll] for roll in mark.rolls]
    # The letters are those of "out", "SO", "pso" and "x".
    is_seven_out = rolls == ["7"] and re.search("(?i)o|x", line[mark.start : mark.end])
    return ["7 out"] if is_seven_out else rolls
