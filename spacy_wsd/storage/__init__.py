"""How models are kept: archives, their kinds and versions, and migrations."""
