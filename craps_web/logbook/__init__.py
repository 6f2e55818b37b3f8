"""Games and lists of rolls that are kept: entries, records and trends."""
