"""What the three ways of reading share: a text is records, and most have been seen before."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from contextlib import suppress

from .ledger import Ledger
from .marks import Mark, is_plain
from .notes import NoteReader
from .text import Block

#: These two keep memory constant, whatever the text.
_MOST_REMEMBERED, REMEMBERED_LENGTH = 10_000, 500


class Route(ABC):
    def __init__(self, notes: NoteReader) -> None:
        self.notes, self.runs, self.style = notes, notes.runs, notes.style
        self._rolls_of: dict[Hashable, bytes] = {"": b""}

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
            else:
                self.runs.looked_back = False
                marks = self.marks(record)
                found.append(ledger.enter(line, record, marks))
                is_reusable = found[-1] and key and is_plain(marks) and not self.runs.looked_back
                has_room = len(self._rolls_of) < _MOST_REMEMBERED
                if is_reusable and has_room and len(record) < REMEMBERED_LENGTH:
                    self._rolls_of[key] = found[-1]
            line += record.count("\n") + 1
        return b"".join(found)

    def _count(self, rolls: bytes, ledger: Ledger) -> bytes:
        self.runs.follow(rolls)
        ledger.rolls += len(rolls)
        return rolls
