"""Sentences that explain the game to the player. Every fact in them comes from the engine."""
