"""A table that friends share. Pure, like the rest: the time is handed in."""
