"""The commands that back up and restore a site. They read the same settings as the server."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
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
        if not file.parent.is_dir():
            raise Refusal(f"The folder {file.parent} does not exist.")
        if file.exists() and file.stat().st_size and not backups.is_backup(file):
            raise Refusal(f"{file} exists and is not a backup. Choose another name.")
        with private_file(file) as output, backups.snapshot(site.database, secrets) as snapshot:
            counts = backups.write(snapshot, output)
    click.echo(f"Backed up {_contents(counts)} and the secret to {file}.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Delete the logbooks and tables that are here now.")
def restore(file: Path, replace: bool) -> None:
    """Restore the site's database and secret from FILE. Stop the server first."""
    from ..store import backup as backups
    from ..web.hosting.secret_files import restore_secrets

    with _opened_site("Nothing was restored") as site, backups.read(file) as contents:
        counts = _restore_database(site.database, contents, replace)
    click.echo(f"Restored {_contents(counts)}.")
    if contents.header.secrets:
        restore_secrets(contents.header.secrets, site.settings, site.instance)
        click.echo("Restored the secret. Start the server, or restart it if it is running.")
    else:
        click.echo(f"{file} has no secret. Games in play need the site's old file secret_key.")


def _restore_database(database: "Database", contents: "Backup", may_replace: bool) -> Counter[str]:
    from ..store import backup as backups
    from ..store.failures import DAMAGED
    from ..store.sqlite import SQLite

    try:
        return backups.restore(database, contents, may_replace)
    except backups.HasData as error:
        raise Refusal(f"{error} To delete them and restore the backup, add --replace.") from None
    except DatabaseUnavailable as error:
        if not (error.cause == DAMAGED and isinstance(database.backend, SQLite)):
            raise
        if not may_replace:
            raise Refusal("The database is damaged. To set it aside, add --replace.") from None
        click.echo(f"Moved the damaged database to {database.backend.set_aside()}.")
    return backups.restore(database, contents, may_replace)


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
