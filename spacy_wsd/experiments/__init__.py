"""The two papers' experiments, as the project workflows run them."""
