"""A player's seat at a table, a solo game made of a seat and its dice, and their stored form."""
