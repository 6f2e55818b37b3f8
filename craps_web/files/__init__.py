"""From the bytes of a file, as people save it, to text."""
