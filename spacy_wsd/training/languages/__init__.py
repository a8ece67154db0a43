"""The data and the training of the model for other languages."""
