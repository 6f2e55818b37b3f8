"""The commands that back up and restore a site. They read the same settings as the server."""

import os
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from ..errors import Refusal
from ..files.private import private_file
from ..store.errors import DatabaseUnavailable

if TYPE_CHECKING:
    from ..store.backup import Backup
    from ..store.database import Database


class _Site(NamedTuple):
    instance: Path
    settings: dict[str, Any]
    database: "Database"

    @property
    def database_name(self) -> str:
        """SQLite's file or PostgreSQL's address, without a password or options."""
        url = self.database.engine.url
        return str(url.database if self.database.is_sqlite else url.set(query={}))


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Save the site's database and secret in FILE. The server may be running.

    Keep the file private: whoever has it can read every logbook and forge any game.
    """
    from ..store import backup as backups
    from ..web.hosting.secret_files import site_secrets

    with _opened_site("Nothing was backed up") as site:
        secrets = site_secrets(site.settings, site.instance)
        if not secrets:
            raise Refusal(
                f"{site.instance} has no secret, so no site has run there. "
                "Run this as the server's user, with the server's CRAPS_* settings."
            )
        folder = file.absolute().parent
        if not os.access(folder, os.W_OK):
            raise Refusal(f"The folder {folder} does not exist, or this user cannot write to it.")
        with backups.snapshot(site.database, secrets) as snapshot:
            backups.check_may_overwrite(file, snapshot)
            with private_file(file) as output:
                counts = backups.write(snapshot, output)
    if snapshot.header.schema_version:
        click.echo(f"Backed up the secret, and {_contents(counts)} from {site.database_name}.")
    else:
        click.echo(f"Backed up only the secret, because {site.database_name} has never been used.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Delete the logbooks and tables that are here now.")
def restore(file: Path, replace: bool) -> None:
    """Restore the site's database and secret from FILE. Stop the server first."""
    from ..store import backup as backups

    with _opened_site("Nothing was restored") as site, backups.read(file) as contents:
        counts = _restore(site, contents, replace)
    _give_files_to_the_folders_owner(site.instance)
    click.echo(f"Restored {_contents(counts)} to {site.database_name}.")
    if contents.header.secrets:
        click.echo(f"Restored the secret for {site.instance}.")
    else:
        click.echo(f"{file} has no secret. Games in play need the site's old file secret_key.")
    click.echo("Now start the server. If it is still running, restart it at once.")


def _restore(site: _Site, contents: "Backup", may_replace: bool) -> Counter[str]:
    from ..store import backup as backups
    from ..store.failures import DAMAGED
    from ..store.sqlite import SQLite
    from ..web.hosting.secret_files import restore_secrets

    database = site.database
    write_secrets = partial(restore_secrets, contents.header.secrets, site.settings, site.instance)
    try:
        return backups.restore(database, contents, may_replace, write_secrets)
    except backups.HasData as error:
        raise Refusal(f"{error} To delete them and restore the backup, add --replace.") from None
    except DatabaseUnavailable as error:
        if not (error.cause == DAMAGED and isinstance(database.backend, SQLite)):
            raise
        if not may_replace:
            raise Refusal("The database is damaged. To set it aside, add --replace.") from None
        click.echo(f"Moved the damaged database to {database.backend.set_aside()}.")
    return backups.restore(database, contents, may_replace, write_secrets)


def _give_files_to_the_folders_owner(instance: Path) -> None:
    """Otherwise a restore by root would leave files that the server's user cannot read."""
    if sys.platform != "win32" and os.geteuid() == 0 and instance.is_dir():
        folder = instance.stat()
        for file in (*instance.glob("craps.db*"), *instance.glob("secret_key*")):
            os.chown(file, folder.st_uid, folder.st_gid, follow_symlinks=False)


@contextmanager
def _opened_site(on_failure: str) -> Iterator[_Site]:
    """Give the site that the settings describe. Each error's message begins with `on_failure`."""
    from ..web.database import open_database
    from ..web.hosting.settings import instance_folder, read_settings

    instance = instance_folder()
    settings = read_settings(instance)
    try:
        with closing(open_database(settings, instance)) as database:
            yield _Site(instance, settings, database)
    except DatabaseUnavailable as error:
        raise Refusal(f"{on_failure}. The site has a problem: {error.cause}.") from None
    except Refusal as error:
        raise Refusal(f"{on_failure}. {error}") from None
    except OSError as error:
        place = f" ({error.filename})" if error.filename else ""
        raise Refusal(f"{on_failure}. {error.strerror or error}{place}.") from None


def _contents(counts: Counter[str]) -> str:
    """Return text such as "2 logbooks, 1 entry, 0 shared tables"."""
    names = {
        "logbooks": ("logbook", "logbooks"),
        "entries": ("entry", "entries"),
        "tables": ("shared table", "shared tables"),
    }
    return ", ".join(
        f"{counts[table]:,} {singular if counts[table] == 1 else plural}"
        for table, (singular, plural) in names.items()
    )
