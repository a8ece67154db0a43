"""Finds the inventory's words and expressions in English text."""
