"""The pages of a player's own game, and the handler that every table's actions go through."""
