"""The database: its schema, migrations and transactions. The only SQL, and no rule of the game."""
