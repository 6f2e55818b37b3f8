"""What a logbook already holds of the entries that a list would make. See docs/saving.md."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from enum import StrEnum
from hashlib import sha256
from typing import NamedTuple

from ..engine import codes
from .entry import Entry, parse_rolls
from .labels import label_key
from .overlap import CONVINCING_RUN, RollIndex, shared_rolls
from .splitting import NewEntry

#: A new entry is compared with this many entries from each source, so the cost stays linear.
_MAX_COMPARED = 8


class SaveChoice(StrEnum):
    REPLACE = "replace"
    NEW_ROLLS = "new-rolls"
    BOTH = "both"
    SKIP = "skip"


class KnownEntry(NamedTuple):
    """An entry of the logbook, or a game that is still in play and will become one."""

    entry: Entry
    #: The rolls as they were saved, before any correction. For a shared table, all that it threw.
    rolls: bytes
    is_in_play: bool = False

    @classmethod
    def of(cls, entry: Entry, is_in_play: bool = False) -> "KnownEntry":
        return cls(entry, parse_rolls(entry.filed_rolls or entry.rolls), is_in_play)

    @property
    def is_a_list(self) -> bool:
        return self.entry.kind == "list"

    @property
    def key(self) -> tuple[str, int]:
        return self.entry.id, self.entry.part

    @property
    def versions(self) -> tuple[bytes, ...]:
        """Its rolls, both before and after any correction in the logbook."""
        return (self.rolls,) if self.entry.filed_rolls is None else (self.rolls, self.entry.codes)


class Conflict(NamedTuple):
    """A new entry that the player must decide about, and the known entry that it may repeat."""

    new: NewEntry
    known: KnownEntry
    choices: tuple[SaveChoice, ...]
    suggested: SaveChoice
    #: About how many rolls the two share, or 0 if they are different rolls.
    shared: int
    #: The stretches of the new entry that are in the logbook, as (start, end), in order.
    saved_spans: tuple[tuple[int, int], ...] = ()

    @property
    def is_same_rolls(self) -> bool:
        return self.new.rolls in self.known.versions

    @property
    def keeps_corrections(self) -> bool:
        """Whether the new list goes on from the saved one, so that replacing only adds rolls."""
        return self.new.rolls.startswith(self.known.rolls)

    @property
    def changes_label(self) -> bool:
        """Whether replacing changes the saved label, because the list names another dice set."""
        return self.new.names_dice_set and _labels_differ(self.new, self.known)

    @property
    def new_roll_count(self) -> int:
        return len(self.new.rolls) - sum(end - start for start, end in self.saved_spans)

    @property
    def fingerprint(self) -> str:
        """It changes when the rolls that the player was asked about change, on either side."""
        saved = self.known.entry
        label = saved.label if self.changes_label else ""
        seen = self.new.rolls, self.known.key, saved.rolls, saved.house, self.saved_spans, label
        return sha256(repr(seen).encode()).hexdigest()[:16]


def compare(
    entries: Sequence[NewEntry], logbook: Sequence[KnownEntry], is_download: bool
) -> list[KnownEntry | Conflict | None]:
    """For each new entry, return the known entry that has its rolls, a conflict, or None.

    `is_download` says that the list has the heading of the site's own files of rolls.
    """
    return _Comparison(logbook, is_download and len(entries) == 1).match_all(entries)


class _Comparison:
    def __init__(self, logbook: Sequence[KnownEntry], is_download: bool) -> None:
        """Entries are referred to by their places in `logbook`, which has the newest first."""
        self._logbook, self._is_download = logbook, is_download
        self._totals = [codes.totals(known.rolls) for known in logbook]
        self._roll_index = RollIndex(self._totals)
        self._game_indexes = [index for index, known in enumerate(logbook) if not known.is_a_list]
        self._by_day: dict[date, list[int]] = defaultdict(list)
        self._by_label: dict[tuple[date, str], list[int]] = defaultdict(list)
        for index, known in enumerate(logbook):
            self._by_day[known.entry.day].append(index)
            self._by_label[known.entry.day, label_key(known.entry.label)].append(index)
        #: Saved lists that a new entry repeats exactly, and those that a new entry may replace.
        self._repeated: set[int] = set()
        self._offered_to_replace: set[int] = set()

    def match_all(self, entries: Sequence[NewEntry]) -> list[KnownEntry | Conflict | None]:
        """Settle the closest matches first, as a saved list belongs to only one new entry."""
        found: dict[int, KnownEntry | Conflict | None] = {}
        for find in (
            self._find_exact_repeat,
            self._find_overlap,
            self._find_same_label,
            self._find_same_day,
        ):
            for number, new in enumerate(entries):
                found[number] = found.get(number) or find(new)
        return list(found.values())

    def _same_day_indexes(self, new: NewEntry) -> list[int]:
        day, label = new.entry.day, label_key(new.entry.label)
        indexes = self._by_label[day, label][:_MAX_COMPARED] + self._by_day[day][:_MAX_COMPARED]
        return [index for index in dict.fromkeys(indexes) if index not in self._repeated]

    def _find_exact_repeat(self, new: NewEntry) -> KnownEntry | None:
        for index in self._same_day_indexes(new):
            known = self._logbook[index]
            is_same = known.is_a_list and new.rolls in known.versions
            if is_same and not _labels_differ(new, known) and not _details_differ(new, known):
                self._repeated.add(index)
                return known
        return None

    def _find_overlap(self, new: NewEntry) -> KnownEntry | Conflict | None:
        totals = codes.totals(new.rolls)
        indexes = self._roll_index.search(totals)
        if not new.is_dated:
            indexes |= dict.fromkeys(self._roll_index.short_lists_opening(totals), 0)
        indexes = {index: place for index, place in indexes.items() if index not in self._repeated}
        games = [index for index in indexes if not self._logbook[index].is_a_list][:_MAX_COMPARED]
        for index in self._game_indexes if self._is_download else games:
            if self._is_from_game(new, self._logbook[index]):
                return self._logbook[index]
        largest = sorted(indexes, key=lambda index: -len(self._totals[index]))[:_MAX_COMPARED]
        nearby = self._same_day_indexes(new)
        shared = {index: self._count_shared(totals, index) for index in (*nearby, *largest)}
        best = max(
            shared,
            key=lambda index: (shared[index], index not in self._offered_to_replace),
            default=None,
        )
        if best is None or not shared[best]:
            return None
        for index in filter(shared.get, nearby):
            indexes[index] = max(totals.find(self._totals[index]), 0)
        return self._make_conflict(new, best, shared[best], self._saved_spans(totals, indexes))

    def _count_shared(self, totals: bytes, index: int) -> int:
        if totals == self._totals[index]:
            return len(totals)
        return shared_rolls(totals, self._totals[index])

    def _is_from_game(self, new: NewEntry, game: KnownEntry) -> bool:
        if len(new.rolls) >= CONVINCING_RUN:
            return any(new.rolls in rolls for rolls in game.versions)
        return self._is_download and any(rolls.startswith(new.rolls) for rolls in game.versions)

    def _saved_spans(self, totals: bytes, indexes: dict[int, int]) -> tuple[tuple[int, int], ...]:
        """Return where whole known entries lie in the new rolls, with overlapping ones joined."""
        found = {
            (start, start + len(self._totals[index]))
            for index, start in indexes.items()
            if totals.startswith(self._totals[index], start)
        }
        # The few rolls that were new when this list was last saved follow the others.
        for end in {end for _, end in found}:
            following = self._roll_index.short_lists_opening(totals[end : end + CONVINCING_RUN])
            found |= {(end, end + len(self._totals[index])) for index in following}
        spans: list[tuple[int, int]] = []
        for start, end in sorted(found):
            if spans and start < spans[-1][1]:
                spans[-1] = spans[-1][0], max(end, spans[-1][1])
            else:
                spans.append((start, end))
        return tuple(spans)

    def _find_same_label(self, new: NewEntry) -> Conflict | None:
        same = (
            index
            for index in self._same_day_indexes(new)
            if not _labels_differ(new, self._logbook[index])
        )
        return self._conflict_with_other_rolls(new, same)

    def _find_same_day(self, new: NewEntry) -> Conflict | None:
        return self._conflict_with_other_rolls(new, self._same_day_indexes(new))

    def _conflict_with_other_rolls(self, new: NewEntry, indexes: Iterable[int]) -> Conflict | None:
        for index in indexes:
            if self._logbook[index].is_a_list and index not in self._offered_to_replace:
                return self._make_conflict(new, index, shared=0, spans=())
        return None

    def _make_conflict(
        self, new: NewEntry, index: int, shared: int, spans: tuple[tuple[int, int], ...]
    ) -> Conflict:
        known = self._logbook[index]
        conflict = Conflict(new, known, (), SaveChoice.BOTH, shared, spans)
        choices = []
        if known.is_a_list and index not in self._offered_to_replace and _would_change(conflict):
            self._offered_to_replace.add(index)
            choices.append(SaveChoice.REPLACE)
        # For a longer sheet of the same date, replacing is the way to add its new rolls.
        is_one_sheet = choices and len(spans) == 1 and new.entry.day == known.entry.day
        if spans and conflict.new_roll_count and not is_one_sheet:
            choices.append(SaveChoice.NEW_ROLLS)
        conflict = conflict._replace(choices=(*choices, SaveChoice.BOTH, SaveChoice.SKIP))
        return conflict._replace(suggested=self._suggest(conflict))

    def _suggest(self, conflict: Conflict) -> SaveChoice:
        """Suggest what counts each roll once, and drops no saved roll without good reason."""
        new, saved = conflict.new.rolls, conflict.known.rolls
        if not conflict.shared:
            return SaveChoice.BOTH
        if self._is_download and not conflict.known.is_a_list:
            return SaveChoice.SKIP
        is_an_excerpt = len(new) < len(saved) and (new in saved or 2 * len(new) < len(saved))
        holds_several = len(conflict.saved_spans) > 1
        if SaveChoice.REPLACE in conflict.choices and not (is_an_excerpt or holds_several):
            return SaveChoice.REPLACE
        return SaveChoice.NEW_ROLLS if SaveChoice.NEW_ROLLS in conflict.choices else SaveChoice.SKIP


def _labels_differ(new: NewEntry, known: KnownEntry) -> bool:
    """A missing label differs from no other."""
    labels = label_key(new.entry.label), label_key(known.entry.label)
    return all(labels) and labels[0] != labels[1]


def _details_differ(new: NewEntry, known: KnownEntry) -> bool:
    entry, saved = new.entry, known.entry
    # Corrections in the logbook move the names, and an entry's download has no names.
    has_other_names = bool(entry.shooters) and entry.shooters != saved.shooters
    if has_other_names and saved.filed_rolls is None:
        return True
    is_same = entry.house == saved.house and entry.dice == saved.dice
    return not is_same or entry.first_point != saved.first_point


def _would_change(conflict: Conflict) -> bool:
    """Whether replacing the saved list would make any difference to it."""
    new, known = conflict.new, conflict.known
    is_moved = new.is_dated and new.entry.day != known.entry.day
    if is_moved or conflict.changes_label:
        return True
    return not conflict.is_same_rolls or _details_differ(new, known)
