"""The table's teaching voice: it puts the engine's answers into words and decides nothing."""
