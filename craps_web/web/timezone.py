"""The player's time zone, which static/craps.js reports in a cookie."""

from datetime import date, tzinfo
from time import time
from zoneinfo import ZoneInfo

from ..logbook.days import day_at, zone_named
from .hosting.cookies import read_cookie


def player_zone() -> tzinfo:
    """Return the browser's time zone, or the server's if the browser named none that is known."""
    return zone_named(read_cookie("zone"))


def player_zone_name() -> str:
    """Return a name to store for `zone_named`. It is empty for the server's zone."""
    zone = player_zone()
    return zone.key if isinstance(zone, ZoneInfo) else ""


def player_today() -> date:
    return day_at(time(), player_zone())
