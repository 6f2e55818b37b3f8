"""Splitting a list of rolls into one entry for each date and dice set."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import groupby
from typing import Literal, NamedTuple

from ..errors import Refusal, excerpt
from ..scoring.report import Report
from ..scoring.score import Score
from .entry import MOST_LABEL, Entry, clean_text
from .exchange import MOST_ENTRIES
from .labels import label_key, normalize_label
from .list_dates import DateQuestion, convert_dates
from .pieces import Piece

#: A night goes on past midnight until this hour, or until a longer pause than this many hours.
_END_OF_NIGHT, _LONGEST_PAUSE = 6, 3
_ONE_DAY = timedelta(days=1)


class Details(NamedTuple):
    """What the player says about a list in the form."""

    #: These two are for the rolls that have no date, or no dice set, in the list itself.
    day: date
    label: str
    dice: Literal["real", "ours"]
    today: date
    #: By the topic of each question about the list's dates.
    date_answers: Mapping[str, str]


class NewEntry(NamedTuple):
    entry: Entry
    rolls: bytes
    #: Whether its date comes from the list, and not from the form.
    is_dated: bool
    #: Whether the list names a dice set for these rolls.
    names_dice_set: bool


@dataclass
class _Collected:
    label: str
    first_point: int | None
    is_dated: bool = False
    names_dice_set: bool = False
    rolls: bytearray = field(default_factory=bytearray)
    shooters: dict[int, str] = field(default_factory=dict)


def split(
    whole: Report, pieces: Sequence[Piece], details: Details
) -> tuple[list[NewEntry], list[DateQuestion]]:
    """Return the entries for a list and its pieces, and the questions about its dates."""
    assert sum(piece.rolls for piece in pieces) == len(whole.rolls)
    days, questions = _days_of(pieces, details)
    labels, crapless = _labels_of(pieces, details.label), whole.score.crapless
    shooters = sorted(whole.shooters.items())
    collected: dict[tuple[date, str], _Collected] = {}
    score, start = Score(crapless), 0
    score.begin_on(whole.first_point)
    for piece, (night, follows_on) in zip(pieces, _nights(pieces, days), strict=True):
        if not follows_on:
            score = Score(crapless)
        end, label = start + piece.rolls, labels[piece.dice_set]
        part = collected.setdefault((night, label_key(label)), _Collected(label, score.open_point))
        for at, name in shooters[bisect_left(shooters, (start,)) : bisect_left(shooters, (end,))]:
            part.shooters[len(part.rolls) + at - start] = name
        part.rolls += whole.rolls[start:end]
        part.is_dated |= bool(piece.date_text)
        part.names_dice_set |= bool(piece.dice_set)
        score.add(whole.rolls[start:end])
        start = end
    if len(collected) > MOST_ENTRIES:
        raise Refusal(f"A logbook holds {MOST_ENTRIES:,} entries, and this list would make more.")
    entries = []
    for (night, _), part in collected.items():
        report = Report(bytes(part.rolls), crapless, part.shooters, part.first_point)
        entry = Entry.of_list(report, night, part.label, details.dice)
        entries.append(NewEntry(entry, report.rolls, part.is_dated, part.names_dice_set))
    return entries, questions


def _days_of(pieces: Sequence[Piece], details: Details) -> tuple[list[date], list[DateQuestion]]:
    runs = [(text, len(list(run))) for text, run in groupby(piece.date_text for piece in pieces)]
    texts = [text for text, _ in runs if text]
    converted, questions = convert_dates(texts, details.today, details.date_answers)
    days: list[date] = []
    in_turn = iter(converted)
    for text, count in runs:
        days += [next(in_turn) if text else details.day] * count
    return days, questions


def _labels_of(pieces: Sequence[Piece], typed: str) -> dict[str, str]:
    """Return the label for each dice set. The typed label also replaces a list's only set."""
    dice_sets = dict.fromkeys(piece.dice_set for piece in pieces)
    if typed and len(set(map(label_key, dice_sets))) == 1:
        return dict.fromkeys(dice_sets, typed)
    labels = {}
    for name in dice_sets:
        try:
            labels[name] = normalize_label(clean_text("label", name, MOST_LABEL)) or typed
        except Refusal as why:
            raise Refusal(f"The dice set “{excerpt(name)}” cannot be a label. {why}") from None
    return labels


def _nights(pieces: Sequence[Piece], days: Sequence[date]) -> Iterator[tuple[date, bool]]:
    """Yield the date of each piece's entry, and whether a point that is on carries over to it."""
    night, last_day, last_hour = days[0], days[0], None
    for piece, day in zip(pieces, days, strict=True):
        follows_on, is_same_night = day - last_day in (timedelta(0), _ONE_DAY), False
        if piece.hour is not None and last_hour is not None:
            pause = (day - last_day).days * 24 + piece.hour - last_hour
            is_same_night = 0 <= pause <= _LONGEST_PAUSE and piece.hour < _END_OF_NIGHT
            # Without am or pm, the step from 11:50 to 12:10 on the next date is no long pause.
            if day != night and pause > _LONGEST_PAUSE and max(piece.hour, last_hour) > 12:
                follows_on = False
        if not (is_same_night and day - night == _ONE_DAY):
            night = day
        yield night, follows_on
        last_day, last_hour = day, piece.hour
