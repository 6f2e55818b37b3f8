"""The answer to a press that was made: a redirect, or for the script the page that it leads to."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from flask import Response, redirect, request
from flask.typing import ResponseReturnValue

from .rendering import address

#: The arguments of a page's address: what it shows that is no part of the game.
Query = Mapping[str, str]
#: A game, or a shared table.
_Drawn = TypeVar("_Drawn")


def wants_page() -> bool:
    """The script asks so (RFC 7240), which spares it a second trip over the network."""
    return request.environ.get("HTTP_PREFER") == "return=representation"


def answer(
    endpoint: str,
    draw: Callable[[_Drawn, Query], str],
    game: _Drawn,
    query: Mapping[str, Any],
    fragment: str | None = None,
    **path: str,
) -> ResponseReturnValue:
    """Lead to the page that `draw` gives at `endpoint`. Empty values in `query` are left out."""
    arguments: dict[str, Any] = {name: str(value) for name, value in query.items() if value}
    if wants_page():
        page = Response(draw(game, arguments), content_type="text/html; charset=utf-8")
        page.headers.add("Content-Location", address(endpoint, **path, **arguments))
        return page
    return redirect(address(endpoint, **path, **arguments, _anchor=fragment), 303)
