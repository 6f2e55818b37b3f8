"""The pages of today's table."""
