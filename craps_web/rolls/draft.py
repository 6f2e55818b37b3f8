"""Marks for the lines that are not plain, and the text rewritten so that they are."""

import re
import sys
from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from ..engine import codes
from . import plain
from .clauses import JOINED, OFF, Clause, Place, clauses_in, in_question, places_in
from .documents import Json
from .errors import READING, SKIP, STRAYS, Answers, Unreadable, Unsettled
from .guesses import guess
from .ledger import problem_at
from .lists import Lines
from .marks import Fate, Mark, Span, rolls_in, unsettled
from .reader import Reader
from .reading import Reading, settle, taken_apart
from .runs import NO_PARTNER, Past
from .text import Block


class Doubted(NamedTuple):
    line: int
    text: str
    #: The reader's doubts and faults.
    troubles: list[Mark]
    places: list[Place]
    clauses: list[Clause]
    suggested: str


class Draft(Reader):
    """Takes our suggestions. The page and the command `choose` and `decide` as the player says."""

    def __init__(self, texts: Iterable[str], answers: Answers) -> None:
        super().__init__(texts, answers)
        self._bold, self._by_hands, self._is_wary = Reading(), False, False
        #: This follows our suggestions alone, so that no mark changes another line's suggestion.
        self._guessed = Past()
        #: A marked face that waits for its partner, and a suggested one.
        self._die = self._guessed_die = 0
        self._block, self._changes = Block(0, ""), dict[int, str]()

    def check_die(self) -> None:
        if self._die:
            raise Unreadable(f"The last number that is marked, “{self._die}”, {NO_PARTNER}")

    def rewritten(self) -> Iterator[str]:
        """Iterate over this instead, for the text."""
        for at, _ in enumerate(self):
            (line, text), self._block = self._block, Block(0, "")
            yield "" if at else self.other_sheets[0]
            for record in self.route.records(text) if line else ():
                yield self._changes.pop(line, record) + "\n"
                line += record.count("\n") + 1
        self.check_die()
        yield self.other_sheets[1]

    def choose_route(self, block: Block) -> None:
        super().choose_route(block)
        route, self._bold, lines = self.route, self.route.reading, block.text.split("\n")
        if not isinstance(route, Lines):
            return
        keys, doubted = route.keys(lines), {}
        for key, text in [*dict(zip(keys, lines, strict=True)).items()][:500]:
            if not route.short_cut(key) and unsettled(marks := route.marks(text, Past())):
                doubted[key] = in_question(text, marks)[:500]
        if not doubted:
            return
        runs = [t for t in doubted.values() if taken_apart(t)[0][2:] or taken_apart(t)[2]]
        with suppress(Unsettled):
            sure, unsure = (len(taken_apart(" ".join(some))[0]) for some in (route.runs, runs))
            if sure < min(6, unsure / 2):
                self._bold = settle(route.runs + runs, self.answers.get(READING, ""))
        sizes = [len(places_in(doubted.get(key, key[:500]), self._bold)) for key in keys[:200]]
        self._by_hands = sum(n for n in sizes if n > 2 + 2 * self._bold.in_pairs) > 0.6 * sum(sizes)
        self._is_wary = True
        # Lines that are about to become comments may have settled how the others are read.
        with suppress(Unsettled):
            rest = "\n".join(t for key, t in zip(keys, lines, strict=True) if key not in doubted)
            after = Lines(Block(1, rest), self.answers).reading
            self._is_wary = after[:2] != route.reading[:2] or after.name != self._bold.name

    def read(self, block: Block) -> bytes:
        self._block, self._changes = block, {}
        return super().read(block)

    def short_cut(self, key: Hashable) -> bytes:
        self._guessed.add(known := b"" if self._is_wary else super().short_cut(key))
        return known

    def marks(self, line: int, record: str) -> list[Mark]:
        marks, parsed = super().marks(line, record), plain.parse(record * self._is_wary)
        if parsed.form is not plain.Form.MARKED and taken_apart(parsed.run.text)[0]:
            self.past.forget()
        elif not unsettled(marks) or isinstance(self.route, Json) or self.route.columns:
            # A line cannot be rewritten there, so its doubts can only be left out.
            doubts = [mark for mark in marks if mark.fate is Fate.DOUBT]
            if doubts and self.answers.get(STRAYS) != SKIP:
                self.ledger.ask(problem_at(line, record, doubts[0], STRAYS, "Leave all such out"))
            self._guessed.add(rolls_in(marks))
            return [mark for mark in marks if mark.fate is not Fate.DOUBT]
        places = places_in(text := in_question(record, marks), self._bold)
        guessed = guess(text, places, self._bold, self._guessed, self._by_hands)
        # Where the reader was sure, that stands.
        fates = {at: m.fate for m in marks if m.fate is not Fate.DOUBT for at in range(*m[:2])}
        ours = "".join(
            mark if p.start not in fates else p.as_roll if fates[p.start] is Fate.ROLL else OFF
            for p, mark in zip(places, guessed, strict=True)
        )
        made, self._guessed_die = _marked(places, ours, self._guessed_die)
        self._guessed.add(rolls_in(made))
        doubted = Doubted(line, record, unsettled(marks), places, clauses_in(text, places), ours)
        made, self._die = _marked(places, self.choose(doubted), self._die)
        ends = {mark.end - 1 for mark in made if mark.rolls}
        faults = [m for m in doubted.troubles + made if m.fate is Fate.FAULT]
        faults = [m for m in faults if ends.isdisjoint(range(m.start, m.end))]
        faults = [m for m in faults if self.answers.get(record[m.start : m.end]) != SKIP]
        if self.decide(doubted, made := [mark for mark in made if mark.rolls], faults):
            said = [_spelled(mark, record) for mark in made]
            lines = [f"Marked: {', '.join(said[at : at + 500])}" for at in range(0, len(said), 500)]
            original = "# " + record.replace("\n", "\n# ")
            self._changes[line] = "\n".join(lines) + "  " * bool(lines) + original
        return plain.name_in(record) + made if made else [Span(record).left_out("no roll")]

    def choose(self, doubted: Doubted) -> str:
        return doubted.suggested

    def decide(self, doubted: Doubted, made: list[Mark], faults: list[Mark]) -> bool:
        """Whether to rewrite the line. What looks like a roll is never dropped on a guess."""
        return not faults


def _marked(places: list[Place], choice: str, die: int) -> tuple[list[Mark], int]:
    """A die may wait for its partner from one line to the next."""
    marks, first = [], sys.maxsize
    for (start, end, rolls, face, _), mark in zip(places, choice, strict=True):
        if mark == JOINED and face and not die:
            die, first = face, start
        elif mark != OFF:
            rolls, start = codes.of_dice(die, face) if die else rolls, min(first, start)
            marks.append(Span("#" * (end - start), start).read_as(rolls, NO_PARTNER))
            die, first = 0, sys.maxsize
    return marks, die


def _spelled(mark: Mark, line: str) -> str:
    said = codes.TEXT[mark.rolls[0]].strip("[]").replace(",", "-")
    return "7 out" if said == "7" and re.search("(?i)o|x", line[mark.start : mark.end]) else said
