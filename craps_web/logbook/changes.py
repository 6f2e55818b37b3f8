"""What saving a list writes to the logbook, and the account of it that the player is given."""

from datetime import date
from enum import StrEnum
from hashlib import sha256
from typing import NamedTuple

from msgspec.structs import replace

from ..scoring.report import Report
from .conflicts import Conflict, KnownEntry, SaveChoice
from .entry import Entry, written
from .exchange import Packed
from .splitting import NewEntry


class SaveResult(StrEnum):
    ADDED = "added"
    EXTENDED = "extended"
    REPLACED = "replaced"
    UPDATED = "updated"
    UNCHANGED = "unchanged"
    IN_A_GAME = "in-a-game"
    IN_PLAY = "in-play"
    SKIPPED = "skipped"


class SaveOutcome(NamedTuple):
    """The entries that had one result. `day` is the date of the first of them."""

    result: SaveResult
    entries: int
    rolls: int
    day: date


class SaveChanges(NamedTuple):
    #: Each is added, or takes the place of the entry with its id.
    entries: list[Packed]
    outcomes: list[SaveOutcome]


class ChangeCollector:
    """Collects the entries to write, and counts what happened for the notice."""

    def __init__(self, used_ids: set[str]) -> None:
        self._used_ids = used_ids
        self.entries: list[Packed] = []
        self.outcomes: dict[SaveResult, SaveOutcome] = {}

    def count(self, result: SaveResult, rolls: int, day: date) -> None:
        so_far = self.outcomes.get(result, SaveOutcome(result, 0, 0, day))
        self.outcomes[result] = SaveOutcome(
            result, so_far.entries + 1, so_far.rolls + rolls, so_far.day
        )

    def add(self, entry: Entry, rolls: int) -> None:
        # An entry keeps its id when it is edited or replaced, so the same list may find it taken.
        while entry.id in self._used_ids:
            entry = replace(entry, id=sha256(entry.id.encode()).hexdigest()[:32])
        self._used_ids.add(entry.id)
        self.entries.append(Packed.of(entry))
        self.count(SaveResult.ADDED, rolls, entry.day)

    def repeat(self, new: NewEntry, known: KnownEntry) -> None:
        saved = known.entry
        if not known.is_a_list:
            result = SaveResult.IN_PLAY if known.is_in_play else SaveResult.IN_A_GAME
        elif new.entry.label and not saved.label:
            self.entries.append(Packed.of(replace(saved, label=new.entry.label)))
            result = SaveResult.UPDATED
        else:
            result = SaveResult.UNCHANGED
        self.count(result, len(new.rolls), saved.day)

    def resolve(self, conflict: Conflict, choice: SaveChoice) -> None:
        new = conflict.new
        match choice:
            case SaveChoice.REPLACE:
                self._replace_saved(conflict)
            case SaveChoice.NEW_ROLLS:
                entry = _without_saved_rolls(conflict)
                # A new entry's id is made from what it holds, so this one was saved before.
                if entry.id in self._used_ids:
                    self.count(SaveResult.UNCHANGED, conflict.new_roll_count, entry.day)
                else:
                    self.add(entry, conflict.new_roll_count)
            case SaveChoice.BOTH:
                self.add(new.entry, len(new.rolls))
            case SaveChoice.SKIP if conflict.is_same_rolls and conflict.known.is_a_list:
                self.count(SaveResult.UNCHANGED, len(new.rolls), conflict.known.entry.day)
            case SaveChoice.SKIP:
                self.count(SaveResult.SKIPPED, len(new.rolls), new.entry.day)

    def _replace_saved(self, conflict: Conflict) -> None:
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
            after, shift = before + new.rolls[end:], len(before) - end
            later = tuple(
                (position + shift, name) for position, name in entry.shooters if position >= end
            )
            shooters = saved.shooters + later
            entry = replace(entry, rolls=written(after), filed_rolls=entry.rolls, shooters=shooters)
        self.entries.append(Packed.of(entry))
        if after == before:
            self.count(SaveResult.UPDATED, len(after), entry.day)
        elif after.startswith(before):
            self.count(SaveResult.EXTENDED, len(after) - len(before), entry.day)
        else:
            self.count(SaveResult.REPLACED, len(after), entry.day)


def _without_saved_rolls(conflict: Conflict) -> Entry:
    """Return an entry for the new rolls alone. It begins on the point that they began on."""
    entry, rolls = conflict.new.entry, conflict.new.rolls
    starts = [0, *(end for _, end in conflict.saved_spans)]
    ends = [*(start for start, _ in conflict.saved_spans), len(rolls)]
    gaps = [(start, end) for start, end in zip(starts, ends, strict=True) if start < end]
    new_rolls, shooters = bytearray(), dict[int, str]()
    for start, end in gaps:
        shooters |= {
            len(new_rolls) + position - start: name
            for position, name in entry.shooters
            if start <= position < end
        }
        new_rolls += rolls[start:end]
    crapless = entry.house.crapless
    point = Report(rolls[: gaps[0][0]], crapless, None, entry.first_point).score.open_point
    report = Report(bytes(new_rolls), crapless, shooters, point)
    return Entry.from_list(report, entry.day, entry.label, entry.dice)
