"""What the three ways of reading share: a text is records, and most have been seen before."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from contextlib import suppress

from .ledger import Ledger
from .marks import Mark, is_plain
from .notes import NoteReader
from .text import Block

#: These two keep memory constant, whatever the text.
_MOST_REMEMBERED, _REMEMBERED_LENGTH = 10_000, 500


class Route(ABC):
    def __init__(self, notes: NoteReader) -> None:
        self.notes, self.runs, self.style = notes, notes.runs, notes.style
        self._rolls_of: dict[Hashable, bytes] = {"": b""}
        self._notes: set[Hashable] = set()

    def records(self, text: str) -> list[str]:
        return text.split("\n")

    @abstractmethod
    def keys(self, records: list[str]) -> Sequence[Hashable]:
        """For each record, all that its rolls depend on, or None. This must be quick."""

    @abstractmethod
    def marks(self, record: str) -> list[Mark]: ...

    def short_cut(self, key: Hashable) -> bytes | None:
        return self._rolls_of.get(key)

    def read(self, block: Block, ledger: Ledger) -> bytes:
        line, records = block.first_line, self.records(block.text)
        keys = self.keys(records)
        if not ledger.wants_marks(line):
            with suppress(KeyError):
                return self._count(b"".join(map(self._rolls_of.__getitem__, keys)), ledger)
        found = []
        for record, key in zip(records, keys, strict=True):
            known = None if ledger.wants_marks(line) else self.short_cut(key)
            if known is not None:
                found.append(self._count(known, ledger))
            elif key in self._notes and ledger.has_listed_enough and not ledger.wants_marks(line):
                ledger.skipped_count += 1
            else:
                found.append(self._read_record(line, record, key, ledger))
            line += record.count("\n") + 1
        return b"".join(found)

    def _read_record(self, line: int, record: str, key: Hashable, ledger: Ledger) -> bytes:
        self.runs.looked_back = False
        marks = self.marks(record)
        rolls = ledger.enter(line, record, marks)
        has_room = len(self._rolls_of) + len(self._notes) < _MOST_REMEMBERED
        is_reusable = key and is_plain(marks) and not self.runs.looked_back
        if is_reusable and has_room and len(record) < _REMEMBERED_LENGTH:
            if rolls:
                self._rolls_of[key] = rolls
            elif marks and isinstance(key, str):
                self._notes.add(key)
        return rolls

    def _count(self, rolls: bytes, ledger: Ledger) -> bytes:
        self.runs.follow(rolls)
        ledger.rolls += len(rolls)
        return rolls
