"""Text to rolls, with certainty or not at all. See docs/scoring.md."""

import re
from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from ..files.text import PIECE, pieces
from ..files.typography import visible
from ..files.workbook import SHEET_HEADING
from . import documents
from .errors import SHEET, Answers, NoRolls, Problem, Unreadable, Unsettled, answer_to
from .ledger import Ledger
from .lists import Lines
from .marks import Mark, unsettled
from .plain import DATED, SPREADSHEET_DATE
from .runs import Past
from .tables import Table, find_table
from .text import Block, blocks

_NO_ROLLS = "There are no rolls to score. Write pairs such as 2,4 1,1 or totals such as 6 2 7."
#: These two keep memory constant, whatever the text.
_MOST_REMEMBERED, _REMEMBERED_LENGTH = 10_000, 500
#: Of a text that can only be read whole.
_MEGABYTES = 30


class Reader:
    """Iterate once for the rolls, as `codes`. Unreadable, when raised, voids those so far."""

    def __init__(self, texts: Iterable[str], answers: Answers) -> None:
        self._texts, self.answers = map(visible, texts), answers
        self.route: Lines | Table | documents.Json = Lines(Block(1, ""), answers)
        self.ledger, self.past = Ledger(), Past()
        #: A workbook's sheets before and after the chosen one.
        self.other_sheets = "", ""
        self._rolls_of: dict[Hashable, bytes] = {}
        self._notes: set[Hashable] = set()

    def __iter__(self) -> Iterator[bytes]:
        for block in self._blocks():
            if isinstance(self.route, Lines) and not self.route.runs:
                self.choose_route(block)
            yield self.read(block) * (not self.route.columns)
        if self.ledger.problems:
            raise Unsettled(*self.ledger.problems.values())
        count = 0
        for name, rolls, _ in self.route.columns:
            self.ledger.shooters[count], count = name, count + len(rolls)
            yield bytes(rolls)
        if not self.ledger.rolls:
            text = ["", *self.ledger.skipped.values()][-1]
            if DATED.fullmatch(text):
                raise NoRolls(f"There are no rolls: “{text}” {SPREADSHEET_DATE}")
            raise NoRolls(_NO_ROLLS + f" Skipped as a note, for one: “{text}”." * bool(text))

    def up_to(self, most: int, advice: str) -> bytes:
        """All the rolls, or Unreadable as soon as there are more than `most`."""
        rolls = bytearray()
        for more in self:
            rolls += more
            if self.ledger.rolls > most:
                raise Unreadable(f"This list has over {most:,} rolls, the limit here. {advice}")
        return bytes(rolls)

    def _blocks(self) -> Iterable[Block]:
        start = next(self._texts, "")
        is_json = documents.START.match(start) and not documents.BY_LINE.match(start)
        if not (is_json or start.startswith(SHEET_HEADING)):
            return blocks(chain([start], self._texts))
        text = start + "".join(islice(self._texts, (_MEGABYTES << 20) // PIECE))
        if any(self._texts):
            raise Unreadable(f"JSON or several sheets may be {_MEGABYTES} MB. Lines have no limit.")
        if is_json:
            return [Block(1, text)]
        sheets = re.split(f"(?m)^(?={SHEET_HEADING})", text)[1:]
        titles = [sheet.partition("\n")[0].removeprefix(SHEET_HEADING) for sheet in sheets]
        why = "This workbook has numbers on several sheets. Which one?"
        question = Problem(1, why, SHEET, {title: f"“{title}”" for title in titles[:50]})
        at = titles.index(answer_to(question, self.answers)) if sheets[1:] else 0
        self.other_sheets = "".join(sheets[:at]), "".join(sheets[at + 1 :])
        return blocks(pieces(sheets[at]), self.other_sheets[0].count("\n") + 1)

    def choose_route(self, block: Block) -> None:
        """The first block that holds rolls settles it, and the reading, for the whole text."""
        self._rolls_of, self._notes = {"": b""}, set()
        if documents.START.match(block.text):
            self.route = documents.Json(block, self.answers)
        else:
            self.route = find_table(block, self.answers) or Lines(block, self.answers)

    def read(self, block: Block) -> bytes:
        return b"".join(self.read_records(block.first_line, self.route.records(block.text)))

    def read_records(self, line: int, records: list[str]) -> list[bytes]:
        """Most records have been seen before: their keys are all that their rolls depend on."""
        ledger, keys = self.ledger, self.route.keys(records)
        if not ledger.wants_marks(line):
            with suppress(KeyError):
                found = [*map(self._rolls_of.__getitem__, keys)]
                self._count(b"".join(found))
                return found
        found = []
        for record, key in zip(records, keys, strict=True):
            rolls = b""
            if key in self._notes and not ledger.wants_marks(line, of_a_note=True):
                ledger.skipped_count += 1
            elif record and not ledger.wants_marks(line) and (known := self.short_cut(key)):
                rolls = self._count(known)
            elif record:
                rolls = self._read_record(line, record, key)
            found.append(rolls)
            line += record.count("\n") + 1
        return found

    def short_cut(self, key: Hashable) -> bytes:
        known, route = self._rolls_of.get(key, b""), self.route
        return route.short_cut(str(key)) if isinstance(route, Lines) and not known else known

    def _count(self, rolls: bytes) -> bytes:
        self.past.add(rolls)
        self.ledger.rolls += len(rolls)
        return rolls

    def _read_record(self, line: int, record: str, key: Hashable) -> bytes:
        self.past.was_asked, skipped = False, self.ledger.skipped_count
        rolls = self.ledger.enter(line, record, self.marks(line, record))
        has_room = len(self._rolls_of) + len(self._notes) < _MOST_REMEMBERED
        if key and has_room and len(record) < _REMEMBERED_LENGTH and not self.past.was_asked:
            if rolls:
                self._rolls_of[key] = rolls
            elif isinstance(key, str) and self.ledger.skipped_count > skipped:
                self._notes.add(key)
        return rolls

    def marks(self, line: int, record: str) -> list[Mark]:
        if unsettled(marks := self.route.marks(record, self.past)):
            self.past.forget()
        return marks
