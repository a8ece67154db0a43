"""The bundled models, which choose among all of a word's readings."""
