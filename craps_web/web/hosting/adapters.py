"""Works out which of this machine's addresses is on the home network. No packet is sent.

A computer often has other addresses too, which belong to VPNs, containers and virtual machines.
Their adapters have countless names, so this module recognizes the few names of real hardware.
"""

import re
from ipaddress import IPv4Interface
from typing import NamedTuple

import ifaddr
from cachetools.func import ttl_cache

#: Linux names hardware wl*, en* or eth*, and macOS names it en*. Windows uses whole words.
_WIFI_NAME = re.compile(r"^wl|\b(wi-?fi|wlan|wireless)\b", re.IGNORECASE)
_WIRED_NAME = re.compile(r"^(en|eth)|\b(ethernet|gbe)\b", re.IGNORECASE)
#: Windows calls software adapters "Ethernet" too, and only their descriptions give them away.
_SOFTWARE_NAME = re.compile(r"virtual|vpn|tunnel|\btap\b", re.IGNORECASE)


class _Doubts(NamedTuple):
    """The reasons to think that an address is not on the home network, strongest first."""

    is_software: bool
    #: A tunnel has room for two machines at most.
    is_tunnel: bool
    #: The router has a network's first address. A computer routes for its virtual machines.
    is_router: bool
    #: This includes 100.64.0.0/10, which Tailscale uses.
    is_not_private: bool


class _RankedAddress(NamedTuple):
    """An address, with fields in such an order that the likeliest candidate sorts first."""

    doubts: _Doubts
    is_not_wifi: bool
    is_outside_192_168: bool
    address: str


@ttl_cache(maxsize=1, ttl=60)
def home_addresses() -> tuple[str, ...]:
    """Return the IPv4 addresses at which phones may reach this machine, the likeliest first.

    Doubtful addresses are left out, unless every address is doubtful.
    """
    candidates = []
    for adapter in ifaddr.get_adapters():
        for entry in adapter.ips:
            # ifaddr gives an IPv4 address as a string, and an IPv6 address as a tuple.
            if not isinstance(entry.ip, str):
                continue
            interface = IPv4Interface((entry.ip, entry.network_prefix))
            if not (interface.ip.is_loopback or interface.ip.is_link_local):
                # On Windows these are the connection's name and the device's description.
                candidates.append(_assess(interface, f"{entry.nice_name} {adapter.nice_name}"))
    likely = [candidate for candidate in candidates if not any(candidate.doubts)]
    return tuple(candidate.address for candidate in sorted(likely or candidates))


def _assess(interface: IPv4Interface, name: str) -> _RankedAddress:
    is_wifi = bool(_WIFI_NAME.search(name))
    is_hardware = (is_wifi or _WIRED_NAME.search(name)) and not _SOFTWARE_NAME.search(name)
    doubts = _Doubts(
        is_software=not is_hardware,
        is_tunnel=interface.network.prefixlen >= 30,
        is_router=int(interface.ip) == int(interface.network.network_address) + 1,
        is_not_private=not interface.ip.is_private,
    )
    address = str(interface.ip)
    return _RankedAddress(doubts, not is_wifi, not address.startswith("192.168."), address)
