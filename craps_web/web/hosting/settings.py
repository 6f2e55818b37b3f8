"""Reads the settings from CRAPS_* environment variables and settings.toml into Flask's config.

docs/hosting.md describes each setting.
"""

import os
import re
import secrets
import tempfile
import tomllib
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import platformdirs

from ...errors import Refusal

_PACKAGE = Path(__file__).parents[2]
#: The folder that holds templates/ and static/. They are inside the package in an installed
#: wheel, and next to it in a checkout.
RESOURCE_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

#: A URL prefix such as "/craps" or "/games/craps/".
_URL_PREFIX = re.compile(r"(/[\w.~-]+)*/?", re.ASCII)
#: The ways to begin a PostgreSQL URL. Hosting providers often give "postgres://", which SQLAlchemy
#: does not accept.
_POSTGRES_SCHEME = re.compile(r"^postgres(ql)?(\+psycopg)?://")
#: A SQLite file (but not ":memory:"), or a PostgreSQL database.
_SUPPORTED_DATABASE = re.compile(r"sqlite:///[^:].*|postgresql\+psycopg://.*")


class SettingsError(Refusal):
    """The server cannot start because of a setting or its instance folder."""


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
    "secret_key": ("SECRET_KEY", _parse_text),
    "secret_key_fallbacks": ("SECRET_KEY_FALLBACKS", _parse_list),
    "secure_cookies": ("SESSION_COOKIE_SECURE", _parse_boolean),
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


def stored_secret(instance: Path) -> str:
    """Return the secret that is stored in the instance folder, creating it on the first start.

    Raises SettingsError if the secret's file cannot be created or read, or is empty.
    """
    file = instance / "secret_key"
    try:
        if not file.exists():
            _create_secret(file)
        secret = file.read_text("utf-8", "replace").strip()
    except OSError as error:
        raise SettingsError(
            f"Cannot store the secret in {instance}: {error.strerror}. "
            "Set CRAPS_INSTANCE to a writable folder, or set CRAPS_SECRET_KEY."
        ) from None
    if not secret:
        raise SettingsError(
            f"{file} is empty. Restore the secret, or delete the file to get a new one."
        )
    return secret


def _create_secret(file: Path) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", dir=file.parent) as temporary:
        temporary.write(secrets.token_hex(32))
        temporary.flush()
        # Several server processes may start at once. Linking is atomic and never replaces a
        # file, so they all end up reading the same complete secret.
        with suppress(FileExistsError):
            os.link(temporary.name, file)
