"""Which words get an answer."""
