"""The sheet with the field "Tell the dealer" and the list of calls."""

from itertools import chain
from typing import NamedTuple

from markupsafe import Markup

from ...errors import Refusal
from ...game import call_list
from ...game.call_list import ListedCall
from ...game.call_words import MAX_LENGTH, UnknownCall
from ...game.seat import Seat
from ..fragments import cached, cached_macro, join_markup
from ..responses import Query

_draw_call = cached_macro("table/calls.html", "call_button")
_SECTION = Markup("<section><h2>%s</h2>%s</section>")


class CallSheet(NamedTuple):
    #: Each heading with its buttons.
    sections: Markup
    #: A typed call that was refused, in which case the sheet is open. Otherwise it is None.
    refused_text: str | None
    #: The buttons of the calls that are most like the text, if the dealer did not know it.
    closest: Markup


def call_sheet(
    seat: Seat, repeat_cost: int, refused_form: Query, refusal: Refusal | None
) -> CallSheet:
    calls = call_list.possible_calls(seat, repeat_cost)
    text = None if "do" in refused_form else refused_form.get("call")
    closest = []
    if text and isinstance(refusal, UnknownCall):
        closest = call_list.closest_calls(text[:MAX_LENGTH], chain(*calls.values()), seat.table)
    return CallSheet(
        join_markup([_draw_section(heading, *listed) for heading, listed in calls.items()]),
        text,
        join_markup(map(_draw_call, closest)),
    )


@cached
def _draw_section(heading: str, *calls: ListedCall) -> Markup:
    return _SECTION % (heading, join_markup(map(_draw_call, calls)))
