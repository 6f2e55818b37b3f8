"""The way to a table for a friend's phone."""

from typing import NamedTuple

from flask import url_for
from markupsafe import Markup

from ..hosting.network import shareable_url
from ..rendering import qr_code


class Invitation(NamedTuple):
    #: In two halves, to be read out.
    code: str
    #: None if no other device can reach this server.
    link: str | None
    #: Where the code is typed, without its scheme.
    lobby: str = ""
    qr: Markup = Markup()


def invitation(code: str) -> Invitation:
    halves = f"{code[:4]} {code[4:]}"
    link, lobby = (
        shareable_url(url_for("seat.page", code=code)),
        shareable_url(url_for("friends.page")),
    )
    if not (link and lobby):
        return Invitation(halves, None)
    return Invitation(halves, link, lobby.partition("//")[2], qr_code(link))
