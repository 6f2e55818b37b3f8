"""Reads the settings from CRAPS_* environment variables and settings.toml into Flask's config.

docs/hosting.md describes each setting.
"""

import os
import re
import tomllib
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import click
import platformdirs

from ...errors import Refusal

_PACKAGE = Path(__file__).parents[2]
#: The folder that holds templates/ and static/. They are inside the package in an installed
#: wheel, and next to it in a checkout.
RESOURCE_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

#: A URL prefix such as "/craps" or "/games/craps/".
_URL_PREFIX = re.compile(r"(/[\w.~-]+)*/?", re.ASCII)
#: A site's address in lower-case ASCII, without its path.
_ORIGIN = re.compile(r"https?://([a-z0-9-]+(\.[a-z0-9-]+)*|\[[0-9a-f:]+\])(:[1-9][0-9]*)?")
_USUAL_PORTS = {"http": 80, "https": 443}
#: The ways to begin a PostgreSQL URL. Hosting providers often give "postgres://", which SQLAlchemy
#: does not accept.
_POSTGRES_SCHEME = re.compile(r"^postgres(ql)?(\+psycopg)?://")
#: A SQLite file (but not ":memory:"), or a PostgreSQL database.
_SUPPORTED_DATABASE = re.compile(r"sqlite:///[^:].*|postgresql\+psycopg://.*")


class SettingsError(click.ClickException, Refusal):
    """The server cannot start because of a setting or its instance folder.

    It is a ClickException so that `flask run` prints its message without a traceback.
    """


class _InvalidSetting(Exception):
    """Raised by a setting's parser. The message completes "The setting must be ..."."""


def _parse_text(value: object) -> str:
    if not isinstance(value, str):
        raise _InvalidSetting("text")
    return value.strip()


def _parse_list(value: object) -> list[str]:
    """Accept a TOML list, or text that is separated by commas."""
    items = value if isinstance(value, list) else _parse_text(value).split(",")
    return [text for item in items if (text := _parse_text(item))]


def _parse_boolean(value: object) -> bool:
    word = str(value).lower()
    if word not in ("true", "1", "false", "0"):
        raise _InvalidSetting("true or false")
    return word in ("true", "1")


def _count_parser(minimum: int) -> Callable[[object], int]:
    def parse(value: object) -> int:
        if not re.fullmatch("[0-9]{1,2}", str(value)) or int(str(value)) < minimum:
            raise _InvalidSetting(f"a whole number from {minimum} to 99")
        return int(str(value))

    return parse


def _parse_prefix(value: object) -> str:
    prefix = _parse_text(value)
    if not _URL_PREFIX.fullmatch(prefix):
        raise _InvalidSetting("a path such as /craps")
    return prefix.rstrip("/") or "/"


def _parse_public_url(value: object) -> str:
    """Return the address as a browser would send it, with no slash at the end."""
    # A ValueError here means an impossible host name or port.
    with suppress(ValueError):
        url = urlsplit(_parse_text(value))
        origin = f"{url.scheme}://{url.netloc.lower().encode('idna').decode()}"
        has_extras = url.query or url.fragment
        if _ORIGIN.fullmatch(origin) and _URL_PREFIX.fullmatch(url.path) and not has_extras:
            if url.scheme == "https" and "[" in origin:
                # Werkzeug cannot match an IPv6 address against the trusted hosts.
                raise _InvalidSetting("a host name, not an IPv6 address, if it begins with https")
            if url.port == _USUAL_PORTS[url.scheme]:
                origin = origin.rpartition(":")[0]
            return origin + url.path.rstrip("/")
    raise _InvalidSetting("an address such as https://craps.example or http://192.168.1.20:8000")


def _parse_database_url(value: object) -> str:
    url = _POSTGRES_SCHEME.sub("postgresql+psycopg://", _parse_text(value))
    if not _SUPPORTED_DATABASE.fullmatch(url):
        raise _InvalidSetting(
            "an address such as postgresql://user@host/craps or sqlite:////srv/craps.db"
        )
    if url.startswith("postgresql") and not find_spec("psycopg"):
        raise _InvalidSetting("a SQLite address unless you install craps-web with [postgres]")
    return url


#: For each setting, its key in Flask's config and the function that parses its value.
_SETTINGS: dict[str, tuple[str, Callable[[object], Any]]] = {
    "public_url": ("PUBLIC_URL", _parse_public_url),
    "secret_key": ("SECRET_KEY", _parse_text),
    "secret_key_fallbacks": ("SECRET_KEY_FALLBACKS", _parse_list),
    "secure_cookies": ("SESSION_COOKIE_SECURE", _parse_boolean),
    "hsts": ("HSTS", _parse_boolean),
    "trusted_hosts": ("TRUSTED_HOSTS", _parse_list),
    "trusted_proxies": ("TRUSTED_PROXIES", _count_parser(0)),
    "url_prefix": ("APPLICATION_ROOT", _parse_prefix),
    "large_jobs": ("LARGE_JOBS", _count_parser(1)),
    "job_seconds": ("JOB_SECONDS", _count_parser(1)),
    "database_url": ("DATABASE_URL", _parse_database_url),
    "database_gigabytes": ("DATABASE_GIGABYTES", _count_parser(1)),
}


def instance_folder() -> Path:
    """Return the folder for settings.toml, the generated secret and the SQLite database."""
    if chosen := os.environ.get("CRAPS_INSTANCE"):
        try:
            return Path(chosen).expanduser().absolute()
        except RuntimeError:
            raise SettingsError(
                f"CRAPS_INSTANCE is {chosen}, but that home folder does not exist."
            ) from None
    is_installed = RESOURCE_ROOT == _PACKAGE
    if is_installed:
        # Flask's default is inside the virtual environment, where a reinstall would delete it.
        return platformdirs.user_data_path("craps-web")
    return RESOURCE_ROOT / "instance"


def read_settings(instance: Path) -> dict[str, Any]:
    """Return the settings as Flask config. An environment variable overrides settings.toml.

    Raises SettingsError if the file cannot be read, or a setting is unknown or invalid.
    """
    file = instance / "settings.toml"
    try:
        values = tomllib.loads(file.read_text("utf-8-sig"))
    except (FileNotFoundError, NotADirectoryError):
        values = {}
    except (OSError, ValueError) as error:
        raise SettingsError(f"Cannot read {file}: {error}") from None
    for name in _SETTINGS:
        if value := os.environ.get(f"CRAPS_{name.upper()}"):
            values[name] = value
    config = {}
    for name, value in values.items():
        if name not in _SETTINGS:
            known = ", ".join(_SETTINGS)
            raise SettingsError(
                f"{file} has the unknown setting {name!r}. The settings are {known}."
            )
        key, parse = _SETTINGS[name]
        try:
            config[key] = parse(value)
        except _InvalidSetting as error:
            raise SettingsError(
                f"The setting {name} (CRAPS_{name.upper()}) must be {error}."
            ) from None
    return config


def defaults_for(public_url: str | None) -> dict[str, Any]:
    """Return the Flask config that suits a site at `public_url`. Any setting overrides it."""
    url = urlsplit(public_url or "")
    config: dict[str, Any] = {"APPLICATION_ROOT": url.path or "/"}
    if url.scheme == "https":
        config |= {
            "SESSION_COOKIE_SECURE": True,
            # HSTS binds every path and port of a host, so it is only for a site that has them all.
            "HSTS": not (url.path or url.port),
            # The loopback names let a health check on this machine through.
            "TRUSTED_HOSTS": [url.hostname, "localhost", "127.0.0.1"],
            # The app does not speak TLS itself, so there must be a proxy in front of it.
            "TRUSTED_PROXIES": 1,
        }
    return config
