"""The code, link and QR code with which friends join a table."""

from typing import NamedTuple

from flask import url_for
from markupsafe import Markup

from ..formatting import qr_code
from ..hosting.network import shareable_url, shareable_urls


class Invitation(NamedTuple):
    #: The table's code, with a space in the middle so that it is easy to read out.
    code: str
    #: None if no other device can reach this server.
    link: str | None
    #: The address of the page where the code is typed, without "https://".
    lobby: str = ""
    qr: Markup = Markup()
    #: The same link at this machine's other addresses, if the phones may be on another network.
    other_links: tuple[str, ...] = ()


def invitation(code: str) -> Invitation:
    halves = f"{code[:4]} {code[4:]}"
    links = shareable_urls(url_for("seat.page", code=code))
    lobby = shareable_url(url_for("friends.page"))
    if not (links and lobby):
        return Invitation(halves, None)
    link, *other_links = links
    return Invitation(halves, link, lobby.partition("//")[2], qr_code(link), tuple(other_links))
