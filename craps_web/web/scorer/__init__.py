"""The scorer at /score, and saving its lists."""
