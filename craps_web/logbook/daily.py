"""A logbook's results at today's table: one for each day, with the wins and the days in a row."""

from collections.abc import Iterable
from datetime import date
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct, field

_ID_PREFIX = "da11" + "0" * 20


class DailyResult(Struct, frozen=True):
    """What an entry holds about its game at today's table."""

    #: The table's date. Unlike the entry's date, it cannot be edited.
    day: date = field(name="day")
    rank: Annotated[int, Meta(ge=1, le=100)] = field(name="rank")
    #: Whether the game began on the table's date. Only such a game counts toward the record.
    is_on_time: bool = field(name="on_time")
    #: In seconds since 1970. Of two results for one day, the logbook keeps the earlier.
    finished_at: Annotated[int, Meta(ge=0, le=10**12)] = field(name="finished_at")


class DailyRecord(NamedTuple):
    #: Every result, with the latest day first.
    results: list[DailyResult]
    #: These four count only the days that were played on their own dates.
    days: int
    wins: int
    #: The run of days that ends today. It may also end yesterday, as today can still be played.
    days_in_a_row: int
    most_days_in_a_row: int

    @classmethod
    def of(cls, results: Iterable[DailyResult], today: date) -> "DailyRecord":
        results = sorted(results, key=lambda result: result.day, reverse=True)
        counted = {result.day.toordinal(): result for result in results if result.is_on_time}
        runs: dict[int, int] = {}
        for day in sorted(counted):
            runs[day] = runs.get(day - 1, 0) + 1
        latest = max(counted, default=0)
        return cls(
            results=results,
            days=len(counted),
            wins=sum(result.rank == 1 for result in counted.values()),
            days_in_a_row=runs[latest] if runs and latest >= today.toordinal() - 1 else 0,
            most_days_in_a_row=max(runs.values(), default=0),
        )

    def result_on(self, day: date) -> DailyResult | None:
        return next((result for result in self.results if result.day == day), None)


def entry_id_for(day: date) -> str:
    """Return the id of the day's entry. It ends in the date, so these ids sort together."""
    return _ID_PREFIX + day.isoformat().replace("-", "")
