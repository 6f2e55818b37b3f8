"""The calendar day on which a moment falls in a player's time zone."""

import re
from contextlib import suppress
from datetime import date, datetime, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

_ZONE_NAME = re.compile(r"[A-Za-z0-9_+-]{1,20}(?:/[A-Za-z0-9_+-]{1,20}){0,2}")


def zone_named(name: str) -> ZoneInfo | None:
    """Return the zone with a name such as "America/Los_Angeles".

    If there is no such zone, return None, which stands for the server's zone.
    """
    if _ZONE_NAME.fullmatch(name):
        # A name may also be that of a folder or of another file in the time zone database.
        with suppress(ZoneInfoNotFoundError, ValueError, OSError):
            return ZoneInfo(name)
    return None


def day_at(timestamp: float, zone: tzinfo | None) -> date:
    return datetime.fromtimestamp(timestamp, zone).date()
