"""The key to this browser's logbook.

Its cookie holds one key for each database that has issued one. If a site's servers do not share a
database, or a database is lost, the player is then told so, and no key is overwritten.
"""

import re
from secrets import token_hex
from typing import NamedTuple

from ...errors import Refusal
from ..database import logbooks
from ..hosting.cookies import read_cookie, replace_cookie
from ..hosting.rate_limits import spend_on_saved_game

KEY = re.compile("[0-9a-f]{40}")
#: A database's id and its key, as the cookie holds them.
_ID_AND_KEY = re.compile(rf"([0-9a-f]{{12}}|new)\.({KEY.pattern})")
_MAX_KEYS = 8
#: This stands in for a database's id, beside a key that has no logbook yet.
_UNUSED = "new"
#: About what a logbook's own row takes, with its indexes and its overview.
_EMPTY_LOGBOOK_BYTES = 2048


class LogbookElsewhere(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "Your logbook was made in another database than this server's. Either this site has "
            "several servers that do not share one, or its database was lost."
        )


class LogbookAccess(NamedTuple):
    """What this browser has in this server's database."""

    database_id: str
    key: str | None
    #: The id of the logbook that the key opens.
    logbook_id: str | None
    #: Set if the key once opened a logbook here, which has since got a new link or been deleted.
    is_revoked: bool


def new_key() -> str:
    return token_hex(20)


def _read_keys() -> dict[str, str]:
    return dict(_ID_AND_KEY.findall(read_cookie("key")))


def _write_keys(keys: dict[str, str]) -> None:
    replace_cookie("key", "_".join(f"{database_id}.{key}" for database_id, key in keys.items()))


def ensure_key() -> None:
    """Give the browser a key before there is anything to save.

    If the response to the first save is lost, the browser can then still open that logbook.
    """
    if not read_cookie("key"):
        _write_keys({_UNUSED: new_key()})


def store_key(database_id: str, key: str | None) -> None:
    """Make this the browser's key for this database, and keep its keys for other databases."""
    others = [item for item in _read_keys().items() if item[0] not in (database_id, _UNUSED)]
    keys = dict(others[1 - _MAX_KEYS :])
    if key:
        keys[database_id] = key
    _write_keys(keys)


def find_logbook(ignore_other_databases: bool = False) -> LogbookAccess:
    """Look up this browser's logbook.

    Raises DatabaseUnavailable if the database cannot be reached. Raises LogbookElsewhere if the
    browser has keys only for other databases, unless `ignore_other_databases` is set.
    """
    keys = _read_keys()
    database_id, logbook_ids = logbooks().find(keys.values())
    key = keys.get(database_id) or keys.get(_UNUSED)
    if keys and not key and not ignore_other_databases:
        raise LogbookElsewhere
    if logbook_id := logbook_ids.get(key or ""):
        store_key(database_id, key)
    return LogbookAccess(database_id, key, logbook_id, database_id in keys and not logbook_id)


def ensure_logbook(ignore_other_databases: bool = False) -> str:
    """Return the id of the logbook to write to, which is created if there is none."""
    database_id, key, logbook_id, is_revoked = find_logbook(ignore_other_databases)
    if not logbook_id:
        # A revoked key may be known to others, so it is not used again.
        key = key if key and not is_revoked else new_key()
        spend_on_saved_game(_EMPTY_LOGBOOK_BYTES)
        logbook_id = logbooks().create(key)
        store_key(database_id, key)
    return logbook_id
