"""Saving a scored list: the entries that it makes, and what they change in the logbook."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date, tzinfo
from enum import StrEnum
from hashlib import sha256
from typing import NamedTuple

from msgspec.structs import replace

from ..rolls.errors import Answers
from ..scoring.report import Report
from .conflicts import Choice, Conflict, Known, compare
from .dated import Details, NewEntry, label_key, split
from .entry import Entry, written
from .exchange import Packed, unpacked
from .list_dates import DateQuestion
from .pieces import pieces_of

#: This many conflicts get a choice each. The others share the choice with the key `REST`.
MOST_ASKED, REST = 20, "rest"
#: For the rest, this takes the suggestion for each conflict.
AS_SUGGESTED = "suggested"
_MOST_LISTED = 400
_DOWNLOAD_HEADINGS = ("# Craps rolls", "# Craps receipt")


class ScoredList(NamedTuple):
    text: str
    answers: Answers
    make_report: Callable[[], Report]
    #: The player's time zone, for times that a program wrote in UTC. None is the server's.
    zone: tzinfo | None = None

    def entries(self, details: Details) -> tuple[list[NewEntry], list[DateQuestion]]:
        return split(self.make_report(), pieces_of(self.text, self.answers, self.zone), details)


class Preview(NamedTuple):
    """The entries that saving will make, and the questions on which their dates depend."""

    #: The first few hundred, of `entry_count`.
    entries: list[NewEntry]
    entry_count: int
    #: Whether any rolls take their date from the form.
    needs_a_date: bool
    questions: list[DateQuestion]

    @classmethod
    def of(cls, entries: list[NewEntry], questions: list[DateQuestion]) -> "Preview":
        needs_a_date = not all(new.is_dated for new in entries)
        return cls(entries[:_MOST_LISTED], len(entries), needs_a_date, questions)


class Answer(NamedTuple):
    choice: str
    #: The fingerprint of the conflict, or of all the rest, as the player saw it.
    fingerprint: str


class Undecided(NamedTuple):
    """What the player is asked before anything is saved."""

    preview: Preview
    #: Each conflict that has a choice of its own, with its key and the choice to show.
    conflicts: list[tuple[str, Conflict, Choice]]
    rest_count: int
    rest: Answer
    #: Whether the player has answered already, but about other rolls than these.
    is_asked_again: bool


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


def preview(scored: ScoredList, details: Details) -> Preview:
    return Preview.of(*scored.entries(details))


def plan(
    scored: ScoredList,
    details: Details,
    answers: Mapping[str, Answer],
    stored: Sequence[str],
    games: Sequence[Known],
    only_asks: bool = False,
) -> Changes | Undecided:
    """Return what to write to the logbook, or what the player must decide first.

    `answers` has the player's choices by their keys. `stored` has the logbook's entries as JSON,
    the oldest first, and `games` the player's games that have more rolls than their entries.
    """
    entries, questions = scored.entries(details)
    logbook = [*games, *(Known.of(unpacked(json)) for json in reversed(stored))]
    is_download = scored.text.lstrip().startswith(_DOWNLOAD_HEADINGS)
    matches = compare(entries, [known for known in logbook if known.rolls], is_download)
    conflicts = {_key_of(match.new): match for match in matches if isinstance(match, Conflict)}
    choices = _choices_made(conflicts, answers)
    is_decided = len(choices) == len(conflicts) and all(each.is_answered for each in questions)
    if only_asks or not is_decided:
        return _undecided(Preview.of(entries, questions), conflicts, choices, answers)
    changes = _ChangeList({known.entry.id for known in logbook})
    for new, match in zip(entries, matches, strict=True):
        if isinstance(match, Conflict):
            changes.resolve(match, choices[_key_of(new)])
        elif match:
            changes.repeat(new, match)
        elif _key_of(new) in answers and answers[_key_of(new)].choice == Choice.SKIP:
            changes.count(Result.SKIPPED, len(new.rolls), new.entry.day)
        else:
            changes.add(new.entry, len(new.rolls))
    return Changes(changes.entries, list(changes.outcomes.values()))


def _key_of(new: NewEntry) -> str:
    """Name an entry by its date and label, which no other entry of its list has together."""
    label = sha256(label_key(new.entry.label).encode()).hexdigest()[:12]
    return f"{new.entry.day}-{label}"


def _fingerprint(conflicts: Sequence[Conflict]) -> str:
    return sha256("".join(each.fingerprint for each in conflicts).encode()).hexdigest()[:16]


def _choices_made(
    conflicts: Mapping[str, Conflict], answers: Mapping[str, Answer]
) -> dict[str, Choice]:
    """Return the choice for each conflict that the player has decided as it now stands."""
    rest = _fingerprint([conflict for key, conflict in conflicts.items() if key not in answers])
    choices = {}
    for key, conflict in conflicts.items():
        answer = answers.get(key) or answers.get(REST)
        if not answer:
            continue
        choice = Choice(answer.choice) if answer.choice in conflict.choices else None
        if key not in answers and answer.choice in (AS_SUGGESTED, Choice.REPLACE):
            choice = choice or conflict.suggested
        is_current = answer.fingerprint == (conflict.fingerprint if key in answers else rest)
        # Skipping changes nothing, so it holds whatever has happened to the logbook.
        if choice and (is_current or choice is Choice.SKIP):
            choices[key] = choice
        elif answer.choice in (Choice.REPLACE, Choice.NEW_ROLLS) and _is_done(conflict):
            choices[key] = Choice.SKIP
    return choices


def _is_done(conflict: Conflict) -> bool:
    """Whether nothing is left to replace or add, as when the form was sent twice."""
    return conflict.suggested is Choice.SKIP and not conflict.new_roll_count


def _undecided(
    entries: Preview,
    conflicts: Mapping[str, Conflict],
    choices: Mapping[str, Choice],
    answers: Mapping[str, Answer],
) -> Undecided:
    asked = [(key, each, choices.get(key, each.suggested)) for key, each in conflicts.items()]
    rest = [conflict for _, conflict, _ in asked[MOST_ASKED:]]
    rest_choice = answers[REST].choice if REST in answers else AS_SUGGESTED
    is_asked_again = bool(answers) and len(choices) < len(conflicts)
    rest_answer = Answer(rest_choice, _fingerprint(rest))
    return Undecided(entries, asked[:MOST_ASKED], len(rest), rest_answer, is_asked_again)


class _ChangeList:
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
        """The saved entry keeps its address, label and note, and its date if the list has none."""
        new, saved = conflict.new, conflict.known.entry
        entry = replace(
            new.entry,
            id=saved.id,
            part=saved.part,
            # Of two copies of an entry, an import keeps the one with the later turn.
            turn=saved.turn + 1,
            day=new.entry.day if new.is_dated else saved.day,
            label=saved.label or new.entry.label,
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
