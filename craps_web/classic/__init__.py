"""The pass line alone: printed rounds, and the game in a terminal."""
