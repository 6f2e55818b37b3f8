"""The player's time zone, which static/craps.js reports in a cookie."""

from datetime import date, timedelta, timezone
from time import time
from zoneinfo import ZoneInfo

from ...logbook.days import day_at, zone_named
from ..hosting.cookies import read_cookie

#: Each date begins first in the Line Islands.
_EARLIEST_ZONE = timezone(timedelta(hours=14))


def player_zone() -> ZoneInfo | None:
    """Return the browser's time zone, or None, which stands for the server's."""
    return zone_named(read_cookie("zone"))


def player_zone_name() -> str:
    """Return a name to store for `zone_named`. It is empty for the server's zone."""
    zone = player_zone()
    return zone.key if zone else ""


def player_today() -> date:
    return day_at(time(), player_zone())


def latest_date_anywhere() -> date:
    """Return the latest date that has begun in any time zone."""
    return day_at(time(), _EARLIEST_ZONE)
