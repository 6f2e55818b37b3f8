"""The app's database.

It is imported on first use, because most pages and all jobs never need it.
"""

import atexit
import signal
from collections.abc import Mapping
from pathlib import Path
from threading import Lock, current_thread, main_thread
from typing import TYPE_CHECKING, Any, cast

from flask import Flask, current_app

from ..store.errors import DatabaseUnavailable
from .hosting.settings import SettingsError

if TYPE_CHECKING:
    from ..store.database import Database
    from ..store.logbooks import Logbooks
    from ..store.tables import Tables

_DEFAULT_GIGABYTES = 2
_open_lock = Lock()


def init_app(app: Flask) -> None:
    """Raises SettingsError if PostgreSQL's address cannot be read. It does not connect yet."""
    if app.config.get("DATABASE_URL", "").startswith("postgresql"):
        try:
            open_database(app.config, Path(app.instance_path)).close()
        except DatabaseUnavailable as error:
            raise SettingsError(f"The server cannot start: {error.cause}.") from None
    _stop_cleanly_on_signals()


def _stop_cleanly_on_signals() -> None:
    """Make the signals that stop a server act as Ctrl-C does, so that the database is closed.

    By default they kill Python at once. A server that has its own handlers keeps them.
    """
    if current_thread() is not main_thread():
        return
    # Windows has no SIGHUP.
    for number in {signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)}:
        if signal.getsignal(number) is signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)


def open_database(settings: Mapping[str, Any], instance: Path) -> "Database":
    from ..store.database import Database

    url = settings.get("DATABASE_URL") or f"sqlite:///{instance / 'craps.db'}"
    return Database(url, int(settings.get("DATABASE_GIGABYTES", _DEFAULT_GIGABYTES) * (1 << 30)))


def database(app: Flask = current_app) -> "Database":
    if "database" not in app.extensions:
        with _open_lock:
            if "database" not in app.extensions:
                app.extensions["database"] = open_database(app.config, Path(app.instance_path))
                atexit.register(app.extensions["database"].close)
    return cast("Database", app.extensions["database"])


def logbooks() -> "Logbooks":
    from ..store.logbooks import Logbooks

    return Logbooks(database())


def tables(app: Flask = current_app) -> "Tables":
    if "tables" not in app.extensions:
        from ..store.tables import Tables

        app.extensions.setdefault("tables", Tables(database(app)))
    return cast("Tables", app.extensions["tables"])
