"""Rolls to wins and losses, and the report on the dice."""
