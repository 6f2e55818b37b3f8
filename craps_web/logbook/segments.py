"""Dividing a list into segments: runs of rolls with the same date, hour and dice set."""

import re
from collections.abc import Callable, Iterable
from datetime import tzinfo
from functools import lru_cache
from typing import NamedTuple

from ..files.text import split_text
from ..rolls import confirmed
from ..rolls.documents import JsonRoute
from ..rolls.draft import Draft
from ..rolls.fields import Field
from ..rolls.reading import holds_for_most
from ..rolls.tables import TableRoute
from ..rolls.text import Block
from ..rolls.words import compile_verbose
from .dice_sets import dice_set_in_line
from .timestamps import Timestamp, timestamp_in_cell, timestamp_in_line

_CELLS_SAMPLED = 20
# These match the name of a column or a JSON key, once its spaces and punctuation are removed.
#: For example: "Date", "Date played" and "Session date", but not "Update".
_DATE_NAME = compile_verbose(r"date\w*|\w*(?<!up)date")
#: For example: "Time", "Timestamp", "When", "ts" and "created_at".
_TIME_NAME = compile_verbose(r"\w*(?:time|stamp)\w*|when|day|ts?|\w*edat")
#: For example: "Set", "Dice set", "Set used" and "Label".
_DICE_SET_NAME = compile_verbose(r"(?:dice?)?set(?:s|name|used)?|label")


class Segment(NamedTuple):
    """Consecutive rolls with the same date, hour and dice set.

    A value that the rolls' own lines do not give is taken from the lines above them.
    """

    date_text: str = ""
    hour: int | None = None
    dice_set: str = ""
    #: How many rolls it holds.
    rolls: int = 0


_BLANK = Segment()


def segments_of(text: str, zone: tzinfo | None) -> list[Segment]:
    """Return the segments of a text, in playing order. The text must already have been scored."""
    return _SegmentReader(text, zone).in_playing_order()


class _SegmentReader(Draft):
    """A reader of rolls that also notes the date, hour and dice set of each record.

    A record is a line of notes, a row of a table or a JSON object, and the reader's `route` is
    the layout that it has recognized. This class extends `Draft`, as the scorer's reader does,
    so that both leave out the same stray cells and count the same rolls.
    """

    def __init__(self, text: str, zone: tzinfo | None) -> None:
        super().__init__(split_text(text), {})
        self._zone = zone
        self._segments: list[Segment] = []
        self._latest = _BLANK
        self._rolls_in_segment = 0
        self._timestamp_fields: list[Field] = []
        self._dice_set_field: Field | None = None
        # Most lines and cells of a long list are repeats.
        self._segment_of_record_cached = lru_cache(10_000)(self._segment_of_record)
        self._timestamp_in_cell = lru_cache(10_000)(timestamp_in_cell)

    def in_playing_order(self) -> list[Segment]:
        # Iterating reads the whole text, and calls `read` for each block of records.
        for _ in self:
            pass
        # A table that is read column by column may have a date at the top of each column.
        for heading, rolls, _ in self.route.columns:
            self._add(
                Segment(*timestamp_in_cell(heading, self._zone, is_labeled=False)), len(rolls)
            )
        self._end_segment(self._latest)
        return self._segments[::-1] if self.route.newest_first else self._segments

    def choose_route(self, block: Block) -> None:
        super().choose_route(block)
        self._segment_of_record_cached.cache_clear()
        route = self.route
        if isinstance(route, TableRoute | JsonRoute) and not route.columns:
            others = [field for field in route.fields if field not in route.pick.fields]
            timestamps = filter(_holds_timestamps, others)
            self._timestamp_fields = sorted(timestamps, key=_is_named_date, reverse=True)
            named = (field for field in others if _DICE_SET_NAME.fullmatch(field.name))
            self._dice_set_field = next(named, None)

    def read(self, line: int, records: list[str]) -> list[bytes]:
        route = self.route
        rolls_by_record = super().read(line, records)
        if isinstance(route, JsonRoute) and not route.by_line:
            for cells, rolls in route.by_object():
                texts = {path: cell.text for path, cell in cells.items()}
                self._add(
                    self._segment_of_object(texts, bool(rolls)), 0 if route.columns else len(rolls)
                )
        else:
            for record, rolls in zip(records, rolls_by_record, strict=True):
                segment = self._segment_of_record_cached(record, bool(rolls))
                self._add(segment, 0 if route.columns else len(rolls))
        return rolls_by_record

    def _add(self, segment: Segment, rolls: int) -> None:
        """Add a record's rolls. `segment` has the date, hour and dice set that the record gives."""
        latest = self._latest
        if segment != _BLANK and segment != latest:
            is_new_date = segment.date_text not in ("", latest.date_text)
            self._latest = Segment(
                segment.date_text or latest.date_text,
                segment.hour if segment.hour is not None or is_new_date else latest.hour,
                segment.dice_set or latest.dice_set,
            )
            if self._latest != latest:
                self._end_segment(latest)
        self._rolls_in_segment += rolls

    def _end_segment(self, segment: Segment) -> None:
        if self._rolls_in_segment:
            self._segments.append(segment._replace(rolls=self._rolls_in_segment))
        self._rolls_in_segment = 0

    def _segment_of_record(self, record: str, has_rolls: bool) -> Segment:
        route = self.route
        original = confirmed.recover_original(record)
        if isinstance(route, JsonRoute):
            return self._segment_of_object(route.values_in(original), has_rolls)
        if isinstance(route, TableRoute):
            is_a_row = has_rolls or record.endswith(confirmed.COUNTED)
            segment = self._segment_of_cells(lambda field: route.cell(original, field.at), is_a_row)
            # A title or a comment may give a date too.
            if is_a_row or segment.date_text:
                return segment
        timestamp = timestamp_in_line(record, self._zone, has_rolls)
        return Segment(*timestamp, _unquoted(dice_set_in_line(record, timestamp.date_text)))

    def _segment_of_object(self, texts: dict[str, str], has_rolls: bool) -> Segment:
        return self._segment_of_cells(lambda field: texts.get(field.heading, ""), has_rolls)

    def _segment_of_cells(self, cell_of: Callable[[Field], str], has_rolls: bool) -> Segment:
        date_text = ""
        hour = None
        for field in self._timestamp_fields:
            cell = _unquoted(cell_of(field))
            is_labeled = _is_named_date(field)
            timestamp = self._timestamp_in_cell(cell, self._zone, is_labeled)
            # Other text in a date column is passed on as a date, so that the error can quote it.
            is_bad_date = (
                is_labeled and has_rolls and timestamp == Timestamp() and re.search(r"\w", cell)
            )
            if not date_text:
                date_text = cell if is_bad_date else timestamp.date_text
            if hour is None:
                hour = timestamp.hour
        dice_set = _unquoted(cell_of(self._dice_set_field)) if self._dice_set_field else ""
        return Segment(date_text, hour, dice_set)


def _unquoted(cell: str) -> str:
    """Return a cell's text, or a JSON value's, without its quotes and extra spaces."""
    return "" if cell == "null" else " ".join(cell.split()).strip("\"'")


def _is_named_date(field: Field) -> bool:
    return bool(_DATE_NAME.fullmatch(field.name))


def _holds_timestamps(field: Field) -> bool:
    """Return whether a column is named as a date, or most of its first cells are dates or times."""
    if _is_named_date(field):
        return True
    sample: Iterable[str] = field.filled[:_CELLS_SAMPLED]
    if not _TIME_NAME.fullmatch(field.name):
        # A long number is as likely to be an id or a seed as a time.
        sample = ("" if cell.isdecimal() else cell for cell in sample)
    timestamps = [timestamp_in_cell(cell, None, is_labeled=False) for cell in sample]
    return holds_for_most(timestamps, lambda timestamp: timestamp != Timestamp())
