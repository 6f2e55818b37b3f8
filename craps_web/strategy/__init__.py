"""Strategies as sentences, their files and presets, and the player that follows one. No NumPy."""
