"""From text to rolls, from rolls to games, and a report on the dice. See docs/scoring.md."""
