"""Trains the `fast` model."""
