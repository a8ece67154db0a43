"""Senses discovered by clustering."""
