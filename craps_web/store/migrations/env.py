"""Alembic runs this inside the transaction in which `Database` holds the schema's lock."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
