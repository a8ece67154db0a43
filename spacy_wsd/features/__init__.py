"""What a model sees of a target's context."""
