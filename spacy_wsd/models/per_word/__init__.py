"""Classifiers and collocations for a user's own words."""
