"""The logbook: its key, the filing of games, and its pages."""
