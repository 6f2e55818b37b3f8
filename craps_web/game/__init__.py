"""One player's game from start to cash-out: a table, its dice, its record and its stored form."""
