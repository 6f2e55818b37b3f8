"""Tells visitors apart by their network address, so that the server can be shared fairly."""

from functools import lru_cache
from ipaddress import IPv6Address, IPv6Network, ip_address

from flask import request

#: One home or one phone is given a whole IPv6 network with a prefix of this length.
_IPV6_PREFIX = 64


def visitor_address() -> str:
    """Return the address that this request counts against. It is only ever kept in memory.

    Behind a proxy, this is the visitor's own address only if `trusted_proxies` is set.
    """
    return _address_of(request.remote_addr or "")


@lru_cache(maxsize=1024)
def _address_of(text: str) -> str:
    try:
        address = ip_address(text)
    except ValueError:
        # A Unix socket has no address.
        return text
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), _IPV6_PREFIX), strict=False))
    return str(address)
