"""Turns an error of the database into a cause that a player or a host can understand."""

import errno
import logging

from .errors import DatabaseUnavailable

DAMAGED = "its database is damaged"
TOO_BUSY = "its database is too busy"
SILENT = "its database does not answer"
BAD_ADDRESS = "the address in its setting database_url is not valid"
_NO_PERMISSION = "it has no permission to use its database"

#: Each cause, with the start of the error names of SQLite and the operating system, and of the
#: error codes of PostgreSQL, that mean it.
_CODES = {
    "its disk is full": ("SQLITE_FULL", "ENOSPC", "53100"),
    "its disk is full or failing": ("SQLITE_IOERR",),
    "its database is read-only": ("SQLITE_READONLY", "EROFS", "25006"),
    TOO_BUSY: ("SQLITE_BUSY", "55P03", "40P01"),
    DAMAGED: ("SQLITE_CORRUPT", "SQLITE_NOTADB"),
    _NO_PERMISSION: ("SQLITE_PERM", "EACCES", "EPERM", "42501", "3F000"),
    "its database's file is missing, or it has no permission to open it": ("SQLITE_CANTOPEN",),
    "its database is not in UTF-8, and cannot hold some of these characters": ("22P05", "22021"),
}
#: PostgreSQL's driver gives no code when a connection fails, so these are found in its message.
_PHRASES = {
    _NO_PERMISSION: ("permission denied", "pg_hba.conf", "not permitted to log in"),
    "its database refused its user name or password": ("password", "FATAL:  role"),
    "its database does not exist": ("does not exist", "no such database"),
    TOO_BUSY: ("too many", "connection slots", "no more connections"),
    "it and its database disagree about encryption": ("SSL", "certificate"),
    BAD_ADDRESS: ("invalid", "bad value"),
}

log = logging.getLogger(__name__)


def error_code(error: BaseException) -> str:
    """Return the name or the code that the driver or the system gives the error, or ""."""
    cause = getattr(error, "orig", error)
    if isinstance(cause, OSError):
        return errno.errorcode.get(cause.errno or 0, "")
    return getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None) or ""


def unavailable(error: BaseException) -> DatabaseUnavailable:
    """Log a database error, and return the error to show to the player."""
    # Only the first line is logged, because PostgreSQL's later lines quote the player's data.
    message = str(getattr(error, "orig", error)).partition("\n")[0]
    log.error("The database failed: %s", message)
    if code := error_code(error):
        causes = (cause for cause, codes in _CODES.items() if code.startswith(codes))
    else:
        causes = (
            cause
            for cause, phrases in _PHRASES.items()
            if any(phrase in message for phrase in phrases)
        )
    return DatabaseUnavailable(next(causes, "its database cannot be reached"))
