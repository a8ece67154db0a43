"""The spaCy pipes and the attributes that they set."""
