"""Working out which entries to write when a list is saved, and what to tell the player."""

from datetime import date
from enum import StrEnum
from hashlib import sha256
from typing import NamedTuple

from msgspec.structs import replace

from ..scoring.report import Report
from .conflicts import Conflict, KnownEntry, SaveChoice
from .entry import Entry, format_rolls
from .exchange import EncodedEntry
from .splitting import NewEntry


class SaveResult(StrEnum):
    """What happened to one of a list's entries. The values appear in the logbook's address."""

    ADDED = "added"
    #: Rolls were added at the end of a saved entry.
    EXTENDED = "extended"
    REPLACED = "replaced"
    #: A saved entry kept its rolls, and got a new label, date or other detail.
    UPDATED = "updated"
    UNCHANGED = "unchanged"
    #: Nothing was saved, because a saved game or a game in play already has the rolls.
    IN_A_GAME = "in-a-game"
    IN_PLAY = "in-play"
    SKIPPED = "skipped"


class SaveOutcome(NamedTuple):
    """How many entries and rolls had the same result. `day` is the first such entry's date."""

    result: SaveResult
    entries: int
    rolls: int
    day: date


class SaveChanges(NamedTuple):
    #: Each entry is added, or replaces the saved entry that has its id.
    entries: list[EncodedEntry]
    outcomes: list[SaveOutcome]


class ChangeCollector:
    """The entries to write so far, and a count of each result for the notice to the player."""

    def __init__(self, used_ids: set[str]) -> None:
        self._used_ids = used_ids
        self.entries: list[EncodedEntry] = []
        self.outcomes: dict[SaveResult, SaveOutcome] = {}

    def count(self, result: SaveResult, rolls: int, day: date) -> None:
        so_far = self.outcomes.get(result, SaveOutcome(result, 0, 0, day))
        self.outcomes[result] = SaveOutcome(
            result, so_far.entries + 1, so_far.rolls + rolls, so_far.day
        )

    def add(self, entry: Entry, rolls: int) -> None:
        # A saved entry keeps its id when it is edited or replaced, so the id may be in use.
        while entry.id in self._used_ids:
            entry = replace(entry, id=sha256(entry.id.encode()).hexdigest()[:32])
        self._used_ids.add(entry.id)
        self.entries.append(EncodedEntry.of(entry))
        self.count(SaveResult.ADDED, rolls, entry.day)

    def record_repeat(self, new: NewEntry, known: KnownEntry) -> None:
        """Handle a new entry whose rolls `known` has already. At most its label is saved."""
        saved = known.entry
        if not known.is_a_list:
            result = SaveResult.IN_PLAY if known.is_in_play else SaveResult.IN_A_GAME
        elif new.entry.label and not saved.label:
            self.entries.append(EncodedEntry.of(replace(saved, label=new.entry.label)))
            result = SaveResult.UPDATED
        else:
            result = SaveResult.UNCHANGED
        self.count(result, len(new.rolls), saved.day)

    def resolve(self, conflict: Conflict, choice: SaveChoice) -> None:
        """Carry out the player's choice for a conflict."""
        new = conflict.new
        match choice:
            case SaveChoice.REPLACE:
                self._replace_saved(conflict)
            case SaveChoice.NEW_ROLLS:
                entry = _without_saved_rolls(conflict)
                # The id is a hash of the contents, so an id in use means it was saved before.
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
        if saved.original_rolls is not None and conflict.only_adds_rolls:
            # Keep the corrected rolls, and append only the rolls that follow the saved ones.
            saved_count = len(conflict.known.rolls)
            after = before + new.rolls[saved_count:]
            shift = len(before) - saved_count
            later_shooters = tuple(
                (position + shift, name)
                for position, name in entry.shooters
                if position >= saved_count
            )
            entry = replace(
                entry,
                rolls=format_rolls(after),
                original_rolls=entry.rolls,
                shooters=saved.shooters + later_shooters,
            )
        self.entries.append(EncodedEntry.of(entry))
        if after == before:
            self.count(SaveResult.UPDATED, len(after), entry.day)
        elif after.startswith(before):
            self.count(SaveResult.EXTENDED, len(after) - len(before), entry.day)
        else:
            self.count(SaveResult.REPLACED, len(after), entry.day)


def _without_saved_rolls(conflict: Conflict) -> Entry:
    """Return an entry with only the unsaved rolls, and the point that was on at the first."""
    entry = conflict.new.entry
    rolls = conflict.new.rolls
    starts = [0, *(end for _, end in conflict.saved_spans)]
    ends = [*(start for start, _ in conflict.saved_spans), len(rolls)]
    gaps = [(start, end) for start, end in zip(starts, ends, strict=True) if start < end]
    new_rolls = bytearray()
    shooters: dict[int, str] = {}
    for start, end in gaps:
        shooters |= {
            len(new_rolls) + position - start: name
            for position, name in entry.shooters
            if start <= position < end
        }
        new_rolls += rolls[start:end]
    crapless = entry.house.crapless
    first_new_roll = gaps[0][0]
    point = Report(rolls[:first_new_roll], crapless, None, entry.first_point).score.open_point
    report = Report(bytes(new_rolls), crapless, shooters, point)
    return Entry.from_list(report, entry.day, entry.label, entry.dice)
