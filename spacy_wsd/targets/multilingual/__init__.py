"""Finds the words and expressions of any lexicon, by the lemmas that a pipeline gives."""
