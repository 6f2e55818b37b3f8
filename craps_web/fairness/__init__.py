"""Dice that are fixed when a game starts, and the means to check them afterwards."""
