"""What a logbook already holds of the entries that a list would make. See docs/saving.md."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from enum import StrEnum
from hashlib import sha256
from typing import NamedTuple

from ..engine import codes
from .dated import NewEntry
from .entry import Entry, coded
from .labels import label_key
from .overlap import CONVINCING_RUN, RollIndex, shared_rolls

#: A new entry is compared with this many entries from each source, so the cost stays linear.
_MOST_COMPARED = 8


class Choice(StrEnum):
    REPLACE = "replace"
    NEW_ROLLS = "new-rolls"
    BOTH = "both"
    SKIP = "skip"


class Known(NamedTuple):
    """An entry of the logbook, or a game that is still in play and will become one."""

    entry: Entry
    #: The rolls as they were saved, before any correction. For a shared table, all that it threw.
    rolls: bytes
    is_in_play: bool = False

    @classmethod
    def of(cls, entry: Entry, is_in_play: bool = False) -> "Known":
        return cls(entry, coded(entry.filed_rolls or entry.rolls), is_in_play)

    @property
    def is_a_list(self) -> bool:
        return self.entry.kind == "list"

    @property
    def name(self) -> tuple[str, int]:
        return self.entry.id, self.entry.part

    @property
    def versions(self) -> tuple[bytes, ...]:
        """Its rolls, both before and after any correction in the logbook."""
        return (self.rolls,) if self.entry.filed_rolls is None else (self.rolls, self.entry.codes)


class Conflict(NamedTuple):
    """A new entry that the player must decide about, and the known entry that it may repeat."""

    new: NewEntry
    known: Known
    choices: tuple[Choice, ...]
    suggested: Choice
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
        seen = self.new.rolls, self.known.name, saved.rolls, saved.house, self.saved_spans, label
        return sha256(repr(seen).encode()).hexdigest()[:16]


def compare(
    entries: Sequence[NewEntry], logbook: Sequence[Known], is_download: bool
) -> list[Known | Conflict | None]:
    """For each new entry, return the known entry that has its rolls, a conflict, or None.

    `is_download` says that the list has the heading of the site's own files of rolls.
    """
    return _Comparison(logbook, is_download and len(entries) == 1).of_all(entries)


class _Comparison:
    def __init__(self, logbook: Sequence[Known], is_download: bool) -> None:
        """Entries are referred to by their places in `logbook`, which has the newest first."""
        self._logbook, self._is_download = logbook, is_download
        self._totals = [codes.totals(known.rolls) for known in logbook]
        self._index = RollIndex(self._totals)
        self._games = [at for at, known in enumerate(logbook) if not known.is_a_list]
        self._by_day: dict[date, list[int]] = defaultdict(list)
        self._by_label: dict[tuple[date, str], list[int]] = defaultdict(list)
        for at, known in enumerate(logbook):
            self._by_day[known.entry.day].append(at)
            self._by_label[known.entry.day, label_key(known.entry.label)].append(at)
        #: Saved lists that a new entry repeats exactly, and those that a new entry may replace.
        self._repeated: set[int] = set()
        self._offered: set[int] = set()

    def of_all(self, entries: Sequence[NewEntry]) -> list[Known | Conflict | None]:
        """Settle the closest matches first, as a saved list belongs to only one new entry."""
        found: dict[int, Known | Conflict | None] = {}
        for step in (self._repeat, self._overlap, self._same_label, self._same_day):
            for number, new in enumerate(entries):
                found[number] = found.get(number) or step(new)
        return list(found.values())

    def _of_its_day(self, new: NewEntry) -> list[int]:
        day, label = new.entry.day, label_key(new.entry.label)
        places = self._by_label[day, label][:_MOST_COMPARED] + self._by_day[day][:_MOST_COMPARED]
        return [at for at in dict.fromkeys(places) if at not in self._repeated]

    def _repeat(self, new: NewEntry) -> Known | None:
        for at in self._of_its_day(new):
            known = self._logbook[at]
            is_same = known.is_a_list and new.rolls in known.versions
            if is_same and not _labels_differ(new, known) and not _details_differ(new, known):
                self._repeated.add(at)
                return known
        return None

    def _overlap(self, new: NewEntry) -> Known | Conflict | None:
        totals = codes.totals(new.rolls)
        places = self._index.search(totals)
        if not new.is_dated:
            places |= dict.fromkeys(self._index.short_lists_opening(totals), 0)
        places = {at: place for at, place in places.items() if at not in self._repeated}
        games = [at for at in places if not self._logbook[at].is_a_list][:_MOST_COMPARED]
        for at in self._games if self._is_download else games:
            if self._is_from_game(new, self._logbook[at]):
                return self._logbook[at]
        largest = sorted(places, key=lambda at: -len(self._totals[at]))[:_MOST_COMPARED]
        nearby = self._of_its_day(new)
        shared = {at: self._shared(totals, at) for at in (*nearby, *largest)}
        best = max(shared, key=lambda at: (shared[at], at not in self._offered), default=None)
        if best is None or not shared[best]:
            return None
        for at in filter(shared.get, nearby):
            places[at] = max(totals.find(self._totals[at]), 0)
        return self._conflict(new, best, shared[best], self._spans_in(totals, places))

    def _shared(self, totals: bytes, at: int) -> int:
        if totals == self._totals[at]:
            return len(totals)
        return shared_rolls(totals, self._totals[at])

    def _is_from_game(self, new: NewEntry, game: Known) -> bool:
        if len(new.rolls) >= CONVINCING_RUN:
            return any(new.rolls in rolls for rolls in game.versions)
        return self._is_download and any(rolls.startswith(new.rolls) for rolls in game.versions)

    def _spans_in(self, totals: bytes, places: dict[int, int]) -> tuple[tuple[int, int], ...]:
        """Return where whole known entries lie in the new rolls, with overlapping ones joined."""
        found = {
            (start, start + len(self._totals[at]))
            for at, start in places.items()
            if totals.startswith(self._totals[at], start)
        }
        # The few rolls that were new when this list was last saved follow the others.
        for end in {end for _, end in found}:
            following = self._index.short_lists_opening(totals[end : end + CONVINCING_RUN])
            found |= {(end, end + len(self._totals[at])) for at in following}
        spans: list[tuple[int, int]] = []
        for start, end in sorted(found):
            if spans and start < spans[-1][1]:
                spans[-1] = spans[-1][0], max(end, spans[-1][1])
            else:
                spans.append((start, end))
        return tuple(spans)

    def _same_label(self, new: NewEntry) -> Conflict | None:
        same = (at for at in self._of_its_day(new) if not _labels_differ(new, self._logbook[at]))
        return self._with_other_rolls(new, same)

    def _same_day(self, new: NewEntry) -> Conflict | None:
        return self._with_other_rolls(new, self._of_its_day(new))

    def _with_other_rolls(self, new: NewEntry, places: Iterable[int]) -> Conflict | None:
        for at in places:
            if self._logbook[at].is_a_list and at not in self._offered:
                return self._conflict(new, at, shared=0, spans=())
        return None

    def _conflict(
        self, new: NewEntry, at: int, shared: int, spans: tuple[tuple[int, int], ...]
    ) -> Conflict:
        known = self._logbook[at]
        conflict = Conflict(new, known, (), Choice.BOTH, shared, spans)
        choices = []
        if known.is_a_list and at not in self._offered and _would_change(conflict):
            self._offered.add(at)
            choices.append(Choice.REPLACE)
        # For a longer sheet of the same date, replacing is the way to add its new rolls.
        is_one_sheet = choices and len(spans) == 1 and new.entry.day == known.entry.day
        if spans and conflict.new_roll_count and not is_one_sheet:
            choices.append(Choice.NEW_ROLLS)
        conflict = conflict._replace(choices=(*choices, Choice.BOTH, Choice.SKIP))
        return conflict._replace(suggested=self._suggestion(conflict))

    def _suggestion(self, conflict: Conflict) -> Choice:
        """Suggest what counts each roll once, and drops no saved roll without good reason."""
        new, saved = conflict.new.rolls, conflict.known.rolls
        if not conflict.shared:
            return Choice.BOTH
        if self._is_download and not conflict.known.is_a_list:
            return Choice.SKIP
        is_an_excerpt = len(new) < len(saved) and (new in saved or 2 * len(new) < len(saved))
        holds_several = len(conflict.saved_spans) > 1
        if Choice.REPLACE in conflict.choices and not (is_an_excerpt or holds_several):
            return Choice.REPLACE
        return Choice.NEW_ROLLS if Choice.NEW_ROLLS in conflict.choices else Choice.SKIP


def _labels_differ(new: NewEntry, known: Known) -> bool:
    """A missing label differs from no other."""
    labels = label_key(new.entry.label), label_key(known.entry.label)
    return all(labels) and labels[0] != labels[1]


def _details_differ(new: NewEntry, known: Known) -> bool:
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
