"""The rules of a table that friends share. Nothing here does I/O, and the time is an argument."""
