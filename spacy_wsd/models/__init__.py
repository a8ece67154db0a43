"""From targets and their features to answers."""
