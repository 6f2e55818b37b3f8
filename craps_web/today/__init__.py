"""Today's table: a short contest against computer players, the same for everyone on one date."""
