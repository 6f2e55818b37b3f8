"""The strategy builder at /lab/build: a form that writes a strategy's sentences."""
