"""A model that chooses among all of a word's readings, to measure and steer the labelling.

It needs PyTorch.
"""
