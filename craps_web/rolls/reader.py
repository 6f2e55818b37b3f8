"""The reader, which returns a text's rolls only if it is certain of them. See docs/scoring.md."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain, islice

from ..files.text import PIECE_SIZE, split_text
from ..files.typography import strip_invisible
from ..files.workbook import SHEET_HEADING
from .choices import CHOICE_LINE, choices_in
from .documents import JsonRoute, is_a_document, is_json
from .errors import SHEET, Answers, NoRolls, Problem, Unreadable, Unsettled, require_answer
from .history import RollHistory
from .ledger import Ledger, omissions
from .left_out import Omission
from .lists import LineRoute
from .marks import TextMark, unsettled
from .notes import PAIR_AS_FULL_DATE, SPREADSHEET_DATE
from .order import Reversal
from .runs import NO_PARTNER
from .tables import TableRoute, find_table
from .text import Block, blocks

_NO_ROLLS = "There are no rolls to score. Write pairs such as 2,4 1,1 or totals such as 6 2 7."
# These two limits keep the cache's memory constant, whatever the text.
_MAX_CACHED_RECORDS = 10_000
_MAX_CACHED_LENGTH = 500
#: The limit for a text that must be held in memory whole.
_MAX_MEGABYTES = 30
_MAX_SHEETS_OFFERED = 50


class RollReader:
    """Reads a text, which is given in pieces. Iterate over the reader once to get the rolls.

    Iteration may raise Unreadable at any time, and the rolls so far must then be discarded.

    The text is split into blocks, and each block into records. One route (`LineRoute`,
    `TableRoute` or `JsonRoute`) reads all the records. `answers` overrides any answers that are
    written in the text.
    """

    def __init__(self, texts: Iterable[str], answers: Answers) -> None:
        self._texts = map(strip_invisible, texts)
        self.answers = {topic: answer for topic, answer in answers.items() if answer}
        self.route: LineRoute | TableRoute | JsonRoute = LineRoute(Block(1, ""), {})
        self.ledger = Ledger()
        self.history = RollHistory()
        # The text of a workbook's sheets before and after the one that is read.
        self.sheets_before = ""
        self.sheets_after = ""
        # The rolls and the omissions of records that were seen before, by the route's cache keys.
        self._cached_rolls: dict[Hashable, bytes] = {}
        self._cached_omissions: dict[Hashable, list[Omission]] = {}

    def __iter__(self) -> Iterator[bytes]:
        """Yield the rolls of each block.

        If the list is newest first or is read column by column, each block yields no rolls, and
        all of them come at the end.
        """
        reversal = Reversal()
        for block in self._blocks():
            if isinstance(self.route, LineRoute) and not self.route.runs:
                self.choose_route(block)
            route = self.route
            rolls_by_record = self.read(block.first_line, route.records(block.text))
            if route.newest_first:
                if isinstance(route, JsonRoute) and not route.by_line:
                    rolls_by_record = route.rolls_by_object
                for line, rolls in enumerate(rolls_by_record, block.first_line):
                    reversal.add(line, rolls)
            yield b"" if route.newest_first or route.columns else b"".join(rolls_by_record)
        self._finish()

        rolls_before = 0
        for column in self.route.columns:
            self.ledger.shooters[rolls_before] = column.heading
            rolls_before += len(column.rolls)
            yield bytes(column.rolls)
        if self.route.newest_first:
            self.ledger.reverse_shooters()
            yield reversal.in_playing_order()

    def _finish(self) -> None:
        """Complete the ledger. Raises Unreadable if the text cannot be scored."""
        if self.ledger.problems:
            raise Unsettled(*self.ledger.problems.values())
        if self.history.waiting_die:
            raise Unreadable(f"The last number, “{self.history.waiting_die}”, {NO_PARTNER}")
        if not isinstance(self.route, LineRoute):
            self.ledger.left_out.add(self.route.UNUSED_FIELD, list(self.route.unused_headings))
        if not self.ledger.rolls:
            raise NoRolls(self._explain_no_rolls())

    def _explain_no_rolls(self) -> str:
        examples = self.ledger.left_out.examples
        lines = examples[Omission.LINE] + examples[Omission.DATE]
        if not lines:
            return _NO_ROLLS
        if PAIR_AS_FULL_DATE.fullmatch(lines[-1]):
            return f"There are no rolls: “{lines[-1]}” {SPREADSHEET_DATE}"
        return f"{_NO_ROLLS} Lines such as “{lines[-1]}” were taken for notes."

    def read_at_most(self, limit: int, advice: str) -> bytes:
        """Return all the rolls. Raises Unreadable, with `advice`, if there are over `limit`."""
        rolls = bytearray()
        for more in self:
            rolls += more
            if self.ledger.rolls > limit:
                raise Unreadable(f"This list has over {limit:,} rolls, the limit here. {advice}")
        return bytes(rolls)

    def _blocks(self) -> Iterable[Block]:
        start = next(self._texts, "")
        self.answers = choices_in(start) | self.answers
        line = 1
        while choice := CHOICE_LINE.match(start):
            start = start[choice.end() :]
            line += 1
        is_document = is_a_document(start)
        if not (is_document or start.startswith(SHEET_HEADING)):
            return blocks(chain([start], self._texts), line)

        text = start + "".join(islice(self._texts, (_MAX_MEGABYTES << 20) // PIECE_SIZE))
        if any(self._texts):
            raise Unreadable(
                f"A JSON document or a workbook may be {_MAX_MEGABYTES} MB at most. "
                "Lines of text have no limit."
            )
        return [Block(line, text)] if is_document else self._blocks_of_chosen_sheet(text, line)

    def _blocks_of_chosen_sheet(self, text: str, line: int) -> Iterable[Block]:
        sheets = re.split(f"(?m)^(?={SHEET_HEADING})", text)[1:]
        titles = [sheet.partition("\n")[0].removeprefix(SHEET_HEADING) for sheet in sheets]
        index = 0
        if len(sheets) > 1:
            message = "This workbook has numbers on several sheets. Which one?"
            options = {title: f"“{title}”" for title in titles[:_MAX_SHEETS_OFFERED]}
            title = require_answer(Problem(line, message, SHEET, options), self.answers)
            index = titles.index(title)
        self.sheets_before = "".join(sheets[:index])
        self.sheets_after = "".join(sheets[index + 1 :])
        self.ledger.left_out.add(Omission.SHEET, titles[:index] + titles[index + 1 :])
        return blocks(split_text(sheets[index]), line + self.sheets_before.count("\n"))

    def choose_route(self, block: Block) -> None:
        """Choose the route and the reading. This is called for each block until one holds rolls."""
        self._cached_rolls = {"": b""}
        self._cached_omissions = {}
        if is_json(block.text):
            self.route = JsonRoute(block, self.answers)
        else:
            self.route = find_table(block, self.answers) or LineRoute(block, self.answers)

    def read(self, line: int, records: list[str]) -> list[bytes]:
        """Return the rolls of each of a block's records. `line` is the block's first line."""
        route = self.route
        may_use_cache = not self.wants_marks(line)
        # A line with no prefix is its own cache key, which saves the search for prefixes.
        records_are_keys = isinstance(route, LineRoute) and not route.has_prefixes
        if may_use_cache and records_are_keys and (cached := self._all_from_cache(records)):
            return cached
        keys = route.cache_keys(records, self.ledger.left_out)
        if may_use_cache and (cached := self._all_from_cache(keys)):
            return cached

        rolls_by_record = []
        for record, key in zip(records, keys, strict=True):
            rolls = None if self.wants_marks(line) else self._read_fast(key)
            if rolls is None:
                rolls = self._read_in_full(line, record, key)
            rolls_by_record.append(rolls)
            line += record.count("\n") + 1
        return rolls_by_record

    def wants_marks(self, line: int) -> bool:
        """Return whether this line must be read in full, even if its result is cached."""
        return self.ledger.wants_marks(line)

    def _all_from_cache(self, keys: Sequence[Hashable]) -> list[bytes] | None:
        """Return each key's rolls if all are cached, as they are in most blocks of a long list."""
        try:
            rolls = list(map(self._cached_rolls.__getitem__, keys))
        except KeyError:
            return None
        if self._cached_omissions:
            for key, times in Counter(keys).items():
                self.ledger.left_out.count_again(self._cached_omissions.get(key, ()), times)
        self.count_rolls(b"".join(rolls))
        return rolls

    def _read_fast(self, key: Hashable) -> bytes | None:
        """Return a record's rolls without making marks, or None if it must be read in full."""
        rolls = self._cached_rolls.get(key)
        if rolls is not None:
            self.ledger.left_out.count_again(self._cached_omissions.get(key, ()))
        elif isinstance(self.route, LineRoute) and isinstance(key, str):
            rolls = self.route.read_fast(key) or None
        if rolls:
            self.count_rolls(rolls)
        return rolls

    def count_rolls(self, rolls: bytes) -> None:
        """Record rolls that were found without marks."""
        self.history.add(rolls)
        self.ledger.rolls += len(rolls)

    def _read_in_full(self, line: int, record: str, key: Hashable) -> bytes:
        if not record:
            return b""
        if self.route.newest_first:
            # The previous roll is on a later line, which has not been read yet.
            self.history.forget()
        self.history.was_consulted = False
        marks = self.marks(line, record)
        rolls = self.ledger.add_record(line, record, marks)

        # A row's key holds only the cells with rolls, so it cannot stand for a row without any.
        key_is_enough = key and (rolls or isinstance(key, str)) and not self.history.was_consulted
        fits = len(self._cached_rolls) < _MAX_CACHED_RECORDS and len(record) < _MAX_CACHED_LENGTH
        if key_is_enough and fits:
            self._cached_rolls[key] = rolls
            if omitted := [omission for omission, _ in omissions(record, marks)]:
                self._cached_omissions[key] = omitted
        return rolls

    def marks(self, line: int, record: str) -> list[TextMark]:
        """Return a record's marks. `Draft` overrides this to settle their doubts and faults."""
        marks = self.route.marks(record, self.history)
        if unsettled(marks):
            self.history.forget()
        return marks
