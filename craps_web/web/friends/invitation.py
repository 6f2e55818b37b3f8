"""The code, link and QR code with which friends join a table."""

from typing import NamedTuple

from flask import url_for
from markupsafe import Markup

from ..formatting import qr_code
from ..hosting.network import shareable_url


class Invitation(NamedTuple):
    #: The table's code, with a space in the middle so that it is easy to read out.
    code: str
    #: None if no other device can reach this server.
    link: str | None
    #: The address of the page where the code is typed, without "https://".
    lobby: str = ""
    qr: Markup = Markup()


def invitation(code: str) -> Invitation:
    halves = f"{code[:4]} {code[4:]}"
    link = shareable_url(url_for("seat.page", code=code))
    lobby = shareable_url(url_for("friends.page"))
    if not (link and lobby):
        return Invitation(halves, None)
    return Invitation(halves, link, lobby.partition("//")[2], qr_code(link))
