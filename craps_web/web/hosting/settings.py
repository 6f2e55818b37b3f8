"""Settings from CRAPS_* variables or settings.toml, as Flask config. See docs/hosting.md."""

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
#: A wheel has templates/ and static/ inside the package; a checkout has them beside it.
HOME = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent


class SettingsError(Refusal):
    """The server cannot start as it is set up."""


def _parse_text(value: object) -> str:
    if not isinstance(value, str):
        raise Refusal("text")
    return value.strip()


def _parse_list(value: object) -> list[str]:
    items = value if isinstance(value, list) else _parse_text(value).split(",")
    return [text for item in items if (text := _parse_text(item))]


def _parse_boolean(value: object) -> bool:
    if (word := str(value).lower()) not in ("true", "1", "false", "0"):
        raise Refusal("true or false")
    return word in ("true", "1")


def _count_parser(least: int) -> Callable[[object], int]:
    def parse(value: object) -> int:
        if not re.fullmatch("[0-9]{1,2}", str(value)) or int(str(value)) < least:
            raise Refusal(f"a whole number from {least} to 99")
        return int(str(value))

    return parse


def _parse_prefix(value: object) -> str:
    if not re.fullmatch(r"(/[\w.~-]+)*/?", _parse_text(value), re.ASCII):
        raise Refusal("a path such as /craps")
    return _parse_text(value).rstrip("/") or "/"


def _parse_database_url(value: object) -> str:
    """Hosting firms hand out postgres://, which SQLAlchemy does not know."""
    url = re.sub(r"^postgres(ql)?(\+psycopg)?://", "postgresql+psycopg://", _parse_text(value))
    if not re.fullmatch(r"sqlite:///[^:].*|postgresql\+psycopg://.*", url):
        raise Refusal("an address such as postgresql://user@host/craps or sqlite:////srv/craps.db")
    if url.startswith("postgresql") and not find_spec("psycopg"):
        raise Refusal("left out until its driver is there: install craps-web with [postgres]")
    return url


#: Each setting's key in Flask's config, and how it is read.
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
    if chosen := os.environ.get("CRAPS_INSTANCE"):
        try:
            return Path(chosen).expanduser().absolute()
        except RuntimeError:
            raise SettingsError(f"CRAPS_INSTANCE is {chosen}, but there is no such home.") from None
    # Not inside the virtual environment, where a reinstall would delete the secret.
    return platformdirs.user_data_path("craps-web") if HOME == _PACKAGE else HOME / "instance"


def read_settings(instance: Path) -> dict[str, Any]:
    """The environment wins over the file."""
    file = instance / "settings.toml"
    try:
        given = tomllib.loads(file.read_text("utf-8-sig"))
    except (FileNotFoundError, NotADirectoryError):
        given = {}
    except (OSError, ValueError) as error:
        raise SettingsError(f"Cannot read {file}: {error}") from None
    given |= {
        name: value for name in _SETTINGS if (value := os.environ.get(f"CRAPS_{name.upper()}"))
    }
    config = {}
    for name, value in given.items():
        if name not in _SETTINGS:
            raise SettingsError(f"{file} has no setting {name!r}. Use {', '.join(_SETTINGS)}.")
        key, parse = _SETTINGS[name]
        try:
            config[key] = parse(value)
        except Refusal as error:
            raise SettingsError(
                f"The setting {name} (CRAPS_{name.upper()}) must be {error}."
            ) from None
    return config


def stored_secret(instance: Path) -> str:
    """The instance's secret, made on first start."""
    file = instance / "secret_key"
    try:
        if not file.exists():
            _create_secret(file)
        secret = file.read_text("utf-8", "replace").strip()
    except OSError as error:
        raise SettingsError(
            f"Cannot keep the secret in {instance}: {error.strerror}. "
            "Set CRAPS_INSTANCE to a folder that can be written, or set CRAPS_SECRET_KEY."
        ) from None
    if not secret:
        raise SettingsError(f"{file} is empty. Put the secret back, or delete it for a new one.")
    return secret


def _create_secret(file: Path) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", dir=file.parent) as draft:
        draft.write(secrets.token_hex(32))
        draft.flush()
        # Workers that start together race here. A link appears whole and never replaces a file.
        with suppress(FileExistsError):
            os.link(draft.name, file)
