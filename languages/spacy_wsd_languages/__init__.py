"""Data only: spacy-wsd reads the archives in this folder."""
