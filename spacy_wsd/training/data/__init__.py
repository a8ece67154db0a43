"""The training data of the bundled models."""
