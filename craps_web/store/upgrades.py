"""Reads the version of a database's schema, and upgrades it."""

from pathlib import Path

import sqlalchemy as sql
from sqlalchemy import Connection

from . import schema
from .errors import DatabaseUnavailable


def schema_version(connection: Connection) -> int:
    """Return the version, which is 0 for an empty database. Raises as `checked_version` does."""
    if not sql.inspect(connection).has_table("alembic_version"):
        return 0
    return checked_version(connection.scalar(sql.text("SELECT version_num FROM alembic_version")))


def checked_version(stored: object) -> int:
    """Return the version as a number, or raise DatabaseUnavailable if it is a newer release's."""
    if not str(stored).isdecimal() or int(str(stored)) > schema.VERSION:
        raise DatabaseUnavailable(
            "its database was upgraded by a newer release of this site, so this release will not "
            "touch it"
        )
    return int(str(stored))


def upgrade(connection: Connection, version: int = schema.VERSION) -> None:
    """Bring the schema up to `version`, in a transaction begun by `begin_schema_change`."""
    if schema_version(connection) >= version:
        return
    # Alembic is slow to load, and is seldom needed.
    from alembic import command, config

    settings = config.Config(attributes={"connection": connection})
    folder = str(Path(__file__).with_name("migrations")).replace("%", "%%")
    settings.set_main_option("script_location", folder)
    command.upgrade(settings, str(version))
