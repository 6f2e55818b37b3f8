"""The response to an action that was made."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from flask import Response, request

#: The arguments in a page's address. They say what the page shows that is no part of the game.
Query = Mapping[str, str]


class NextPage(NamedTuple):
    #: Empty values are left out of the address.
    query: Mapping[str, Any]
    #: Without the script, this brings the keyboard back to where it was.
    fragment: str | None = None


def is_from_script() -> bool:
    """The script asks for the page itself (RFC 7240), which saves it following a redirect."""
    return request.environ.get("HTTP_PREFER") == "return=representation"


def lead_to(
    page: NextPage, address_of: Callable[..., str], render: Callable[[Query], str]
) -> Response:
    """Redirect a browser to the page, or give the script the page that `render` returns."""
    query = {name: str(value) for name, value in page.query.items() if value}
    if not is_from_script():
        return Response(
            status=303, headers={"Location": address_of(**query, _anchor=page.fragment)}
        )
    response = Response(render(query), content_type="text/html; charset=utf-8")
    response.headers.add("Content-Location", address_of(**query))
    return response
