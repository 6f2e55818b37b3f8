"""Reading the files that users send, and writing private ones."""
