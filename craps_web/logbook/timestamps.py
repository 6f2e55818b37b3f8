"""Finding the date and the time in a line or a cell, with the patterns of `rolls.dates`."""

import re
from datetime import UTC, datetime, tzinfo
from functools import lru_cache
from typing import NamedTuple

from ..files.typography import normalize_typography
from ..rolls import dates
from ..rolls.confirmed import NOT_COUNTED
from ..rolls.words import compile_verbose

#: Only this many characters at the start of a line, a cell or a comment are searched.
_SEARCHED_LENGTH = 200


def _standalone_pattern(source: str) -> re.Pattern[str]:
    """Compile a pattern that does not match inside a longer word or a run of numbers."""
    return compile_verbose(rf"(?<![\w$])(?<!\d[-/.:])(?:{source})(?![^\W_T]|T[a-z]|[-/.]\d)")


_DATE = _standalone_pattern(dates.DATE)
_HEADING_DATE = _standalone_pattern(f"{dates.DASHED_DATE} | {dates.DATE_WITHOUT_YEAR}")
_LABELED_DATE = _standalone_pattern(dates.LABELED_DATE)
_LONE_DATE = compile_verbose(rf"[\#\s]*({dates.LONE_DATE})[:\s]*(?:{re.escape(NOT_COUNTED)})?")
_TIME = compile_verbose(rf"(?<![\d:.]){dates.TIME}")
#: A time that a program wrote in UTC, such as 1773519300 or 2026-03-14T20:15:00Z.
_UTC_TIME = compile_verbose(
    rf"""[\W]*(?:(?P<unix>{dates.UNIX_TIME})(?!\w)
    | (?P<iso>{dates.YEAR}-\d\d-\d\d{dates.ISO_TIME})(?:(?<=Z)|(?<=\+00:00)))"""
)
#: A quick test that rules out plain lines of rolls such as "3-4, 6, 8". It matches any character
#: that such a line lacks, a Unix time, or a date with dashes.
_MAY_HAVE_A_TIMESTAMP = re.compile(r"[^\d\s,;)\]\[(+-]|\d{10}|-\d\d?-\d")
_DATE_LABEL = compile_verbose(r"\W*date\b\W*")
#: Links, and the comments in the site's own downloads, may hold digits that look like a date.
_IGNORED_TEXT = compile_verbose(r"(?:https?://|www\.)\S* | ^\#\ (?:hash|seed|phrase):.*")
#: "May 6" could be a date, or a shooter named May who rolled a 6.
_SHOOTER_AND_ROLL = compile_verbose(rf"{dates.MONTH_OR_NAME}\ (?:[2-9]|1[0-2])")
#: What shows that it was a shooter: another roll, as in "May 6, 8" or "May 6, yo".
_MORE_ROLLS = compile_verbose(
    r"[-,\s]*(?:(?:1[0-2]|[1-9])\b(?!:\d|\ ?[ap]m)|yo\b|hard\b|\[counted)"
)
#: "8 may" is no date in "the 8 may be due".
_PART_OF_A_SENTENCE = compile_verbose(r"\d+\ may\ +[a-z]")


class Timestamp(NamedTuple):
    """When a line or a row says that its rolls were thrown. Either part may be missing."""

    #: The date as it is written, such as "3/14/26" or "Oct 12".
    date_text: str = ""
    #: The hour of the day, from 0 to 23.
    hour: int | None = None


def timestamp_in_cell(cell: str, zone: tzinfo | None, is_labeled: bool) -> Timestamp:
    """Return the date and hour in a cell.

    `is_labeled` says that the cell is known to hold a date, so short forms such as 3/14 count.
    """
    text = normalize_typography(cell[:_SEARCHED_LENGTH])
    if timestamp := _utc_time_in_zone(text, zone):
        return timestamp
    match = _DATE.search(text)
    if not match and is_labeled:
        # If both forms end at the same place, the first wins, because it includes the weekday.
        forms = filter(None, (_HEADING_DATE.search(text), _LABELED_DATE.search(text)))
        match = max(forms, key=lambda form: form.end(), default=None)
    match = match or _HEADING_DATE.search(text)
    return Timestamp(match[0] if match else "", _hour_in(text))


def timestamp_in_line(line: str, zone: tzinfo | None, has_rolls: bool) -> Timestamp:
    """Return the date and hour in a line of notes. Rolls are never mistaken for a date."""
    if not _MAY_HAVE_A_TIMESTAMP.search(line):
        return Timestamp()
    before, _, comment = line.partition("#")
    if len(line) > _SEARCHED_LENGTH:
        line = f"{before[:_SEARCHED_LENGTH]} #{comment[:_SEARCHED_LENGTH]}"
    text = _IGNORED_TEXT.sub("", normalize_typography(line))
    if not has_rolls and (label := _DATE_LABEL.match(text)):
        return timestamp_in_cell(text[label.end() :], zone, is_labeled=True)
    if timestamp := _utc_time_in_zone(text, zone):
        return timestamp
    match = _DATE.search(text)
    heading = text.partition("#")[2] if has_rolls else text
    return Timestamp(match[0] if match else _heading_date(heading, has_rolls), _hour_in(text))


def _heading_date(text: str, has_rolls: bool) -> str:
    """Return a short date in a heading or a comment, such as "Oct 12" or "3-14-26", if any."""
    alone = _LONE_DATE.fullmatch(text)
    if alone and not has_rolls:
        return alone[1]
    for match in _HEADING_DATE.finditer(text):
        rest = text[match.end() :]
        goes_on_with_rolls = _MORE_ROLLS.match(rest) or (has_rolls and not rest.strip())
        if _SHOOTER_AND_ROLL.fullmatch(match[0]) and goes_on_with_rolls:
            continue
        if not _PART_OF_A_SENTENCE.match(text, match.start()):
            return match[0]
    return ""


def _utc_time_in_zone(text: str, zone: tzinfo | None) -> Timestamp | None:
    """Convert a UTC time at the start of the text to `zone`, or return None if there is none.

    A `zone` of None is the server's.
    """
    match = _UTC_TIME.match(text)
    if not match:
        return None
    try:
        if match["unix"]:
            moment = datetime.fromtimestamp(int(match["unix"][:10]), UTC)
        else:
            moment = datetime.fromisoformat(match["iso"].upper())
    except ValueError:
        return None
    moment = moment.astimezone(zone)
    return Timestamp(moment.date().isoformat(), moment.hour)


def _hour_in(text: str) -> int | None:
    match = _TIME.search(text)
    # The minutes and seconds are dropped, so that most times are found in the cache.
    return _hour_of(re.sub(r"[:.]\d[\d:.]*", ":00", match[0])) if match else None


@lru_cache(maxsize=500)
def _hour_of(time: str) -> int | None:
    # dateutil is slow to load, and most lists have no times.
    from dateutil import parser

    try:
        return parser.parse(time).hour
    except ValueError:
        return None
