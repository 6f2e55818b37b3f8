"""Text to rolls, with certainty or not at all. See docs/scoring.md."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain, islice

from ..files.text import PIECE, pieces
from ..files.typography import visible
from ..files.workbook import SHEET_HEADING
from . import documents
from .choices import CHOICE_LINE, choices_in
from .errors import SHEET, Answers, NoRolls, Problem, Unreadable, Unsettled, answer_to
from .ledger import Ledger, omissions
from .left_out import Omission
from .lists import LineRoute
from .marks import TextMark, unsettled
from .notes import DATED, SPREADSHEET_DATE
from .order import Reversal
from .runs import NO_PARTNER, RollHistory
from .tables import Table, find_table
from .text import Block, blocks

_NO_ROLLS = "There are no rolls to score. Write pairs such as 2,4 1,1 or totals such as 6 2 7."
#: These two keep memory constant, whatever the text.
_MOST_CACHED, _LONGEST_CACHED = 10_000, 500
#: The limit for a text that can only be read whole.
_MEGABYTES = 30


class Reader:
    """Iterate once for the rolls, as `codes`. Unreadable, when raised, voids those so far.

    The text is read in blocks, and each block in records: lines, a table's rows, or JSON objects.
    One route (`Lines`, `Table` or `Json`) reads all the records. The given answers come before
    those that the text holds.
    """

    def __init__(self, texts: Iterable[str], answers: Answers) -> None:
        self._texts = map(visible, texts)
        self.answers = {topic: answer for topic, answer in answers.items() if answer}
        self.route: LineRoute | Table | documents.Json = LineRoute(Block(1, ""), {})
        self.ledger, self.history = Ledger(), RollHistory()
        #: A workbook's sheets before and after the chosen one.
        self.other_sheets = "", ""
        #: The rolls of records that were seen before, and what each leaves out, by their keys.
        self._cached_rolls: dict[Hashable, bytes] = {}
        self._cached_omissions: dict[Hashable, list[Omission]] = {}

    def __iter__(self) -> Iterator[bytes]:
        """Yields once for each block, and then any rolls that had to wait for the end."""
        reversal = Reversal()
        for block in self._blocks():
            if isinstance(self.route, LineRoute) and not self.route.runs:
                self.choose_route(block)
            records = self.route.records(block.text)
            rolls = self.read(block.first_line, records)
            if self.route.newest_first:
                if isinstance(self.route, documents.Json) and not self.route.by_line:
                    rolls = self.route.rolls_by_object
                for line, some in enumerate(rolls, block.first_line):
                    reversal.add(line, some)
            yield b"" if self.route.newest_first or self.route.columns else b"".join(rolls)
        self._finish()
        count = 0
        for name, column, _ in self.route.columns:
            self.ledger.shooters[count], count = name, count + len(column)
            yield bytes(column)
        if self.route.newest_first:
            self.ledger.reverse_shooters()
            yield reversal.in_playing_order()

    def _finish(self) -> None:
        if self.ledger.problems:
            raise Unsettled(*self.ledger.problems.values())
        if self.history.waiting_die:
            raise Unreadable(f"The last number, “{self.past.waiting_die}”, {NO_PARTNER}")
        if not isinstance(self.route, LineRoute):
            self.ledger.left_out.add(self.route.FIELD, [*self.route.unused])
        if self.ledger.rolls:
            return
        examples = self.ledger.left_out.examples
        for text in (examples[Omission.LINE] + examples[Omission.DATE])[-1:]:
            if DATED.fullmatch(text):
                raise NoRolls(f"There are no rolls: “{text}” {SPREADSHEET_DATE}")
            raise NoRolls(f"{_NO_ROLLS} Lines such as “{text}” were taken for notes.")
        raise NoRolls(_NO_ROLLS)

    def up_to(self, most: int, advice: str) -> bytes:
        """All the rolls, or Unreadable as soon as there are more than `most`."""
        rolls = bytearray()
        for more in self:
            rolls += more
            if self.ledger.rolls > most:
                raise Unreadable(f"This list has over {most:,} rolls, the limit here. {advice}")
        return bytes(rolls)

    def _blocks(self) -> Iterable[Block]:
        start, line = next(self._texts, ""), 1
        self.answers = choices_in(start) | self.answers
        while choice := CHOICE_LINE.match(start):
            start, line = start[choice.end() :], line + 1
        is_document = documents.is_a_document(start)
        if not (is_document or start.startswith(SHEET_HEADING)):
            return blocks(chain([start], self._texts), line)
        text = start + "".join(islice(self._texts, (_MEGABYTES << 20) // PIECE))
        if any(self._texts):
            raise Unreadable(f"JSON or several sheets may be {_MEGABYTES} MB. Lines have no limit.")
        return [Block(line, text)] if is_document else self._chosen_sheet(text, line)

    def _chosen_sheet(self, text: str, line: int) -> Iterable[Block]:
        sheets = re.split(f"(?m)^(?={SHEET_HEADING})", text)[1:]
        titles = [sheet.partition("\n")[0].removeprefix(SHEET_HEADING) for sheet in sheets]
        why = "This workbook has numbers on several sheets. Which one?"
        question = Problem(line, why, SHEET, {title: f"“{title}”" for title in titles[:50]})
        at = titles.index(answer_to(question, self.answers)) if len(sheets) > 1 else 0
        self.other_sheets = "".join(sheets[:at]), "".join(sheets[at + 1 :])
        self.ledger.left_out.add(Omission.SHEET, titles[:at] + titles[at + 1 :])
        return blocks(pieces(sheets[at]), line + self.other_sheets[0].count("\n"))

    def choose_route(self, block: Block) -> None:
        """The first block that holds rolls settles the route and the reading for the whole text."""
        self._cached_rolls, self._cached_omissions = {"": b""}, {}
        if documents.is_json(block.text):
            self.route = documents.Json(block, self.answers)
        else:
            self.route = find_table(block, self.answers) or LineRoute(block, self.answers)

    def read(self, line: int, records: list[str]) -> list[bytes]:
        """The rolls of each record. `line` is the number of the first record's line."""
        may_use_cache, route = not self.wants_marks(line), self.route
        # A line with no prefix is its own key, which saves looking for prefixes.
        are_keys = isinstance(route, LineRoute) and not route.has_prefixes
        if may_use_cache and are_keys and (cached := self._all_from_cache(records)):
            return cached
        keys = route.keys(records, self.ledger.left_out)
        if may_use_cache and (cached := self._all_from_cache(keys)):
            return cached
        found = []
        for record, key in zip(records, keys, strict=True):
            rolls = None if self.wants_marks(line) else self._without_marks(key)
            found.append(self._read_record(line, record, key) if rolls is None else rolls)
            line += record.count("\n") + 1
        return found

    def wants_marks(self, line: int) -> bool:
        return self.ledger.wants_marks(line)

    def _all_from_cache(self, keys: Sequence[Hashable]) -> list[bytes] | None:
        """In most blocks of a long list, every record was seen before."""
        try:
            rolls = [*map(self._cached_rolls.__getitem__, keys)]
        except KeyError:
            return None
        if self._cached_omissions:
            for key, times in Counter(keys).items():
                self.ledger.left_out.count_again(self._cached_omissions.get(key, ()), times)
        self.count(b"".join(rolls))
        return rolls

    def _without_marks(self, key: Hashable) -> bytes | None:
        """A record's rolls, if they can be had without reading it in full."""
        rolls = self._cached_rolls.get(key)
        if rolls is not None:
            self.ledger.left_out.count_again(self._cached_omissions.get(key, ()))
        elif isinstance(self.route, LineRoute) and isinstance(key, str):
            rolls = self.route.short_cut(key) or None
        if rolls:
            self.count(rolls)
        return rolls

    def count(self, rolls: bytes) -> None:
        """Account for rolls that were found without marks."""
        self.history.add(rolls)
        self.ledger.rolls += len(rolls)

    def _read_record(self, line: int, record: str, key: Hashable) -> bytes:
        if not record:
            return b""
        if self.route.newest_first:
            # The roll before this record's is on a line that has not been read yet.
            self.history.forget()
        self.history.was_asked = False
        marks = self.marks(line, record)
        rolls = self.ledger.enter(line, record, marks)
        # A table's key holds only the cells with rolls, so it cannot stand for a row without any.
        is_told_by_key = key and (rolls or isinstance(key, str)) and not self.history.was_asked
        has_room = len(self._cached_rolls) < _MOST_CACHED and len(record) < _LONGEST_CACHED
        if is_told_by_key and has_room:
            self._cached_rolls[key] = rolls
            if kinds := [kind for kind, _ in omissions(record, marks)]:
                self._cached_omissions[key] = kinds
        return rolls

    def marks(self, line: int, record: str) -> list[TextMark]:
        if unsettled(marks := self.route.marks(record, self.history)):
            self.history.forget()
        return marks
