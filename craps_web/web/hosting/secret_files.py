"""The secrets that are stored in the instance folder."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ...files.private import private_file
from .settings import stored_secret

_SECRET_FILE = "secret_key"
#: Earlier secrets that are still accepted, one to a line. Only a restore writes this file.
_FALLBACKS_FILE = "secret_key_fallbacks"


def stored_fallbacks(instance: Path) -> list[str]:
    try:
        return (instance / _FALLBACKS_FILE).read_text("utf-8").splitlines()
    except (FileNotFoundError, NotADirectoryError):
        return []


def site_secrets(settings: Mapping[str, Any], instance: Path) -> list[str]:
    """Return the site's secret and then its fallbacks. A site that never ran may have none."""
    secret = settings.get("SECRET_KEY")
    if not secret and (instance / _SECRET_FILE).exists():
        secret = stored_secret(instance)
    fallbacks = [*(settings.get("SECRET_KEY_FALLBACKS") or ()), *stored_fallbacks(instance)]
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
    if fallbacks != stored_fallbacks(instance):
        _write(instance / _FALLBACKS_FILE, "\n".join(fallbacks))
    if secret and not settings.get("SECRET_KEY"):
        _write(instance / _SECRET_FILE, secret)


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with private_file(path) as file:
        file.write(text.encode())
