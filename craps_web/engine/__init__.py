"""The rules of craps: pure, immutable, and the only place where a rule is written."""
