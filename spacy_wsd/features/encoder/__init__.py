"""The contextual encoder."""
