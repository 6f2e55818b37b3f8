"""A seat at a table, and one player's game of a seat and its dice, with its stored form."""
