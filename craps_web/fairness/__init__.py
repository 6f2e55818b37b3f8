"""Dice that are fixed when a game starts, and receipts that let a player check them later.

docs/fairness.md explains the scheme and what it proves.
"""
