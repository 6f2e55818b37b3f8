"""The app's database.

It is imported on first use, because most pages and all jobs never need it.
"""

from threading import Lock
from typing import TYPE_CHECKING, cast

from flask import Flask, current_app

if TYPE_CHECKING:
    from ..store.database import Database
    from ..store.logbooks import Logbooks
    from ..store.tables import Tables

_open_lock = Lock()


def database(app: Flask = current_app) -> "Database":
    if "database" not in app.extensions:
        from ..store.database import Database

        max_bytes = int(app.config["DATABASE_GIGABYTES"] * (1 << 30))
        with _open_lock:
            app.extensions.setdefault("database", Database(app.config["DATABASE_URL"], max_bytes))
    return cast("Database", app.extensions["database"])


def logbooks() -> "Logbooks":
    from ..store.logbooks import Logbooks

    return Logbooks(database())


def tables(app: Flask = current_app) -> "Tables":
    if "tables" not in app.extensions:
        from ..store.tables import Tables

        app.extensions.setdefault("tables", Tables(database(app)))
    return cast("Tables", app.extensions["tables"])
