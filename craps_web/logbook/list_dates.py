"""Converting the dates found in a list, and asking the player when they are ambiguous."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime
from typing import NamedTuple

from ..errors import Refusal, excerpt
from ..rolls import dates
from ..rolls.words import compile_verbose
from .exchange import MAX_ENTRIES

#: The topics of the two questions.
ORDER, YEAR = "order", "year"
MONTH_FIRST, DAY_FIRST, YEAR_FIRST = "month first", "day first", "year first"

_YEARS_OFFERED = 30
#: This stands in for a missing year. It is a leap year, and no date of a list can be in it.
_NO_YEAR = 2400
_ANY_DATE = compile_verbose(
    f"{dates.DATE} | {dates.DASHED_DATE} | {dates.DATE_WITHOUT_YEAR} | {dates.LABELED_DATE}"
)
_WEEKDAY = compile_verbose(rf"^{dates.WEEKDAY}\W+")
_WEEKDAY_NAMES = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
#: For example: 3/14, 3-14-26 and 14.3.2026.
_NUMERIC_DATE = re.compile(r"(\d\d?)[-/.](\d\d?)(?:[-/.](\d+))?")


class DateQuestion(NamedTuple):
    """A question about all of a list's dates: their `ORDER` of day and month, or their `YEAR`."""

    topic: str
    #: The date that is asked about, as the player wrote it.
    example: str
    #: The possible answers, each with the date that the example would then mean.
    options: dict[str, date]
    #: The player's answer, or else the suggested one.
    answer: str
    is_answered: bool


def convert_dates(
    texts: Sequence[str], today: date, answers: Mapping[str, str]
) -> tuple[list[date], list[DateQuestion]]:
    """Return the day of each text, in playing order, and the questions on which they depend.

    A question without an answer takes the suggested one. Raises Refusal for an invalid date.
    """
    distinct = list(dict.fromkeys(texts))
    if len(distinct) > MAX_ENTRIES:
        raise Refusal(f"A logbook holds {MAX_ENTRIES:,} entries, and this list has more dates.")
    day_of, order_question = _convert_in_one_order(distinct, today, answers.get(ORDER, ""))
    days = [day_of[text] for text in texts]
    year_question = None
    if days and days[0].year == _NO_YEAR:
        year_question = _ask_year(texts, days, today, answers.get(YEAR, ""))
    days = _with_years(days, int(year_question.answer) if year_question else today.year)
    if order_question:
        # Show the example in the year that it has been given.
        year = days[texts.index(order_question.example)].year
        for order, day in order_question.options.items():
            order_question.options[order] = day.replace(year) if day.year == _NO_YEAR else day
    return days, [question for question in (order_question, year_question) if question]


def _convert_in_one_order(
    texts: list[str], today: date, answer: str
) -> tuple[dict[str, date], DateQuestion | None]:
    """Convert all the texts with the same order of day and month.

    Returns the date of each text, and a question if more than one order fits them all.
    """
    orders = [MONTH_FIRST, DAY_FIRST, YEAR_FIRST]
    if any("." in text and _NUMERIC_DATE.fullmatch(text) for text in texts):
        # Dates with dots, such as 4.3.2026, are usually European.
        orders = [DAY_FIRST, MONTH_FIRST]
    unambiguous = {
        text: _parse_date(text, MONTH_FIRST) for text in texts if not _depends_on_order(text)
    }
    readings = {
        order: [
            unambiguous[text] if text in unambiguous else _parse_date(text, order) for text in texts
        ]
        for order in orders
    }
    fitting: dict[str, list[date]] = {}
    for order, reading in readings.items():
        if None not in reading and reading not in fitting.values():
            fitting[order] = [day for day in reading if day]
    if not fitting:
        closest = min(readings.values(), key=lambda reading: reading.count(None))
        raise Refusal(
            f"“{excerpt(texts[closest.index(None)])}” cannot be read as a date in this list. "
            "Correct it, or write the dates as 2026-03-31."
        )
    suggested = min(fitting, key=lambda order: _has_future_days(fitting[order], today))
    chosen = answer if answer in fitting else suggested
    day_of = dict(zip(texts, fitting[chosen], strict=True))
    if len(fitting) == 1:
        return day_of, None
    # The example is the date on which the orders disagree the most.
    example_index = max(
        range(len(texts)), key=lambda index: len({days[index] for days in fitting.values()})
    )
    options = {order: days[example_index] for order, days in fitting.items()}
    return day_of, DateQuestion(ORDER, texts[example_index], options, chosen, answer in fitting)


def _depends_on_order(text: str) -> bool:
    return bool(_NUMERIC_DATE.fullmatch(_WEEKDAY.sub("", text)))


def _has_future_days(days: list[date], today: date) -> bool:
    return any(day > today and day.year != _NO_YEAR for day in days)


def _parse_date(text: str, order: str) -> date | None:
    """Return the date that the text means in this order, or None if it cannot be read so."""
    # dateutil is slow to load, and most lists have no dates.
    from dateutil import parser

    if not _ANY_DATE.fullmatch(text):
        return None
    text = _WEEKDAY.sub("", text)
    if order == YEAR_FIRST and not re.fullmatch(r"\d\d-\d\d-\d\d", text):
        return None
    try:
        day = parser.parse(
            text.replace(".", "/") if _NUMERIC_DATE.fullmatch(text) else text,
            default=datetime(_NO_YEAR, 1, 1),
            dayfirst=order == DAY_FIRST,
            yearfirst=order == YEAR_FIRST,
        ).date()
    except ValueError:
        return None
    # When the text does not fit, dateutil tries other orders, and takes a bad day for a year.
    numbers = [int(number) for number in re.findall(r"\d+", text)]
    if _NUMERIC_DATE.fullmatch(text):
        expected = {
            MONTH_FIRST: [day.month, day.day],
            DAY_FIRST: [day.day, day.month],
            YEAR_FIRST: [day.year % 100, day.month],
        }
        fits = numbers[:2] == expected[order]
    else:
        fits = day.day in numbers or text.isdecimal()
    return day if fits and (1900 <= day.year < 2100 or day.year == _NO_YEAR) else None


def _ask_year(texts: Sequence[str], days: list[date], today: date, answer: str) -> DateQuestion:
    """Return the question about the year of the first date. `days` has the day of each text."""
    options = {}
    for year in range(today.year, today.year - _YEARS_OFFERED, -1):
        with suppress(ValueError):
            options[str(year)] = days[0].replace(year)
    if answer in options:
        return DateQuestion(YEAR, texts[0], options, answer, is_answered=True)
    suggested = _suggest_year(list(options), texts, days, today)
    return DateQuestion(YEAR, texts[0], options, suggested, is_answered=False)


def _suggest_year(years: list[str], texts: Sequence[str], days: list[date], today: date) -> str:
    """Choose from `years`, which has the latest first, the year of the list's first date.

    The suggestion is the latest year that fits the most weekdays, as in "Mon 12/28". If no
    weekday fits, it is the latest year that puts no date in the future.
    """
    # The answer decides only the dates before the first one that has a year.
    count = next((index for index, day in enumerate(days) if day.year != _NO_YEAR), len(days))
    latest = min(today, days[count]) if count < len(days) else today
    weekdays = [_weekday_in(text) for text in texts[:count]]
    has_weekdays = any(weekday is not None for weekday in weekdays)
    suggested, best_fit = None, 0
    for year in years:
        try:
            dated = _with_years(days[:count], int(year))
        except Refusal:
            continue
        fit = sum(day.weekday() == weekday for day, weekday in zip(dated, weekdays, strict=True))
        # Weekdays that fit are better evidence than a sheet whose last dates are still to come.
        if fit > best_fit and dated[0] <= latest:
            suggested, best_fit = year, fit
        elif suggested is None and max(dated) <= latest:
            suggested = year
        if suggested and not has_weekdays:
            break
    return suggested or years[0]


def _weekday_in(text: str) -> int | None:
    """Return the weekday that a date begins with, counting from 0 for Monday, or None."""
    name = text[:3].lower()
    return _WEEKDAY_NAMES.index(name) if name in _WEEKDAY_NAMES else None


def _with_years(days: list[date], first_year: int) -> list[date]:
    """Fill in the missing years, starting from `first_year`.

    A date takes the year of the date before it, or the next year if the month goes back by more
    than six, as from December to January.
    """
    dated: list[date] = []
    for day in days:
        year = day.year
        if year == _NO_YEAR:
            year = dated[-1].year if dated else first_year
            if dated and dated[-1].month - day.month > 6:
                year += 1
        try:
            dated.append(day.replace(year))
        except ValueError:
            raise Refusal(f"This list has February 29, but {year} is not a leap year.") from None
    return dated
