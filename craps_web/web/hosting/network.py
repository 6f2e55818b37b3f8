"""The site's address as other devices must use it.

A link to 127.0.0.1 is useless in an invitation, because on a phone it means the phone itself.
"""

from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import current_app, request

from .adapters import home_addresses

#: The values of --host that make a server listen on every network interface.
ALL_INTERFACES = ("0.0.0.0", "::", "*")


def shareable_url(path: str) -> str | None:
    """Return a full URL for `path` that other devices can open, or None if there is none."""
    return next(iter(shareable_urls(path)), None)


def full_url(path: str) -> str:
    """Return a full URL for `path`, which other devices can open if they can reach the server."""
    return shareable_url(path) or request.host_url.rstrip("/") + path


def shareable_urls(path: str) -> list[str]:
    """Return each full URL at which other devices may find `path`, the likeliest first.

    There are several only if it is not certain which of this machine's networks the phones are on.
    """
    public_url = current_app.config["PUBLIC_URL"]
    site = urlsplit(public_url or request.host_url)
    if public_url or not _is_this_machine(site.hostname or ""):
        return [f"{site.scheme}://{site.netloc}{path}"]
    port = f":{site.port}" if site.port else ""
    return [f"{site.scheme}://{address}{port}{path}" for address in _served_home_addresses()]


def other_local_hosts() -> list[str]:
    """Return the server's other hosts, such as "127.0.0.1:8000", if it runs on a home computer."""
    site = urlsplit(request.host_url)
    if not _is_on_a_home_network(site.hostname or ""):
        return []
    port = f":{site.port}" if site.port else ""
    names = ("127.0.0.1", "localhost", *_served_home_addresses())
    return [f"{name}{port}" for name in names if name != site.hostname]


def _served_home_addresses() -> tuple[str, ...]:
    # `craps-web serve` sets LISTENS_ON. Gunicorn and `flask run` put the address that they are
    # bound to in SERVER_NAME.
    bound_host = current_app.config.get("LISTENS_ON") or request.environ.get("SERVER_NAME")
    return home_addresses() if bound_host in ALL_INTERFACES else ()


def _is_on_a_home_network(host: str) -> bool:
    with suppress(ValueError):
        return not ip_address(host).is_global
    return "." not in host or host.endswith(".local")


def _is_this_machine(host: str) -> bool:
    with suppress(ValueError):
        address = ip_address(host)
        return address.is_loopback or address.is_unspecified
    return host == "localhost" or host.endswith(".localhost")
