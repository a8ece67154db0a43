"""The steps of the project workflow that build the bundled models."""
