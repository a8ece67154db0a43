"""The all-words ranker, the encoder, the per-word learners and the clustering."""
