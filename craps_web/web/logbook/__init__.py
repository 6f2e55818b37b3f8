"""The logbook's pages: the overview, a single entry, and export, import and sharing."""
