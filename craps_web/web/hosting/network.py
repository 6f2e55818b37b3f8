"""The site's address as other devices on the network must use it.

A link to 127.0.0.1 is useless in an invitation, because on a phone it means the phone itself.
"""

import time
from contextlib import suppress
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr
from flask import current_app, request

#: The values of --host that make a server listen on every network interface.
ALL_INTERFACES = ("0.0.0.0", "::", "*")
#: Words in the names of adapters that lead to containers, virtual machines and tunnels.
_VIRTUAL_ADAPTERS = (
    "docker", "br-", "veth", "virbr", "vmnet", "vmware", "virtualbox", "hyper-v", "tun",
)  # fmt: skip


def shareable_url(path: str) -> str | None:
    """Return a full URL for `path` that other devices can open, or None if there is none."""
    site = urlsplit(request.host_url)
    if not _is_this_machine(site.hostname or ""):
        return request.host_url.rstrip("/") + path
    # `craps-web serve` sets LISTENS_ON. Gunicorn and `flask run` put the address that they are
    # bound to in SERVER_NAME.
    bound_host = current_app.config.get("LISTENS_ON") or request.environ.get("SERVER_NAME")
    if bound_host in ALL_INTERFACES and (address := local_network_address()):
        port = f":{site.port}" if site.port else ""
        return f"{site.scheme}://{address}{port}{path}"
    return None


def local_network_address() -> str | None:
    """Return this machine's IPv4 address on the local network, or None if it has none."""
    return _home_address(int(time.time()) // 60)


@lru_cache(maxsize=1)
def _home_address(minute: int) -> str | None:
    """Choose among the addresses that the operating system lists. No packet is sent.

    `minute` is only the cache key, which makes the answer expire within a minute.
    """
    candidates = []
    for adapter in ifaddr.get_adapters():
        is_virtual = any(word in adapter.nice_name.lower() for word in _VIRTUAL_ADAPTERS)
        # ifaddr gives an IPv4 address as a string, and an IPv6 address as a tuple.
        for address in (ip_address(entry.ip) for entry in adapter.ips if isinstance(entry.ip, str)):
            if address.is_loopback or address.is_link_local:
                continue
            # The lowest rank wins: a real adapter, a private address, a home router's range.
            rank = (is_virtual, not address.is_private, not str(address).startswith("192.168."))
            candidates.append((rank, str(address)))
    if not candidates:
        return None
    _, best = min(candidates, key=lambda candidate: candidate[0])
    return best


def _is_this_machine(host: str) -> bool:
    with suppress(ValueError):
        address = ip_address(host)
        return address.is_loopback or address.is_unspecified
    return host == "localhost" or host.endswith(".localhost")
