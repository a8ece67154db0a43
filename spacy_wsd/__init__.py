"""Word senses for spaCy."""
