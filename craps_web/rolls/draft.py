"""Marks for the lines that are not plain, and the text rewritten so that they are."""

import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from ..engine import codes
from . import confirmed, plain
from .choices import CHOICE_LINE, choice_lines
from .clauses import JOINED, OFF, ON, Clause, Token, clauses_in, in_question, places_in, word_places
from .documents import Json
from .errors import READING, SKIP, STRAYS, Answers, Unreadable, Unsettled
from .guesses import Style, guess, style_of
from .ledger import problem_at
from .left_out import Omission
from .lists import LineRoute
from .marks import MarkKind, Span, TextMark, rolls_in, unsettled
from .reader import Reader
from .reading import taken_apart
from .runs import NO_PARTNER, RollHistory
from .text import Block


class DraftLine(NamedTuple):
    """A line that is put to the player."""

    line: int
    text: str
    #: The reader's doubts and faults.
    troubles: list[TextMark]
    tokens: list[Token]
    clauses: list[Clause]
    #: A mark for each place: OFF, ON or JOINED.
    suggested: str
    #: Set if the reader was sure of the line, and the player asked to review it.
    is_plain: bool = False


class Draft(Reader):
    """Takes our suggestions. The page and the command `choose` and `decide` as the player says."""

    def __init__(self, texts: Iterable[str], answers: Answers) -> None:
        super().__init__(texts, answers)
        self._style = Style()
        #: Set if confirming the lines in doubt would change how the others are read. Every line
        #: of bare numbers is then put to the player.
        self._asks_about_all = False
        #: This follows our suggestions alone, so that no mark changes another line's suggestion.
        self._guessed = RollHistory()
        #: A marked face that waits for its partner, and a suggested one.
        self._die = self._guessed_die = 0
        self._first_line, self._records = 0, list[str]()
        #: The lines that replace a record of the current block, by its line's number.
        self.changes: dict[int, list[str]] = {}

    def check_die(self) -> None:
        if self._die:
            raise Unreadable(f"The last number that is marked, “{self._die}”, {NO_PARTNER}")

    def rewritten(self) -> Iterator[str]:
        """Iterate over this instead, for the text: the answers first, then the lines."""
        for number, _ in enumerate(self):
            text = "".join(self._rewritten_block())
            if number == 0:
                yield choice_lines(self._answers_to_keep(text)) + self.other_sheets[0]
            yield text
        self.check_die()
        yield self.other_sheets[1]

    def _rewritten_block(self) -> Iterator[str]:
        line, records, self._records = self._first_line, self._records, []
        for record in records:
            if not CHOICE_LINE.fullmatch(record):
                yield "\n".join(self.changes.get(line, [record])) + "\n"
            line += record.count("\n") + 1

    def _answers_to_keep(self, new_text: str) -> Answers:
        """Confirmed rolls are evidence for the reading, and must not change that of other lines."""
        route = self.route
        if not (self.changes and isinstance(route, LineRoute) and route.reading.because):
            return self.answers
        with suppress(Unsettled):
            after = LineRoute(Block(1, new_text), self.answers).reading
            if after.name == route.reading.name or not after.because:
                return self.answers
        return self.answers | {READING: route.reading.name}

    def choose_route(self, block: Block) -> None:
        super().choose_route(block)
        route, lines = self.route, block.text.split("\n")
        self._style = Style(route.reading)
        if not isinstance(route, LineRoute):
            return
        draft_line = {}
        texts = route.without_prefixes(lines)
        for text, line in [*dict(zip(texts, lines, strict=True)).items()][:500]:
            if not route.short_cut(text) and unsettled(marks := route.marks(line, RollHistory())):
                draft_line[text] = in_question(line, marks)[:500]
        if not draft_line:
            return
        self._style = style_of(route, texts, draft_line, self.answers.get(READING, ""))
        self._asks_about_all = True
        # Lines that are about to become comments may have settled how the others are read.
        with suppress(Unsettled):
            rest = (line for line, text in zip(lines, texts, strict=True) if text not in draft_line)
            after = LineRoute(Block(1, "\n".join(rest)), self.answers).reading
            is_the_same = after[:2] == route.reading[:2] and after.name == self._style.reading.name
            self._asks_about_all = not is_the_same

    def read(self, line: int, records: list[str]) -> list[bytes]:
        self._first_line, self._records, self.changes = line, records, {}
        return super().read(line, records)

    def wants_marks(self, line: int) -> bool:
        return self._asks_about_all or super().wants_marks(line)

    def count(self, rolls: bytes) -> None:
        super().count(rolls)
        self._guessed.add(rolls)

    def marks(self, line: int, record: str) -> list[TextMark]:
        marks = super().marks(line, record)
        if self._asks_about_all and _has_bare_numbers(record):
            self.history.forget()
        elif not unsettled(marks):
            self._guessed.add(rolls_in(marks))
            return self.plain_marks(line, record, marks)
        elif isinstance(self.route, Json) or self.route.columns:
            return self._without_strays(line, record, marks)
        return self.put_to_player(self._doubted(line, record, marks))

    def plain_marks(self, line: int, record: str, marks: list[TextMark]) -> list[TextMark]:
        """The marks of a record that is not in doubt. They stand, unless it is being reviewed."""
        return marks

    def in_question(self, record: str, marks: list[TextMark]) -> str:
        """The record, with spaces for all that gets no switch."""
        return in_question(record, marks)

    def _without_strays(self, line: int, record: str, marks: list[TextMark]) -> list[TextMark]:
        """A single value cannot be rewritten there, so one in doubt can only be left out."""
        doubts = [mark for mark in marks if mark.kind is MarkKind.DOUBT]
        if doubts and self.answers.get(STRAYS) != SKIP:
            self.ledger.ask(problem_at(line, record, doubts[0], STRAYS, "Leave all such out"))
        self._guessed.add(rolls_in(marks))
        strays = [
            TextMark(mark.start, mark.end, MarkKind.LEFT_OUT, Omission.VALUE) for mark in doubts
        ]
        return [mark for mark in marks if mark.kind is not MarkKind.DOUBT] + strays

    def _doubted(self, line: int, record: str, marks: list[TextMark]) -> DraftLine:
        troubles, text = unsettled(marks), self.in_question(record, marks)
        if tokens := places_in(text, self._style.reading):
            guessed = guess(
                in_question(record, marks), tokens, self._style, self._guessed, troubles
            )
        else:
            tokens = word_places(text, self._guessed)
            guessed = ON * len(tokens)
        # Where the reader was sure, that stands.
        fates = {at: mark.kind for mark in marks for at in range(mark.start, mark.end)}
        fates |= {at: m.kind for m in troubles for at in range(m.start, m.end)}
        # A sign in doubt, as in "+10", casts doubt on the number that it stands before.
        fates |= {m.end: MarkKind.DOUBT for m in troubles if record[m.start : m.end] in ("+", "-")}
        suggested = ""
        for place, mark in zip(tokens, guessed, strict=True):
            kind = fates.get(place.start)
            suggested += (
                mark
                if kind is MarkKind.DOUBT
                else place.state_as_roll
                if kind is MarkKind.ROLL
                else OFF
            )
        made, self._guessed_die = marked_rolls(tokens, suggested, self._guessed_die)
        self._guessed.add(rolls_in(made))
        clauses = clauses_in(text, tokens, troubles)
        return DraftLine(line, record, troubles, tokens, clauses, suggested)

    def put_to_player(self, draft_line: DraftLine) -> list[TextMark]:
        """Take the player's choice for a line, plan its rewriting, and return its marks."""
        text, choice = draft_line.text, self.choose(draft_line)
        made, self._die = marked_rolls(draft_line.tokens, choice, self._die)
        ends = {mark.end - 1 for mark in made if mark.rolls}
        faults = [
            mark
            for mark in draft_line.troubles + made
            if mark.kind is MarkKind.FAULT and ends.isdisjoint(range(mark.start, mark.end))
            if self.answers.get(text[mark.start : mark.end]) != SKIP
        ]
        made = [mark for mark in made if mark.rolls]
        for added in self.inserted(draft_line):
            made.insert(
                sum(mark.start < added.start or mark.end == added.end for mark in made), added
            )
        if self.decide(draft_line, made, faults):
            rolls = [said for mark in made for said in _spelled(mark, text)]
            self.rewrite(draft_line, rolls, is_counted=bool(made or choice.strip(OFF)))
        return plain.name_in(text) + made if made else [Span(text).left_out(Omission.LINE)]

    def rewrite(self, draft_line: DraftLine, rolls: list[str], is_counted: bool) -> None:
        original = confirmed.original_lines(draft_line.text, is_counted)
        self.changes[draft_line.line] = original + self.marked_lines(rolls)

    def marked_lines(self, rolls: list[str]) -> list[str]:
        lines = confirmed.marked_lines(rolls)
        return lines[::-1] if self.route.newest_first else lines

    def choose(self, draft_line: DraftLine) -> str:
        """A mark for each of the line's places."""
        return draft_line.suggested

    def inserted(self, draft_line: DraftLine) -> list[TextMark]:
        """Rolls that the player adds to the line, each with the place in it where it goes."""
        return []

    def decide(self, draft_line: DraftLine, made: list[TextMark], faults: list[TextMark]) -> bool:
        """Whether to rewrite the line. What looks like a roll is never dropped on a guess."""
        return not faults


def _has_bare_numbers(record: str) -> bool:
    line = plain.parse(record)
    return line.form is not plain.LineForm.MARKED and bool(taken_apart(line.run.text)[0])


def marked_rolls(tokens: list[Token], choice: str, die: int) -> tuple[list[TextMark], int]:
    """The rolls that a choice makes, and the die that still waits for its partner, if any."""
    marks, first = [], sys.maxsize
    for (start, end, rolls, face, _), mark in zip(tokens, choice, strict=True):
        if mark == JOINED and face and not die:
            die, first = face, start
        elif mark != OFF:
            rolls, start = codes.of_dice(die, face) if die else rolls, min(first, start)
            marks.append(Span("#" * (end - start), start).read_as(rolls, NO_PARTNER))
            die, first = 0, sys.maxsize
    return marks, die


def _spelled(mark: TextMark, line: str) -> list[str]:
    rolls = [codes.WRITTEN[roll] for roll in mark.rolls]
    is_seven_out = rolls == ["7"] and re.search("(?i)o|x", line[mark.start : mark.end])
    return ["7 out"] if is_seven_out else rolls
