"""Addresses that another device can use. To a phone, 127.0.0.1 is the phone itself."""

import time
from contextlib import suppress
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr
from flask import current_app, request

ALL_INTERFACES = ("0.0.0.0", "::", "*")
#: Adapters that lead to containers, virtual machines and tunnels.
_VIRTUAL_ADAPTERS = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vmware",
    "virtualbox",
    "hyper-v",
    "tun",
)


def reachable(path: str) -> str | None:
    """The whole address of `path`, or None if the server listens to this machine alone."""
    site = urlsplit(request.host_url)
    if not _is_this_machine(site.hostname or ""):
        return request.host_url.rstrip("/") + path
    # Gunicorn and flask run give the address that they are bound to as the server's name.
    bound = current_app.config.get("LISTENS_ON") or request.environ.get("SERVER_NAME")
    if bound in ALL_INTERFACES and (home := home_address()):
        return f"{site.scheme}://{home}{f':{site.port}' if site.port else ''}{path}"
    return None


def home_address() -> str | None:
    return _home_address(int(time.time()) // 60)


@lru_cache(maxsize=1)
def _home_address(minute: int) -> str | None:
    """Asks the system, and sends nothing."""
    found = [
        (
            any(word in adapter.nice_name.lower() for word in _VIRTUAL_ADAPTERS),
            not ip.is_private,
            str(ip),
        )
        for adapter in ifaddr.get_adapters()
        for ip in (ip_address(each.ip) for each in adapter.ips if isinstance(each.ip, str))
        if not (ip.is_loopback or ip.is_link_local)
    ]
    # A home router's range first.
    best = min(found, key=lambda one: (*one[:2], not one[2].startswith("192.168.")), default=None)
    return best and best[2]


def _is_this_machine(host: str) -> bool:
    with suppress(ValueError):
        return (address := ip_address(host)).is_loopback or address.is_unspecified
    return host.rpartition(".")[2] == "localhost"
