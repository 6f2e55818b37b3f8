"""The pages of one player's game, and the cookie that holds it."""
