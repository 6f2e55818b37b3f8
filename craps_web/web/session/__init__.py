"""Who is asking: the cookies with the game, the key to the logbook, and the seats at tables."""
