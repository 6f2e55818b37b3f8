"""The secrets that are stored in the instance folder."""

import os
import secrets
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from ...files.private import private_file
from .settings import SettingsError

_SECRET_FILE = "secret_key"
#: Earlier secrets that are still accepted, one to a line. Only a restore writes this file.
_FALLBACKS_FILE = "secret_key_fallbacks"


def stored_secret(instance: Path) -> str:
    """Return the secret that is stored in the instance folder, creating it on the first start.

    Raises SettingsError if the secret's file cannot be created or read, or is empty.
    """
    file = instance / _SECRET_FILE
    try:
        if not file.exists():
            _create_secret(file)
        secret = _read_secret(file)
    except OSError as error:
        raise SettingsError(
            f"Cannot read or store the secret in {instance}: {error.strerror}. Give that folder "
            "and its files to the server's user, or for a new site set CRAPS_INSTANCE to a "
            "writable folder."
        ) from None
    if not secret:
        raise SettingsError(
            f"{file} is empty. Restore the secret, or delete the file to get a new one."
        )
    return secret


def _read_secret(file: Path) -> str:
    return file.read_text("utf-8", "replace").strip()


def _create_secret(file: Path) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", dir=file.parent) as temporary:
        temporary.write(secrets.token_hex(32))
        temporary.flush()
        # Several server processes may start at once. Linking is atomic and never replaces a
        # file, so they all end up reading the same complete secret.
        with suppress(FileExistsError):
            os.link(temporary.name, file)


def _stored_fallbacks(instance: Path) -> list[str]:
    try:
        return (instance / _FALLBACKS_FILE).read_text("utf-8").splitlines()
    except (FileNotFoundError, NotADirectoryError):
        return []
    except (OSError, ValueError) as error:
        raise SettingsError(f"Cannot read {instance / _FALLBACKS_FILE}: {error}") from None


def site_secrets(settings: Mapping[str, Any], instance: Path) -> list[str]:
    """Return the site's secret and then its fallbacks. A site that never ran may have none."""
    secret = settings.get("SECRET_KEY")
    if not secret and (instance / _SECRET_FILE).exists():
        secret = _read_secret(instance / _SECRET_FILE)
    fallbacks = [*(settings.get("SECRET_KEY_FALLBACKS") or ()), *_stored_fallbacks(instance)]
    return [each for each in dict.fromkeys([secret, *fallbacks]) if each]


def restore_secrets(restored: list[str], settings: Mapping[str, Any], instance: Path) -> None:
    """Make the site accept the restored secrets as well as its own, so that no game is lost.

    The first one becomes the site's secret, unless a setting gives the secret.
    """
    in_settings = [settings.get("SECRET_KEY"), *settings.get("SECRET_KEY_FALLBACKS", ())]
    known = dict.fromkeys(restored + site_secrets(settings, instance))
    secret = settings.get("SECRET_KEY") or next(iter(known), None)
    fallbacks = [each for each in known if each != secret and each not in in_settings]
    # The fallbacks are written first, because they may include the secret that is being replaced.
    if fallbacks != _stored_fallbacks(instance):
        _write(instance / _FALLBACKS_FILE, "\n".join(fallbacks))
    if secret and not settings.get("SECRET_KEY"):
        _write(instance / _SECRET_FILE, secret)


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with private_file(path) as file:
        file.write(text.encode())
