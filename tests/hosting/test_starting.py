"""What a server says when it starts: its addresses, or what is wrong with a setting."""

import re
import socket
import subprocess
import sys
from http.client import HTTPConnection

import ifaddr
import pytest
from click.testing import CliRunner

from craps_web.cli import main
from craps_web.web.hosting.adapters import home_addresses
from tests import servers
from tests.sharing import Friend


@pytest.fixture
def set_adapters(monkeypatch):
    """Return a function that takes adapters as "name address" or "name | description address"."""

    def adapter(text):
        names, address, prefix = re.fullmatch(r"(.*) (\S+)/(\d+)", text).groups()
        name, _, description = names.partition(" | ")
        return ifaddr.Adapter(name, description or name, [ifaddr.IP(address, int(prefix), name)])

    def set_adapters(*texts):
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: map(adapter, texts))
        home_addresses.cache_clear()

    yield set_adapters
    home_addresses.cache_clear()


@pytest.mark.parametrize(
    "other",
    [
        "lo 127.0.0.1/8",
        "en5 169.254.7.7/16",
        "wg0 192.168.2.2/24",
        "tailscale0 100.101.102.103/32",
        "utun4 192.168.200.6/24",
        "ppp0 192.168.9.9/32",
        "ztks5abcde 192.168.192.7/24",
        "vboxnet0 192.168.56.1/24",
        "bridge100 192.168.64.1/24",
        "docker0 172.17.0.1/16",
        "vEthernet (WSL) | Hyper-V Virtual Ethernet Adapter 192.168.80.1/20",
        "Ethernet 2 | VirtualBox Host-Only Ethernet Adapter 192.168.56.1/24",
        "Ethernet 3 | TAP-Windows Adapter V9 192.168.8.6/24",
        "Ethernet 4 | An unknown product 192.168.8.6/32",
        "Ethernet 5 | An unknown product 192.168.8.1/24",
        "Ethernet 6 | An unknown product 100.64.0.9/10",
    ],
)
def test_the_home_network_is_chosen_over_any_other(set_adapters, other):
    for name in ("wlp3s0", "eth0", "en0", "Wi-Fi | Intel(R) AX201", "以太网 | Realtek PCIe GbE"):
        set_adapters(other, f"{name} 10.0.0.23/24")
        assert home_addresses() == ("10.0.0.23",)


def test_if_every_address_is_doubtful_all_are_offered(set_adapters):
    set_adapters("docker0 172.17.0.1/16", "wg0 10.8.0.2/32", "br0 10.0.0.23/24")
    assert home_addresses() == ("10.0.0.23", "172.17.0.1", "10.8.0.2")


def test_an_invitation_offers_each_likely_address(set_adapters, make_app):
    set_adapters("eth0 192.168.1.20/24", "wlan0 10.0.0.23/24")
    ann = Friend(make_app(LISTENS_ON="0.0.0.0")).host("Ann")
    links = ann.open(f"{ann.path}/invite").soup.select("#invitation, #other-links a")
    assert [link["href"] for link in links] == [
        f"http://{address}{ann.path}" for address in ("10.0.0.23", "192.168.1.20")
    ]


def test_the_command_prints_each_likely_address(monkeypatch):
    addresses = ["http://10.0.0.23:8000/", "http://192.168.1.20:8000/"]
    monkeypatch.setattr("craps_web.web.hosting.server.listen", lambda *_: (addresses, lambda: None))
    assert re.findall(r"http\S+", CliRunner().invoke(main, ["serve"]).output) == addresses


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="This needs IPv6.")
def test_a_server_on_every_ipv6_address_accepts_ipv4_too():
    port = servers.free_port()
    with servers.running([*servers.waitress(port), "--host", "::"], port):
        assert servers.Client(lambda: HTTPConnection("127.0.0.1", port)).open("/healthz") == "ok\n"


def test_flask_run_reports_a_bad_setting_in_one_line(monkeypatch):
    monkeypatch.setenv("CRAPS_LARGE_JOBS", "many")
    command = [sys.executable, "-m", "flask", "--app", "craps_web", "run"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert result.returncode == 1
    assert re.fullmatch(r"Error: The setting large_jobs .*\n", result.stderr)
