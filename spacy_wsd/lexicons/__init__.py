"""The lexicons of languages other than English."""
