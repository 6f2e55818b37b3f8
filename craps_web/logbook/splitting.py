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
from .entry import MAX_LABEL_LENGTH, Entry, clean_text
from .exchange import MAX_ENTRIES
from .labels import label_key, normalize_label
from .list_dates import DateQuestion, convert_dates
from .segments import Segment

#: A night goes on past midnight until this hour, or until a longer pause than this many hours.
_NIGHT_ENDS_AT_HOUR, _MAX_PAUSE_HOURS = 6, 3
_ONE_DAY = timedelta(days=1)


class SaveDetails(NamedTuple):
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
class _EntryInProgress:
    label: str
    first_point: int | None
    is_dated: bool = False
    names_dice_set: bool = False
    rolls: bytearray = field(default_factory=bytearray)
    shooters: dict[int, str] = field(default_factory=dict)


def split(
    report_of_list: Report, segments: Sequence[Segment], details: SaveDetails
) -> tuple[list[NewEntry], list[DateQuestion]]:
    """Return the entries for a list and its pieces, and the questions about its dates."""
    assert sum(segment.rolls for segment in segments) == len(report_of_list.rolls)
    days, questions = _days_of(segments, details)
    labels, crapless = _labels_of(segments, details.label), report_of_list.score.crapless
    shooters = sorted(report_of_list.shooters.items())
    collected: dict[tuple[date, str], _EntryInProgress] = {}
    score, start = Score(crapless), 0
    score.begin_on(report_of_list.first_point)
    for segment, (night, point_carries_over) in zip(segments, _nights(segments, days), strict=True):
        if not point_carries_over:
            score = Score(crapless)
        end, label = start + segment.rolls, labels[segment.dice_set]
        collecting = collected.setdefault(
            (night, label_key(label)), _EntryInProgress(label, score.open_point)
        )
        for position, name in shooters[
            bisect_left(shooters, (start,)) : bisect_left(shooters, (end,))
        ]:
            collecting.shooters[len(collecting.rolls) + position - start] = name
        collecting.rolls += report_of_list.rolls[start:end]
        collecting.is_dated |= bool(segment.date_text)
        collecting.names_dice_set |= bool(segment.dice_set)
        score.add(report_of_list.rolls[start:end])
        start = end
    if len(collected) > MAX_ENTRIES:
        raise Refusal(f"A logbook holds {MAX_ENTRIES:,} entries, and this list would make more.")
    entries = []
    for (night, _), collecting in collected.items():
        report = Report(
            bytes(collecting.rolls), crapless, collecting.shooters, collecting.first_point
        )
        entry = Entry.from_list(report, night, collecting.label, details.dice)
        entries.append(
            NewEntry(entry, report.rolls, collecting.is_dated, collecting.names_dice_set)
        )
    return entries, questions


def _days_of(
    segments: Sequence[Segment], details: SaveDetails
) -> tuple[list[date], list[DateQuestion]]:
    runs = [
        (text, len(list(run))) for text, run in groupby(segment.date_text for segment in segments)
    ]
    texts = [text for text, _ in runs if text]
    converted, questions = convert_dates(texts, details.today, details.date_answers)
    days: list[date] = []
    remaining = iter(converted)
    for text, count in runs:
        days += [next(remaining) if text else details.day] * count
    return days, questions


def _labels_of(segments: Sequence[Segment], typed_label: str) -> dict[str, str]:
    """Return the label for each dice set. The typed label also replaces a list's only set."""
    dice_sets = dict.fromkeys(segment.dice_set for segment in segments)
    if typed_label and len(set(map(label_key, dice_sets))) == 1:
        return dict.fromkeys(dice_sets, typed_label)
    labels = {}
    for name in dice_sets:
        try:
            labels[name] = (
                normalize_label(clean_text("label", name, MAX_LABEL_LENGTH)) or typed_label
            )
        except Refusal as refusal:
            raise Refusal(f"The dice set “{excerpt(name)}” cannot be a label. {refusal}") from None
    return labels


def _nights(segments: Sequence[Segment], days: Sequence[date]) -> Iterator[tuple[date, bool]]:
    """Yield the date of each piece's entry, and whether a point that is on carries over to it."""
    night, last_day, last_hour = days[0], days[0], None
    for segment, day in zip(segments, days, strict=True):
        point_carries_over, is_same_night = day - last_day in (timedelta(0), _ONE_DAY), False
        if segment.hour is not None and last_hour is not None:
            pause = (day - last_day).days * 24 + segment.hour - last_hour
            is_same_night = 0 <= pause <= _MAX_PAUSE_HOURS and segment.hour < _NIGHT_ENDS_AT_HOUR
            # Without am or pm, the step from 11:50 to 12:10 on the next date is no long pause.
            if day != night and pause > _MAX_PAUSE_HOURS and max(segment.hour, last_hour) > 12:
                point_carries_over = False
        if not (is_same_night and day - night == _ONE_DAY):
            night = day
        yield night, point_carries_over
        last_day, last_hour = day, segment.hour
