"""Scorers for senses and clusters."""
