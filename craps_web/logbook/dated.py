"""Rolls beside a column of dates, or under lines that give one, as one list for each date."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date, datetime
from itertools import groupby, product

from ..errors import Refusal, excerpt
from ..rolls import plain
from ..rolls.errors import Answers
from ..rolls.fields import Field
from ..rolls.lists import Lines
from ..rolls.reader import Reader
from ..rolls.reading import most
from ..rolls.runs import Past
from ..rolls.tables import Table
from ..rolls.text import Block
from .exchange import MOST_ENTRIES

#: A time of day, a weekday, and the end of 3rd.
_NO_DATE = re.compile(
    r"(?i)[T ,]*\b(?<![-/.])\d\d?:\d\d.*|T\d\d:.*|\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*"
    r"|(?<=\d)(?:st|nd|rd|th)\b"
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
#: With no heading to say so, a date needs its whole year or its month's name.
_OPENING_DATE = re.compile(
    rf"""(?ix)[\#\s"]*(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\W+)?
    (?:\d{{4}}[-/.]\d\d?[-/.]\d\d? | \d\d?[-/.]\d\d?[-/.]\d{{4}}
    | (?:{_MONTH}\ \d\d?(?:st|nd|rd|th)? | \d\d?(?:st|nd|rd|th)?\ {_MONTH})
      (?:,?\ \d{{4}})?)(?!\d)"""
)
#: These read one way only, and so may stand among dates of any order.
_PLAIN = ["%Y %m %d", "%Y %b %d"]
_PLAIN += [f"{day} {y}" for day in ("%d %b", "%d %B", "%b %d", "%B %d") for y in ("%Y", "%y")]
_ORDERS = (
    [*_PLAIN, "%y %m %d"],
    [*_PLAIN, "%d %m %Y", "%d %m %y"],
    [*_PLAIN, "%m %d %Y", "%m %d %y"],
)


class WhichDates(Refusal):
    """The dates can be read in several ways. `options` has words for each, by its answer."""

    def __init__(self, cell: str, options: dict[str, str]) -> None:
        super().__init__(f"Nothing is kept yet. Which day is “{excerpt(cell)}”?")
        self.options = options


class DatedReader(Reader):
    """Also notes the roll at which each run of one date begins."""

    def __init__(self, texts: Iterable[str], answers: Answers) -> None:
        super().__init__(texts, answers)
        self.starts: list[tuple[int, str]] = []

    def read(self, block: Block) -> bytes:
        route, line, found = self.route, block.first_line, []
        if isinstance(route, Table) and not route.columns:
            column = next(filter(_holds_dates, route.fields), None)
            date_of = column and (lambda row: _day_in(route.cell(row, column.at)))
        else:
            date_of = self._opening_date if isinstance(route, Lines) else None
        if not date_of:
            return super().read(block)
        rows = groupby(route.records(block.text), date_of)
        for cell, records in rows:
            text, start = "\n".join(records), self.ledger.rolls
            found.append(rolls := super().read(Block(line, text)))
            line += text.count("\n") + 1
            # A date is often written on its first row alone, which may hold no roll.
            if cell and (rolls or _is_a_date(cell)):
                self.starts.append((start, cell))
        return b"".join(found)

    def _opening_date(self, line: str) -> str:
        """One that the scorer leaves out, unlike the 6 of a shooter called May."""
        found = _OPENING_DATE.match(line)
        marks = plain.read(line, self.route.reading, Past()) if found else []
        is_left_out = found and not any(mark.rolls and mark.start < found.end() for mark in marks)
        return _day_in(found[0]) if found and is_left_out else ""

    def spans(self, today: date, answer: str) -> dict[date, list[slice]]:
        """Once it is read: each date's rolls. Those before any date are `today`'s."""
        cells = list(dict.fromkeys(cell for _, cell in self.starts))
        if len(cells) > MOST_ENTRIES:
            raise Refusal(f"A logbook holds {MOST_ENTRIES:,} entries, and this has more dates.")
        days = dict(zip(cells, _read_dates(cells, today, answer), strict=True))
        starts = [(0, today), *((start, days[cell]) for start, cell in self.starts)]
        ends = [*(start for start, _ in self.starts), self.ledger.rolls]
        spans: dict[date, list[slice]] = {}
        for (start, day), end in zip(starts, ends, strict=True):
            if end > start:
                spans.setdefault(day, []).append(slice(start, end))
        return spans


def _holds_dates(field: Field) -> bool:
    if field.is_known or not field.filled:
        return False
    sample = [_day_in(cell) for cell in field.filled[:20]]
    return "date" in field.name or most(sample, _is_a_date)


def _day_in(cell: str) -> str:
    return _NO_DATE.sub("", cell[:60]).strip(' ,#"')


def _is_a_date(cell: str) -> bool:
    """Two bare numbers may be a score or a stake, so they count only under a heading of dates."""
    has_enough = re.search(r"[A-Za-z]|\d\D+\d+\D+\d", cell)
    return bool(has_enough) and any(_read_date(cell, order, 2000) for order in _ORDERS)


def _read_date(cell: str, order: list[str], year: int) -> date | None:
    cell = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", re.sub(r"(?i)\bsept\b", "sep", cell))
    words = re.findall(r"\d+|[^\W\d]+", cell)
    text = " ".join(words if words[2:] else [*words, str(year)])
    for form in order:
        # Only 26-03-14 may have a short year first. With slashes or dots, nobody writes it so.
        if not form.startswith("%y") or re.fullmatch(r"\d\d-\d\d-\d\d", cell):
            with suppress(ValueError):
                day = datetime.strptime(text, form).date()
                return day if 1900 <= day.year < 2100 else None
    return None


def _readings(cells: list[str], today: date) -> Iterator[tuple[date | None, ...]]:
    """Where the year is missing, it is that of the last date, and a list may cross New Year."""
    for year, order in product((today.year, today.year - 1), _ORDERS):
        days: list[date | None] = []
        for cell in reversed(cells):
            day, later = _read_date(cell, order, year), days[-1] if days else None
            if day and later and day.month - later.month > 6:
                day = _read_date(cell, order, year := year - 1)
            days.append(day)
        yield tuple(reversed(days))


def _read_dates(cells: list[str], today: date, answer: str) -> list[date]:
    """In the one order that fits them all. Where several do, or the year is missing, it asks."""
    readings = list(dict.fromkeys(_readings(cells, today)))
    whole = [[day for day in days if day] for days in readings if all(days)]
    if not whole:
        best = min(readings, key=lambda days: days.count(None))
        raise Refusal(
            f"Nothing is kept, as “{excerpt(cells[best.index(None)])}” is "
            "no date like the others. Write dates as 2026-03-31."
        )
    options = {str(number): days for number, days in enumerate(whole)}
    if len(whole) == 1 or answer in options:
        return options.get(answer, whole[0])
    at = max(range(len(cells)), key=lambda at: len({days[at] for days in whole}))
    raise WhichDates(cells[at], {key: f"{d[at].day} {d[at]:%B %Y}" for key, d in options.items()})
