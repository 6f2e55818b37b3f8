"""Betting strategies: their language, their files and presets, and the player that follows one.

docs/strategies.md describes the language. A text becomes bets on a table in three steps:

1. `reading.parse` turns the text into a `model.Strategy`. Each sentence is put into standard
   wording (`spellings`), parsed into a tree (`grammar`) and converted to data (`sentences`).
2. `player.player_for` fits the strategy to one table's rules and returns a `StrategyPlayer`.
3. The player's `before_roll` makes the bets, and its `after_roll` updates what it remembers.

This package does not import NumPy.
"""
