"""Trains the `accurate` model. Needs PyTorch."""
