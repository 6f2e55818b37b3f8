"""What saving a list writes to the logbook, and the account of it that the player is given."""

from datetime import date
from enum import StrEnum
from hashlib import sha256
from typing import NamedTuple

from msgspec.structs import replace

from ..scoring.report import Report
from .conflicts import Choice, Conflict, Known
from .dated import NewEntry
from .entry import Entry, written
from .exchange import Packed


class Result(StrEnum):
    ADDED = "added"
    EXTENDED = "extended"
    REPLACED = "replaced"
    UPDATED = "updated"
    UNCHANGED = "unchanged"
    IN_A_GAME = "in-a-game"
    IN_PLAY = "in-play"
    SKIPPED = "skipped"


class Outcome(NamedTuple):
    """The entries that had one result. `day` is the date of the first of them."""

    result: Result
    entries: int
    rolls: int
    day: date


class Changes(NamedTuple):
    #: Each is added, or takes the place of the entry with its id.
    entries: list[Packed]
    outcomes: list[Outcome]


class ChangeList:
    """Collects the entries to write, and counts what happened for the notice."""

    def __init__(self, used_ids: set[str]) -> None:
        self._used_ids = used_ids
        self.entries: list[Packed] = []
        self.outcomes: dict[Result, Outcome] = {}

    def count(self, result: Result, rolls: int, day: date) -> None:
        so_far = self.outcomes.get(result, Outcome(result, 0, 0, day))
        self.outcomes[result] = Outcome(
            result, so_far.entries + 1, so_far.rolls + rolls, so_far.day
        )

    def add(self, entry: Entry, rolls: int) -> None:
        # An entry keeps its id when it is edited or replaced, so the same list may find it taken.
        while entry.id in self._used_ids:
            entry = replace(entry, id=sha256(entry.id.encode()).hexdigest()[:32])
        self._used_ids.add(entry.id)
        self.entries.append(Packed.of(entry))
        self.count(Result.ADDED, rolls, entry.day)

    def repeat(self, new: NewEntry, known: Known) -> None:
        saved = known.entry
        if not known.is_a_list:
            result = Result.IN_PLAY if known.is_in_play else Result.IN_A_GAME
        elif new.entry.label and not saved.label:
            self.entries.append(Packed.of(replace(saved, label=new.entry.label)))
            result = Result.UPDATED
        else:
            result = Result.UNCHANGED
        self.count(result, len(new.rolls), saved.day)

    def resolve(self, conflict: Conflict, choice: Choice) -> None:
        new = conflict.new
        match choice:
            case Choice.REPLACE:
                self._replace(conflict)
            case Choice.NEW_ROLLS:
                entry = _without_saved_rolls(conflict)
                # A new entry's id is made from what it holds, so this one was saved before.
                if entry.id in self._used_ids:
                    self.count(Result.UNCHANGED, conflict.new_roll_count, entry.day)
                else:
                    self.add(entry, conflict.new_roll_count)
            case Choice.BOTH:
                self.add(new.entry, len(new.rolls))
            case Choice.SKIP if conflict.is_same_rolls and conflict.known.is_a_list:
                self.count(Result.UNCHANGED, len(new.rolls), conflict.known.entry.day)
            case Choice.SKIP:
                self.count(Result.SKIPPED, len(new.rolls), new.entry.day)

    def _replace(self, conflict: Conflict) -> None:
        """Give the saved entry the new rolls.

        The entry keeps its id and its note. It keeps its date and its label unless the list
        itself gives others.
        """
        new, saved = conflict.new, conflict.known.entry
        entry = replace(
            new.entry,
            id=saved.id,
            part=saved.part,
            # Of two copies of an entry, an import keeps the one with the later turn.
            turn=saved.turn + 1,
            day=new.entry.day if new.is_dated else saved.day,
            label=new.entry.label if conflict.changes_label or not saved.label else saved.label,
            note=saved.note,
        )
        before = saved.codes
        after = new.rolls
        if saved.filed_rolls is not None and conflict.keeps_corrections:
            end = len(conflict.known.rolls)
            after, moved = before + new.rolls[end:], len(before) - end
            later = tuple((at + moved, name) for at, name in entry.shooters if at >= end)
            shooters = saved.shooters + later
            entry = replace(entry, rolls=written(after), filed_rolls=entry.rolls, shooters=shooters)
        self.entries.append(Packed.of(entry))
        if after == before:
            self.count(Result.UPDATED, len(after), entry.day)
        elif after.startswith(before):
            self.count(Result.EXTENDED, len(after) - len(before), entry.day)
        else:
            self.count(Result.REPLACED, len(after), entry.day)


def _without_saved_rolls(conflict: Conflict) -> Entry:
    """Return an entry for the new rolls alone. It begins on the point that they began on."""
    entry, rolls = conflict.new.entry, conflict.new.rolls
    starts = [0, *(end for _, end in conflict.saved_spans)]
    ends = [*(start for start, _ in conflict.saved_spans), len(rolls)]
    gaps = [(start, end) for start, end in zip(starts, ends, strict=True) if start < end]
    kept, shooters = bytearray(), dict[int, str]()
    for start, end in gaps:
        shooters |= {
            len(kept) + at - start: name for at, name in entry.shooters if start <= at < end
        }
        kept += rolls[start:end]
    crapless = entry.house.crapless
    point = Report(rolls[: gaps[0][0]], crapless, None, entry.first_point).score.open_point
    report = Report(bytes(kept), crapless, shooters, point)
    return Entry.of_list(report, entry.day, entry.label, entry.dice)
