"""What a page holds still for a moment, as the press that brought it may be half of a double one.

The script sees where the finger is, in static/js/finger.js. Without it, only the press is known.
"""

from flask import request

from ..responses import Query


def steady(query: Query, is_under_way: bool, has_moved: bool, is_at_roll: bool) -> str:
    """The value of the page's `data-steady`.

    `has_moved`: the press put other controls where it was made. `is_at_roll`: it was made on the
    large button.
    """
    if request.method == "GET" and request.referrer and not (query or is_under_way):
        return "arrival"
    if has_moved or "leaving" in query:
        return "page"
    return "roll" if is_at_roll else ""
