"""The pages of a shared table."""
