"""A player's saved games and lists of rolls, with their totals, records and export."""
