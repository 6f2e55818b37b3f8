"""What the page shows when a game at today's table is over."""

from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from flask import url_for

from ...errors import Refusal
from ...fairness.receipt import Receipt
from ...logbook.daily import DailyRecord, DailyResult
from ...today.ending import DailyEnding, ending_of
from ...today.game import DailyGame
from ...today.standings import DailyStanding
from .. import charts
from ..database import logbooks
from ..formatting import day_of
from ..hosting.cookies import read_cookie
from ..hosting.network import full_url
from ..podium import PodiumRow
from ..session.logbook_key import find_logbook
from ..session.timezone import player_today


class ResultPage(NamedTuple):
    ending: DailyEnding
    rows: list[PodiumRow]
    #: A line for each player, by `DailyStanding.number`.
    chart: charts.Overlay
    share_line: str
    receipt: str
    #: None if the logbook cannot be read.
    record: DailyRecord | None
    day_before: date | None


def result_page(game: DailyGame) -> ResultPage:
    ending, day = ending_of(game), game.day.date
    races = [[(roll, cents - path[0]) for roll, cents in enumerate(path)] for path in ending.funds]
    link = full_url(url_for("today.table", day=day.isoformat()))
    return ResultPage(
        ending=ending,
        rows=[_podium_row(row) for row in ending.rows],
        chart=charts.races(len(ending.rolls), races),
        share_line=f"Craps, {day_of(day)}: {ending.summary}. Can you beat me? {link}",
        receipt=str(Receipt.of(game.day.seed, "", len(ending.rolls))),
        record=_record() if game.is_saved else None,
        day_before=day - timedelta(days=1) if day > date.min else None,
    )


def first_result_on(day: date) -> DailyResult | None:
    """Return the logbook's result for the day, if it has one and can be read."""
    record = _record() if read_cookie("key") else None
    return record.result_on(day) if record else None


def _record() -> DailyRecord | None:
    with suppress(Refusal):
        if logbook_id := find_logbook().logbook_id:
            return DailyRecord.of(logbooks().daily_results(logbook_id), player_today())
    return None


def _podium_row(row: DailyStanding) -> PodiumRow:
    note = f"Computer: {row.rival.preset.title}" if row.rival else ""
    color = f"runner-{row.number}"
    return PodiumRow(row.name, row.rank, row.funds, row.net, note, color, row.rival is None)
