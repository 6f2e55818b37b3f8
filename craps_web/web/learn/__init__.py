"""Pages that teach the game."""
