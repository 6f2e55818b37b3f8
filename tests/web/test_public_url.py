"""The setting public_url: the links that it gives, and the defaults that it implies."""

import pytest

from craps_web import create_app
from craps_web.web.hosting.settings import SettingsError, read_settings
from tests.keeping import night
from tests.sharing import Friend


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        (" HTTPS://Craps.Example:443/ ", "https://craps.example"),
        ("https://craps.example:8443/Games/craps/", "https://craps.example:8443/Games/craps"),
        ("https://würfel.example", "https://xn--wrfel-kva.example"),
        ("http://192.168.1.20:8000", "http://192.168.1.20:8000"),
        ("http://[fd00::2]:80", "http://[fd00::2]"),
    ],
)
def test_the_address_is_read_as_a_browser_would_send_it(monkeypatch, tmp_path, typed, address):
    monkeypatch.setenv("CRAPS_PUBLIC_URL", typed)
    assert read_settings(tmp_path)["PUBLIC_URL"] == address


@pytest.mark.parametrize(
    "typed",
    [
        "craps.example",
        "ftp://craps.example",
        "https://",
        "https://craps..example",
        "https://craps example",
        "https://ann:password@craps.example",
        "https://craps.example:0",
        "https://craps.example:99999",
        "https://craps.example/?table=1",
        "https://craps.example/#top",
        "https://craps.example/a b",
        "https://[fd00::2]",
        "http://[fd00::2",
    ],
)
def test_a_bad_address_is_refused(monkeypatch, tmp_path, typed):
    monkeypatch.setenv("CRAPS_PUBLIC_URL", typed)
    with pytest.raises(SettingsError, match=r"public_url \(CRAPS_PUBLIC_URL\) must be"):
        read_settings(tmp_path)


def test_every_shared_link_has_the_public_address(make_app):
    ann = Friend(make_app(PUBLIC_URL="http://craps.example:8000"))
    night(ann, "34")
    ann.host("Ann")
    links = [
        ann.open(f"{ann.path}/invite")["#invitation"]["href"],
        ann.open("/logbook/link")["#private-link"]["href"],
        ann.open("/lab?preset=pass&sessions=1&seed=1")["#share"]["value"],
    ]
    assert [link.split("/")[2] for link in links] == ["craps.example:8000"] * 3


def test_a_path_in_the_address_is_the_prefix():
    client = create_app({"PUBLIC_URL": "https://games.example/craps"}).test_client()
    response = client.get("/lab?preset=pass&sessions=1&seed=1")
    assert "https://games.example/craps/lab?" in response.text
    assert "Path=/craps" in response.headers["Set-Cookie"]


def protections(**config):
    """Return the names of the protections that a site has behind a proxy."""
    client = create_app(config).test_client()
    response = client.get("/", headers={"X-Forwarded-Proto": "https"})
    found = {
        "cookies": "Secure" in response.headers["Set-Cookie"],
        "hsts": "Strict-Transport-Security" in response.headers,
        "hosts": client.get("/", headers={"Host": "other.example"}).status_code == 400,
        "proxy": client.application.config["TRUSTED_PROXIES"] == 1,
    }
    return {name for name, is_on in found.items() if is_on}


@pytest.mark.parametrize(
    ("address", "overrides", "expected"),
    [
        ("https://craps.example", {}, "cookies hsts hosts proxy"),
        ("https://craps.example/craps", {"APPLICATION_ROOT": "/"}, "cookies hosts proxy"),
        ("https://craps.example:8443", {}, "cookies hosts proxy"),
        ("http://craps.example", {}, ""),
        ("https://craps.example", {"SESSION_COOKIE_SECURE": False, "HSTS": False}, "hosts proxy"),
        ("https://craps.example", {"TRUSTED_HOSTS": [], "TRUSTED_PROXIES": 0}, "cookies"),
    ],
)
def test_https_makes_the_secure_settings_the_default(address, overrides, expected):
    assert protections(PUBLIC_URL=address, **overrides) == set(expected.split())
