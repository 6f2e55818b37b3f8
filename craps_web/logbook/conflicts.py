"""Comparing a list's new entries with the logbook, so that no roll is saved twice.

docs/saving.md lists the cases, and the choice that is suggested for each.
"""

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

#: Each way of finding candidates for a new entry gives at most this many, to keep the cost linear.
_MAX_COMPARED = 8


class SaveChoice(StrEnum):
    """What the player may do about a conflict. The values are sent by the form."""

    REPLACE = "replace"
    NEW_ROLLS = "new-rolls"
    BOTH = "both"
    SKIP = "skip"


class KnownEntry(NamedTuple):
    """An entry of the logbook, or a game that is still in play and will become one."""

    entry: Entry
    #: The rolls before any correction. For a seat at a shared table, all of the table's rolls.
    rolls: bytes
    is_in_play: bool = False

    @classmethod
    def of(cls, entry: Entry, is_in_play: bool = False) -> "KnownEntry":
        return cls(entry, parse_rolls(entry.original_rolls or entry.rolls), is_in_play)

    @property
    def is_a_list(self) -> bool:
        return self.entry.kind == "list"

    @property
    def key(self) -> tuple[str, int]:
        return self.entry.id, self.entry.part

    @property
    def versions(self) -> tuple[bytes, ...]:
        """The entry's original rolls, and its corrected rolls if the player has edited them."""
        if self.entry.original_rolls is None:
            return (self.rolls,)
        return self.rolls, self.entry.codes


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
    def only_adds_rolls(self) -> bool:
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
        """A hash of what the player is asked about, to detect that an answer is out of date."""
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
    """One comparison of a list with the logbook.

    A known entry is referred to by its index in `logbook`, which has the newest first.
    """

    def __init__(self, logbook: Sequence[KnownEntry], is_download: bool) -> None:
        self._logbook = logbook
        self._is_download = is_download
        self._totals = [codes.totals(known.rolls) for known in logbook]
        self._roll_index = RollIndex(self._totals)
        self._game_indexes = [index for index, known in enumerate(logbook) if not known.is_a_list]
        self._by_day: dict[date, list[int]] = defaultdict(list)
        self._by_label: dict[tuple[date, str], list[int]] = defaultdict(list)
        for index, known in enumerate(logbook):
            self._by_day[known.entry.day].append(index)
            self._by_label[known.entry.day, label_key(known.entry.label)].append(index)
        #: The saved lists that a new entry repeats exactly.
        self._repeated: set[int] = set()
        #: The saved lists that an earlier conflict already offers to replace.
        self._offered_to_replace: set[int] = set()

    def match_all(self, entries: Sequence[NewEntry]) -> list[KnownEntry | Conflict | None]:
        """Return the match for each new entry.

        A saved list can belong to only one new entry, so each kind of match is tried for all the
        entries before the next, weaker kind.
        """
        matches: list[KnownEntry | Conflict | None] = [None] * len(entries)
        finders = (
            self._find_exact_repeat,
            self._find_overlap,
            self._find_same_label,
            self._find_same_day,
        )
        for find in finders:
            for number, new in enumerate(entries):
                matches[number] = matches[number] or find(new)
        return matches

    def _same_day_indexes(self, new: NewEntry) -> list[int]:
        """Return the known entries of the same date, starting with those of the same label."""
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
        """Return the game that has all the new rolls, or a conflict with the closest entry."""
        totals = codes.totals(new.rolls)
        starts = self._candidates_by_rolls(new, totals)
        game = self._find_source_game(new, starts)
        if game:
            return game
        longest = sorted(starts, key=lambda index: -len(self._totals[index]))[:_MAX_COMPARED]
        same_day = self._same_day_indexes(new)
        shared = {index: self._count_shared(totals, index) for index in (*same_day, *longest)}
        closest = max(
            shared,
            key=lambda index: (shared[index], index not in self._offered_to_replace),
            default=None,
        )
        if closest is None or not shared[closest]:
            return None
        for index in same_day:
            if shared[index]:
                starts[index] = max(totals.find(self._totals[index]), 0)
        spans = self._saved_spans(totals, starts)
        return self._make_conflict(new, closest, shared[closest], spans)

    def _candidates_by_rolls(self, new: NewEntry, totals: bytes) -> dict[int, int]:
        """Map each known entry that shares a run with `totals` to where that run starts."""
        starts = self._roll_index.search(totals)
        if not new.is_dated:
            starts |= dict.fromkeys(self._roll_index.short_lists_opening(totals), 0)
        return {index: start for index, start in starts.items() if index not in self._repeated}

    def _find_source_game(self, new: NewEntry, candidates: Iterable[int]) -> KnownEntry | None:
        """Return a game that has all the new rolls. A download is compared with every game."""
        if self._is_download:
            games = self._game_indexes
        else:
            games = [index for index in candidates if not self._logbook[index].is_a_list]
            games = games[:_MAX_COMPARED]
        for index in games:
            if self._is_from_game(new, self._logbook[index]):
                return self._logbook[index]
        return None

    def _count_shared(self, totals: bytes, index: int) -> int:
        if totals == self._totals[index]:
            return len(totals)
        return shared_rolls(totals, self._totals[index])

    def _is_from_game(self, new: NewEntry, game: KnownEntry) -> bool:
        if len(new.rolls) >= CONVINCING_RUN:
            return any(new.rolls in rolls for rolls in game.versions)
        return self._is_download and any(rolls.startswith(new.rolls) for rolls in game.versions)

    def _saved_spans(self, totals: bytes, starts: dict[int, int]) -> tuple[tuple[int, int], ...]:
        """Return where whole known entries lie in the new rolls, with overlapping ones joined."""
        found = {
            (start, start + len(self._totals[index]))
            for index, start in starts.items()
            if totals.startswith(self._totals[index], start)
        }
        # An earlier "Save only what is new" may have made an entry that is too short for the
        # index to find. Such an entry begins where a longer one ends.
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
        is_same_day = new.entry.day == known.entry.day
        is_longer_sheet = SaveChoice.REPLACE in choices and len(spans) == 1 and is_same_day
        if spans and conflict.new_roll_count and not is_longer_sheet:
            choices.append(SaveChoice.NEW_ROLLS)
        conflict = conflict._replace(choices=(*choices, SaveChoice.BOTH, SaveChoice.SKIP))
        return conflict._replace(suggested=self._suggest(conflict))

    def _suggest(self, conflict: Conflict) -> SaveChoice:
        """Return the choice that counts each roll once, and is least likely to lose saved rolls."""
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
    """Return whether both entries have a label, and the two labels are different."""
    new_key, known_key = label_key(new.entry.label), label_key(known.entry.label)
    return bool(new_key and known_key) and new_key != known_key


def _details_differ(new: NewEntry, known: KnownEntry) -> bool:
    """Return whether the shooters, the house rules, the dice or the starting point differ."""
    entry, saved = new.entry, known.entry
    # Names are not compared if the list has none, or if corrections may have shifted them.
    has_other_names = bool(entry.shooters) and entry.shooters != saved.shooters
    if has_other_names and saved.original_rolls is None:
        return True
    is_same = entry.house == saved.house and entry.dice == saved.dice
    return not is_same or entry.first_point != saved.first_point


def _would_change(conflict: Conflict) -> bool:
    """Return whether replacing the saved list would make any difference to it."""
    new, known = conflict.new, conflict.known
    is_moved = new.is_dated and new.entry.day != known.entry.day
    if is_moved or conflict.changes_label:
        return True
    return not conflict.is_same_rolls or _details_differ(new, known)
