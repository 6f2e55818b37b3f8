"""Small functions that format a value for a page."""

from datetime import date
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from .hosting.bodies import is_too_large

#: Escaping makes each "&" and "<" up to five times as long. No real list of rolls has this many.
_MAX_ESCAPES = 200_000


def anchor(spot: str) -> str:
    """Return the HTML id of a spot's button."""
    return "spot-" + spot.replace(":", "-")


@lru_cache(maxsize=64)
def qr_code(link: str) -> Markup:
    # This library is slow to import, and few pages need it.
    import segno

    return Markup(segno.make_qr(link, error="m").svg_inline(light="#fff", omitsize=True, border=3))


def day_of(day: date | str) -> str:
    """Format a date as in "March 14, 2026"."""
    day = date.fromisoformat(str(day))
    return f"{day:%B} {day.day}, {day.year}"


def percent(share: Any, places: int = 2) -> str:
    return f"{float(share):.{places}%}" if share else "0%"


def in_textarea(text: str) -> Markup:
    """Escape typed text for a textarea. Text that is too large to send back is left out."""
    if is_too_large(text) or text.count("&") + text.count("<") > _MAX_ESCAPES:
        return Markup()
    # A browser drops a textarea's first newline, so one is added in case the text begins with one.
    return Markup("\n" + text.replace("&", "&amp;").replace("<", "&lt;"))
