"""Backups: all of a database's rows and the site's secrets, in one file. See docs/formats.md."""

import gzip
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import groupby, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any, NamedTuple

import sqlalchemy as sql
from msgspec import DecodeError, Struct, field, json
from sqlalchemy import Connection
from sqlalchemy.exc import IntegrityError

from ..errors import Refusal
from . import schema, upgrades
from .database import Database
from .errors import DatabaseUnavailable

VERSION = 1
_FORMAT = "craps backup"
_SQLITE_SIGNATURE = b"SQLite format 3\0"
_MAX_HEADER_BYTES = 100_000
#: One row can take 16 MB, so only a few are held in memory together.
_ROWS_AT_ONCE = 50
#: A low level keeps a large backup quick.
_COMPRESSION_LEVEL = 3
_DECODING_ERRORS = gzip.BadGzipFile, EOFError, zlib.error, DecodeError, UnicodeDecodeError


class BackupHeader(Struct, kw_only=True):
    """The first line of a backup. Each `name` is part of the format."""

    format: str = field(name="format")
    version: int = field(name="version")
    #: This is 0 for a site whose database was never used.
    schema_version: int = field(name="schema", default=0)
    #: The database's random id, or "" if it was never used.
    site_id: str = field(name="site", default="")
    #: The secret that signs cookies, and then its fallbacks.
    secrets: list[str] = field(name="secrets", default_factory=list)


class BackupRow(Struct):
    table: str = field(name="table")
    values: dict[str, Any] = field(name="row")


class Backup(NamedTuple):
    header: BackupHeader
    #: Each row comes after the rows that it refers to.
    rows: Iterable[BackupRow]


class _FileRows:
    """The rows of a backup's file, which can be read more than once."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def __iter__(self) -> Iterator[BackupRow]:
        with gzip.open(self._path) as lines:
            for line in islice(lines, 1, None):
                yield json.decode(line, type=BackupRow)


class HasData(Refusal):
    """The database already has something that a restore would delete."""


@contextmanager
def snapshot(database: Database, secrets: list[str]) -> Iterator[Backup]:
    """Give the database as it is at this moment. It is neither created nor upgraded."""
    header = BackupHeader(format=_FORMAT, version=VERSION, secrets=secrets)
    if not database.backend.exists():
        yield Backup(header, ())
        return
    with database.connection() as connection:
        database.backend.begin_snapshot(connection)
        header.schema_version = upgrades.schema_version(connection)
        if header.schema_version:
            header.site_id = connection.execute(schema.site.select()).scalar_one()
        yield Backup(header, _all_rows(connection))


def write(backup: Backup, output: IO[bytes]) -> Counter[str]:
    """Write the backup's file, and return the number of rows in each table."""
    counts: Counter[str] = Counter()
    with gzip.GzipFile("", "wb", _COMPRESSION_LEVEL, output) as file:
        file.write(json.encode(backup.header) + b"\n")
        for row in backup.rows:
            file.write(json.encode(row) + b"\n")
            counts[row.table] += 1
    return counts


def check_may_overwrite(path: Path, backup: Backup) -> None:
    """Raise Refusal unless `path` is free, or holds an earlier backup of the same database."""
    if not (path.exists() and path.stat().st_size):
        return
    earlier = _read_header(path)
    if not earlier:
        raise Refusal(f"{path} exists and is not a backup. Choose another name.")
    if earlier.site_id not in ("", backup.header.site_id):
        raise Refusal(
            f"{path} is the backup of another database, or of one that has been lost. Restore it, "
            "or choose another name."
        )


@contextmanager
def read(path: Path) -> Iterator[Backup]:
    """Give the backup in a file, which may also be a SQLite database of this site.

    Raises Refusal for any other file, and for a damaged one.
    """
    with path.open("rb") as file:
        is_sqlite = file.read(len(_SQLITE_SIGNATURE)) == _SQLITE_SIGNATURE
    if not is_sqlite:
        yield _checked(path)
        return
    with TemporaryDirectory() as folder:
        _back_up_sqlite_file(path, converted := Path(folder, "backup"))
        yield _checked(converted)


def _checked(path: Path) -> Backup:
    header = _read_header(path)
    if not header:
        raise Refusal(f"{path} is not a backup made by craps-web backup, or its start is damaged.")
    if header.version > VERSION or header.schema_version > schema.VERSION:
        raise Refusal(f"{path} was made by a newer release. Install that release to restore it.")
    try:
        # The checksum is at the end, so the whole file is read once before any row is used.
        for _ in _FileRows(path):
            pass
    except _DECODING_ERRORS:
        raise Refusal(f"{path} is damaged or cut short.") from None
    return Backup(header, _FileRows(path))


def _back_up_sqlite_file(path: Path, target: Path) -> None:
    try:
        with (
            closing(Database(f"sqlite:///{path}", 0)) as source,
            snapshot(source, []) as backup,
            target.open("wb") as output,
        ):
            write(backup, output)
    except DatabaseUnavailable as error:
        raise Refusal(f"{path} cannot be read: {error.cause}.") from None
    if not backup.header.schema_version:
        raise Refusal(f"{path} is a SQLite database, but has none of this site's data.")


def restore(
    database: Database, backup: Backup, may_replace: bool, last_step: Callable[[], None]
) -> Counter[str]:
    """Make the database hold the backup's rows and no others, and return their number by table.

    This is one transaction, so nothing changes if it fails or if `last_step` raises. Raises HasData
    if the database has logbooks or shared tables, unless `may_replace` is set.
    """
    counts: Counter[str] = Counter()
    with database.connection() as connection:
        database.backend.begin_schema_change(connection)
        old_tables = _stored_tables(connection)
        if not may_replace and _has_data(connection, old_tables):
            raise HasData("The database already has logbooks or shared tables.")
        for table in reversed(old_tables.values()):
            table.drop(connection)
        connection.exec_driver_sql("DROP TABLE IF EXISTS alembic_version")

        # The rows go into the schema that they were written for, which is then upgraded.
        upgrades.upgrade(connection, backup.header.schema_version)
        tables = _stored_tables(connection)
        for name, rows in groupby(backup.rows, lambda row: row.table):
            # A new schema has a random id in `site`, which the backup's id replaces.
            connection.execute(tables[name].delete())
            while batch := [row.values for row in islice(rows, _ROWS_AT_ONCE)]:
                _insert(connection, tables[name], batch)
                counts[name] += len(batch)
        upgrades.upgrade(connection)
        last_step()
        connection.commit()
    return counts


def _insert(connection: Connection, table: sql.Table, rows: list[dict[str, Any]]) -> None:
    try:
        connection.execute(table.insert(), rows)
    except IntegrityError:
        raise Refusal(f"The backup is damaged: its {table.name} do not fit together.") from None


def _stored_tables(connection: Connection) -> dict[str, sql.Table]:
    """Return this site's tables as they are in the database, each after those it refers to."""
    stored = sql.MetaData()
    stored.reflect(connection, only=lambda name, _: name in schema.metadata.tables)
    return {table.name: table for table in stored.sorted_tables}


def _has_data(connection: Connection, tables: dict[str, sql.Table]) -> bool:
    return any(
        connection.execute(table.select().limit(1)).first()
        for name, table in tables.items()
        if name != schema.site.name
    )


def _all_rows(connection: Connection) -> Iterator[BackupRow]:
    for name, table in _stored_tables(connection).items():
        rows = connection.execute(table.select().execution_options(yield_per=_ROWS_AT_ONCE))
        columns = [str(column) for column in rows.keys()]  # noqa: SIM118
        for row in rows:
            yield BackupRow(str(name), dict(zip(columns, row, strict=True)))


def _read_header(path: Path) -> BackupHeader | None:
    try:
        with gzip.open(path) as file:
            header = json.decode(file.readline(_MAX_HEADER_BYTES), type=BackupHeader)
    except _DECODING_ERRORS:
        return None
    return header if header.format == _FORMAT else None
