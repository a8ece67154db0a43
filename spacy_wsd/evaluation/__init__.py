"""Scorers and the papers' experiments."""
