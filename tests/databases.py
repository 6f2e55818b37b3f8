"""Empty databases. PostgreSQL is among them when TEST_POSTGRES_URL names a server, as in CI."""

import os
from contextlib import contextmanager
from secrets import token_hex

import sqlalchemy

POSTGRES = os.environ.get("TEST_POSTGRES_URL")
KINDS = ["sqlite", "postgresql"] if POSTGRES else ["sqlite"]


def execute(url, statement):
    engine = sqlalchemy.create_engine(url, isolation_level="AUTOCOMMIT")
    try:
        with engine.connect() as connection:
            result = connection.exec_driver_sql(statement)
            return result.all() if result.returns_rows else None
    finally:
        engine.dispose()


@contextmanager
def empty(kind, folder):
    name = f"craps_{token_hex(6)}"
    if kind == "sqlite":
        yield f"sqlite:///{folder / name}.db"
        return
    execute(POSTGRES, f"CREATE DATABASE {name}")
    try:
        yield f"{POSTGRES}/{name}"
    finally:
        execute(POSTGRES, f"DROP DATABASE {name} WITH (FORCE)")


def read_only(url):
    if url.startswith("sqlite"):
        return url.replace("sqlite:///", "sqlite:///file:") + "?mode=ro&uri=true"
    return f"{url}?options=-c%20default_transaction_read_only%3Don"
