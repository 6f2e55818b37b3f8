"""The classic game, which has only the pass line bet: simulated rounds and the terminal game."""
