"""The sheet with the field "Tell the dealer" and the list of calls."""

from itertools import chain
from typing import NamedTuple

from markupsafe import Markup

from ...errors import Refusal
from ...game import call_list
from ...game.call_words import MAX_LENGTH, UnknownCall
from ...game.seat import Seat
from ..fragments import cached_macro, join_markup
from ..responses import Query

_draw_call = cached_macro("table/calls.html", "call_button")


class CallSheet(NamedTuple):
    #: The buttons under each heading.
    groups: dict[str, Markup]
    #: A typed call that was refused, in which case the sheet is open. Otherwise it is None.
    refused_text: str | None
    #: The buttons of the calls that are most like the text, if the dealer did not know it.
    closest: Markup


def call_sheet(seat: Seat, refused_form: Query, refusal: Refusal | None) -> CallSheet:
    calls = call_list.possible_calls(seat)
    text = None if "do" in refused_form else refused_form.get("call")
    closest = []
    if text and isinstance(refusal, UnknownCall):
        closest = call_list.closest_calls(text[:MAX_LENGTH], chain(*calls.values()))
    return CallSheet(
        {heading: join_markup(map(_draw_call, listed)) for heading, listed in calls.items()},
        text,
        join_markup(map(_draw_call, closest)),
    )
