"""Targets and their context, for training and prediction alike."""
