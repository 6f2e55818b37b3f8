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

#: Rolls after midnight count as the night before, until this hour or until a longer pause.
_NIGHT_ENDS_AT_HOUR = 6
_MAX_PAUSE_HOURS = 3
_ONE_DAY = timedelta(days=1)


class SaveDetails(NamedTuple):
    """The values of the form that saves a list."""

    #: The date and the label for rolls that have no date or no dice set in the list itself.
    day: date
    label: str
    dice: Literal["real", "ours"]
    today: date
    #: The player's answers about the list's dates, by the topic of each question.
    date_answers: Mapping[str, str]


class NewEntry(NamedTuple):
    """An entry that a list would make, before it is compared with the logbook."""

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
    """Return the entries for a list and its segments, and the questions about its dates."""
    assert sum(segment.rolls for segment in segments) == len(report_of_list.rolls)
    days, questions = _days_of(segments, details)
    labels = _labels_of(segments, details.label)
    crapless = report_of_list.score.crapless
    shooters = sorted(report_of_list.shooters.items())
    collected: dict[tuple[date, str], _EntryInProgress] = {}
    # The score is followed only to know which point is on at the start of each entry.
    score = Score(crapless)
    score.start_with_point(report_of_list.first_point)
    start = 0
    for segment, (night, point_carries_over) in zip(segments, _nights(segments, days), strict=True):
        if not point_carries_over:
            score = Score(crapless)
        end = start + segment.rolls
        rolls = report_of_list.rolls[start:end]
        label = labels[segment.dice_set]
        collecting = collected.setdefault(
            (night, label_key(label)), _EntryInProgress(label, score.open_point)
        )
        first_shooter, end_shooter = bisect_left(shooters, (start,)), bisect_left(shooters, (end,))
        for position, name in shooters[first_shooter:end_shooter]:
            collecting.shooters[len(collecting.rolls) + position - start] = name
        collecting.rolls += rolls
        collecting.is_dated |= bool(segment.date_text)
        collecting.names_dice_set |= bool(segment.dice_set)
        score.add(rolls)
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
    """Return the date of each segment, and the questions on which those dates depend."""
    runs = [
        (text, len(list(run))) for text, run in groupby(segment.date_text for segment in segments)
    ]
    texts = [text for text, _ in runs if text]
    converted, questions = convert_dates(texts, details.today, details.date_answers)
    days: list[date] = []
    remaining = iter(converted)
    for text, count in runs:
        day = next(remaining) if text else details.day
        days += [day] * count
    return days, questions


def _labels_of(segments: Sequence[Segment], typed_label: str) -> dict[str, str]:
    """Return the label for each dice set.

    The typed label goes to rolls with no dice set, or to all rolls if the list has only one set.
    """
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
    """Yield the date of each segment's entry, and whether the previous point carries over."""
    night = days[0]
    previous_day = days[0]
    previous_hour = None
    for segment, day in zip(segments, days, strict=True):
        point_carries_over = day - previous_day in (timedelta(0), _ONE_DAY)
        is_same_night = False
        if segment.hour is not None and previous_hour is not None:
            pause = (day - previous_day).days * 24 + segment.hour - previous_hour
            is_same_night = 0 <= pause <= _MAX_PAUSE_HOURS and segment.hour < _NIGHT_ENDS_AT_HOUR
            # Without am or pm, the step from 11:50 to 12:10 on the next date only looks long.
            has_clear_hours = max(segment.hour, previous_hour) > 12
            if day != night and pause > _MAX_PAUSE_HOURS and has_clear_hours:
                point_carries_over = False
        if not (is_same_night and day - night == _ONE_DAY):
            night = day
        yield night, point_carries_over
        previous_day, previous_hour = day, segment.hour
