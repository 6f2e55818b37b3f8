"""Saving a scored list: the entries that it makes, and the choices that it needs."""

from collections.abc import Callable, Mapping, Sequence
from datetime import tzinfo
from hashlib import sha256
from typing import NamedTuple

from ..scoring.report import Report
from .changes import ChangeCollector, SaveChanges, SaveResult
from .conflicts import Conflict, KnownEntry, SaveChoice, compare
from .exchange import decode_entry
from .labels import label_key
from .list_dates import DateQuestion
from .segments import segments_of
from .splitting import NewEntry, SaveDetails, split

#: The page asks about this many conflicts one by one. The rest share a single choice.
MAX_CONFLICTS_ASKED = 20
#: The form's key for that shared choice.
REST = "rest"
#: The value of the shared choice that accepts the suggestion for each conflict.
AS_SUGGESTED = "suggested"
_MAX_ENTRIES_LISTED = 400
_DOWNLOAD_HEADINGS = ("# Craps rolls", "# Craps receipt")


class ScoredList(NamedTuple):
    """A list that the scorer has read. It can be pickled, so that a worker process can save it."""

    text: str
    make_report: Callable[[], Report]
    #: The player's time zone, for times that a program wrote in UTC. None is the server's.
    zone: tzinfo | None = None

    def entries(self, details: SaveDetails) -> tuple[list[NewEntry], list[DateQuestion]]:
        return split(self.make_report(), segments_of(self.text, self.zone), details)


class SavePreview(NamedTuple):
    """The entries that saving will make, and the questions on which their dates depend."""

    #: Only the first few hundred entries are listed. `entry_count` counts them all.
    entries: list[NewEntry]
    entry_count: int
    #: Whether any rolls take their date from the form.
    needs_a_date: bool
    #: Whether any rolls take their label from the form.
    needs_a_label: bool
    questions: list[DateQuestion]

    @classmethod
    def of(
        cls, entries: list[NewEntry], questions: list[DateQuestion], label: str
    ) -> "SavePreview":
        needs_a_date = not all(new.is_dated for new in entries)
        labels = {label_key(new.entry.label) for new in entries}
        needs_a_label = len(labels) == 1 or label_key(label) in labels
        return cls(
            entries[:_MAX_ENTRIES_LISTED], len(entries), needs_a_date, needs_a_label, questions
        )


class ConflictAnswer(NamedTuple):
    """The player's choice for one conflict, or for all the rest, as the form sent it."""

    choice: str
    #: The fingerprint of the conflict, or of all the rest, as the player saw it.
    fingerprint: str


class Undecided(NamedTuple):
    """What the player is asked before anything is saved."""

    preview: SavePreview
    #: Each conflict that has a choice of its own, with its key and the choice to show.
    conflicts: list[tuple[str, Conflict, SaveChoice]]
    rest_count: int
    rest: ConflictAnswer
    #: Whether the player has answered before, but the list or the logbook has changed since.
    is_asked_again: bool


def preview(scored: ScoredList, details: SaveDetails) -> SavePreview:
    return SavePreview.of(*scored.entries(details), details.label)


def plan(
    scored: ScoredList,
    details: SaveDetails,
    answers: Mapping[str, ConflictAnswer],
    stored: Sequence[str],
    games: Sequence[KnownEntry],
    only_asks: bool = False,
) -> SaveChanges | Undecided:
    """Return what to write to the logbook, or what the player must decide first.

    `answers` has the player's choices by their form keys. `stored` has the logbook's entries as
    JSON, oldest first. `games` has the player's games that may have more rolls than their entries.
    With `only_asks`, the questions are returned even if they are all answered.
    """
    entries, questions = scored.entries(details)
    logbook = _known_entries(stored, games)
    is_download = scored.text.lstrip().startswith(_DOWNLOAD_HEADINGS)
    matches = compare(entries, [known for known in logbook if known.rolls], is_download)
    keys = [_form_key(new, index) for index, new in enumerate(entries)]
    by_key = dict(zip(keys, matches, strict=True))
    conflicts = {key: match for key, match in by_key.items() if isinstance(match, Conflict)}
    choices = _choices_made(conflicts, answers)
    is_decided = len(choices) == len(conflicts) and all(each.is_answered for each in questions)
    if only_asks or not is_decided:
        shown = SavePreview.of(entries, questions, details.label)
        return _undecided(shown, conflicts, choices, answers)
    changes = ChangeCollector({known.entry.id for known in logbook})
    for key, new, match in zip(keys, entries, matches, strict=True):
        if isinstance(match, Conflict):
            changes.resolve(match, choices[key])
        elif match:
            changes.record_repeat(new, match)
        elif key in answers and answers[key].choice == SaveChoice.SKIP:
            changes.count(SaveResult.SKIPPED, len(new.rolls), new.entry.day)
        else:
            changes.add(new.entry, len(new.rolls))
    return SaveChanges(changes.entries, list(changes.outcomes.values()))


def _known_entries(stored: Sequence[str], games: Sequence[KnownEntry]) -> list[KnownEntry]:
    """Return the games and then the entries, the newest first."""
    entries = [KnownEntry.of(decode_entry(json)) for json in reversed(stored)]
    saved = {known.key: known.entry for known in entries}
    in_play = [game for game in games if game.is_in_play]
    # A game that has ended counts only if its entry is in this logbook.
    ended = [
        game._replace(entry=saved[game.key])
        for game in games
        if game.key in saved and not game.is_in_play
    ]
    return [*in_play, *ended, *entries]


def _form_key(new: NewEntry, index: int) -> str:
    """Return the key of an entry's choice in the form.

    The label is left out of the key, so that typing a label does not discard the choice.
    """
    return f"{new.entry.day}-{index}-{sha256(new.rolls).hexdigest()[:8]}"


def _fingerprint(conflicts: Sequence[Conflict]) -> str:
    return sha256("".join(each.fingerprint for each in conflicts).encode()).hexdigest()[:16]


def _choices_made(
    conflicts: Mapping[str, Conflict], answers: Mapping[str, ConflictAnswer]
) -> dict[str, SaveChoice]:
    """Return the player's choices, leaving out any whose conflict has changed since."""
    rest = _fingerprint([conflict for key, conflict in conflicts.items() if key not in answers])
    choices = {}
    for key, conflict in conflicts.items():
        answer = answers.get(key) or answers.get(REST)
        if not answer:
            continue
        choice = SaveChoice(answer.choice) if answer.choice in conflict.choices else None
        # If the shared choice does not apply to this conflict, its own suggestion is used.
        if key not in answers and answer.choice in (AS_SUGGESTED, SaveChoice.REPLACE):
            choice = choice or conflict.suggested
        is_current = answer.fingerprint == (conflict.fingerprint if key in answers else rest)
        # Skipping changes nothing, so it stays valid whatever has happened to the logbook.
        if choice and (is_current or choice is SaveChoice.SKIP):
            choices[key] = choice
        elif answer.choice in (SaveChoice.REPLACE, SaveChoice.NEW_ROLLS) and _is_done(conflict):
            choices[key] = SaveChoice.SKIP
    return choices


def _is_done(conflict: Conflict) -> bool:
    """Return whether nothing is left to replace or add, as when the form was sent twice."""
    return conflict.suggested is SaveChoice.SKIP and not conflict.new_roll_count


def _undecided(
    entries: SavePreview,
    conflicts: Mapping[str, Conflict],
    choices: Mapping[str, SaveChoice],
    answers: Mapping[str, ConflictAnswer],
) -> Undecided:
    asked = [(key, each, choices.get(key, each.suggested)) for key, each in conflicts.items()]
    rest = [conflict for _, conflict, _ in asked[MAX_CONFLICTS_ASKED:]]
    rest_choice = answers[REST].choice if REST in answers else AS_SUGGESTED
    is_asked_again = bool(answers) and len(choices) < len(conflicts)
    rest_answer = ConflictAnswer(rest_choice, _fingerprint(rest))
    return Undecided(entries, asked[:MAX_CONFLICTS_ASKED], len(rest), rest_answer, is_asked_again)
