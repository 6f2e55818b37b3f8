"""Scores a list of rolls as pass-line games, and tests whether the dice look fair."""
