"""The database's schema, migrations and transactions. All SQL is here, and no rule of craps."""
