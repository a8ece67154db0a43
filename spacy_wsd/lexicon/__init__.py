"""Senses, lemmas, hypernyms and related words, as arrays compiled once from WordNet."""
